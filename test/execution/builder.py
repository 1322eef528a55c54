"""Builds functions of elementwise ops whose results are known."""

import copy
from dataclasses import dataclass, replace

import numpy as np
import oracle
from samples import with_tail


@dataclass(eq=False)
class Value:
    name: str
    type: oracle.Type
    exact: np.ndarray
    # None for `?`.
    extents: tuple
    # Whether a device sees `exact` repeated, to fill vector bodies and a tail.
    repeats: bool = False
    op: str = ""
    operands: tuple = ()

    def as_on_device(self, array):
        return with_tail(array) if self.repeats else array

    def render_type(self, static):
        extents = self.exact.shape if static else self.extents
        shape = "".join("?x" if n is None else f"{n}x" for n in extents)
        return f"tensor<{shape}{self.type}>"

    def render_constant(self):
        if self.type == oracle.I1:
            elements = str(self.exact.tolist())
        elif self.exact.ndim == 0 and self.type in oracle.INTEGERS:
            elements = self.exact.item()
        else:
            elements = f'"0x{self.type.encode(self.exact).tobytes().hex()}"'
        elements = elements if self.exact.size else ""
        literal = f"dense<{elements}> : {self.render_type(static=True)}"
        return f"{self.name} = elemops.constant {literal}"

    def describe_difference(self, output):
        """Names the first element of `output` that is wrong, if one is."""
        right = self.as_on_device(self.type.encode(self.exact))
        assert (output.dtype, output.shape) == (right.dtype, right.shape)
        if output.tobytes() == right.tobytes():
            return None
        actual, expected = self.type.decode(output), self.type.decode(right)
        wrong = actual != expected
        if self.type in oracle.FLOATS:
            wrong |= np.signbit(actual) != np.signbit(expected)
            wrong &= ~(np.isnan(actual) & np.isnan(expected))
        if not np.any(wrong):
            return None
        index = np.unravel_index(np.argmax(wrong), output.shape)
        operands = ", ".join(
            f"{np.broadcast_to(v.as_on_device(v.exact), wrong.shape)[index]} : {v.type}"
            for v in self.operands
        )
        return (
            f"{self.name} = {self.op}({operands}) at {list(map(int, index))}: got "
            f"{actual[index]}, expected {expected[index]} : {self.type} "
            f"({np.sum(wrong)} of {output.size} wrong)"
        )


def _broadcast_extents(operands):
    rank = max(len(v.extents) for v in operands)
    padded = [(1,) * (rank - len(v.extents)) + v.extents for v in operands]
    # A static extent other than 1 wins over `?`, and `?` wins over 1.
    return tuple(
        max(axis, key=lambda n: {1: 0, None: 1}.get(n, 2))
        for axis in zip(*padded, strict=True)
    )


class Function:
    """Builds a function of elementwise ops, and has the oracle evaluate it."""

    def __init__(self):
        self.arguments, self.inputs, self.results = [], [], []
        self._constants, self._statements = [], []
        self._count = 0

    def _value(self, *fields):
        self._count += 1
        return Value(f"%{self._count}", *fields)

    def argument(self, type, values, static=False):
        """An array on the device, whose extents are `?` unless `static`."""
        exact = np.array(values, object)
        extents = exact.shape if static else (None,) * exact.ndim
        self.arguments.append(self._value(type, exact, extents))
        self.inputs.append(type.encode(exact))
        return self.arguments[-1]

    def repeated(self, type, values):
        """A list of cases, repeated to fill vector bodies and a tail."""
        value = self.argument(type, values)
        value.repeats = True
        self.inputs[-1] = with_tail(self.inputs[-1])
        return value

    def host_scalar(self, type, number):
        value = self.argument(type, number)
        self.inputs[-1] = str(number)
        return value

    def constant(self, type, values):
        exact = np.array(values, object)
        self._constants.append(self._value(type, exact, exact.shape))
        return self._constants[-1]

    def apply(self, op, *operands, to=None):
        """`op` is spelled as in MLIR: `add`, `cmp lt`, `cast saturate`."""
        type = to or (oracle.I1 if op in oracle.COMPARISONS else operands[-1].type)
        extents = _broadcast_extents(operands)
        repeats = any(v.repeats for v in operands)
        results = []
        for meaning in ("floordiv", "remainder") if op == "divmod" else (op,):
            exact = oracle.evaluate(meaning, type, *(v.exact for v in operands))
            results.append(self._value(type, exact, extents, repeats, op, operands))
        self._statements.append(results)
        return results if op == "divmod" else results[0]

    def returns(self, *values):
        self.results += values

    def split(self, size):
        """Yields copies that each hold `size` of the repeated cases, just once."""

        def cut(values, start):
            return [
                replace(
                    v,
                    exact=v.exact[start : start + size],
                    repeats=False,
                    operands=cut(v.operands, start),
                )
                if v.repeats
                else v
                for v in values
            ]

        length = max((v.exact.size for v in self.arguments if v.repeats), default=1)
        for start in range(0, length, size):
            part = copy.copy(self)
            part.arguments = cut(self.arguments, start)
            part.results = cut(self.results, start)
            part._statements = [cut(results, start) for results in self._statements]
            yield part

    def render(self, constant_arguments=False):
        def names(values):
            return ", ".join(v.name for v in values)

        def types(values):
            return ", ".join(v.render_type(constant_arguments) for v in values)

        arguments = [] if constant_arguments else self.arguments
        constants = self._constants + (self.arguments if constant_arguments else [])
        lines = [v.render_constant() for v in constants]
        for results in self._statements:
            op, operands = results[0].op, results[0].operands
            lines.append(
                f"{names(results)} = elemops.{op} {names(operands)}"
                f" : ({types(operands)}) -> ({types(results)})"
            )
        lines.append(f"return {names(self.results)} : {types(self.results)}")
        signature = ", ".join(f"{v.name}: {types([v])}" for v in arguments)
        body = "".join(f"  {line}\n" for line in lines)
        return f"func.func @main({signature}) -> ({types(self.results)}) {{\n{body}}}\n"
