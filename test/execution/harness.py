"""Runs MLIR through elemops-runner, and builds functions whose results are known."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import oracle

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / os.environ.get("ELEMOPS_BUILD_DIR", "build") / "bin"
EXAMPLES = ROOT / "examples"


class Refused(Exception):
    """The runner exited with 1. The message is its standard error."""


def run_tool(name, *arguments):
    """Returns the tool's standard output."""
    done = subprocess.run([TOOLS / name, *map(str, arguments)], capture_output=True)
    errors = done.stderr.decode(errors="replace")
    if done.returncode == 1:
        raise Refused(errors)
    assert (done.returncode, errors) == (0, ""), done.args
    return done.stdout.decode()


def assert_same(actual, expected):
    """The same dtype, shape and bytes."""
    np.testing.assert_array_equal(actual, expected, strict=True)
    assert actual.tobytes() == np.asarray(expected).tobytes()


@dataclass
class Device:
    """One of the runner's devices, or `folder`, which only `check` can use."""

    name: str
    scratch: Path

    def run(self, program, *inputs, outputs=1, flags=()):
        """Runs MLIR text, or a path to it, and returns its outputs as a list.

        An input is a NumPy array, or anything else that `--input` takes.
        """
        arguments = [self._as_file(program), "--device", self.name, *flags]
        for index, value in enumerate(inputs):
            if isinstance(value, np.ndarray):
                path = self.scratch / f"input{index}.npy"
                np.save(path, value)
                value = path
            arguments += ["--input", value]
        paths = [self.scratch / f"output{index}.npy" for index in range(outputs)]
        arguments += [f"--output={path}" for path in paths]
        run_tool("elemops-runner", *arguments)
        return [np.load(path) for path in paths]

    def check(self, function):
        """Asserts that a `Function` gives the results that it expects."""
        count = len(function.results)
        if self.name == "folder":
            source = self._as_file(function.render(constant_arguments=True))
            folded = run_tool("elemops-opt", source, "--canonicalize")
            assert folded.count("elemops.") == folded.count("elemops.constant")
            outputs = Device("reference", self.scratch).run(folded, outputs=count)
        else:
            outputs = self.run(function.render(), *function.inputs, outputs=count)
        problems = map(Value.describe_difference, function.results, outputs)
        report = "\n".join(filter(None, problems))
        assert not report, report

    def _as_file(self, program):
        if isinstance(program, Path):
            return program
        path = self.scratch / "program.mlir"
        path.write_text(program)
        return path


@dataclass(eq=False)
class Value:
    name: str
    type: oracle.Type
    exact: np.ndarray
    # None for `?`.
    extents: tuple
    op: str = ""
    operands: tuple = ()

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
        assert (output.dtype, output.shape) == (self.type.dtype, self.exact.shape)
        actual = self.type.decode(output)
        expected = self.type.decode(self.type.encode(self.exact))
        wrong = actual != expected
        if self.type in oracle.FLOATS:
            wrong |= np.signbit(actual) != np.signbit(expected)
            wrong &= ~(np.isnan(actual) & np.isnan(expected))
        if not np.any(wrong):
            return None
        index = np.unravel_index(np.argmax(wrong), output.shape)
        operands = ", ".join(
            f"{np.broadcast_to(v.exact, output.shape)[index]} : {v.type}"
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
        results = []
        for meaning in ("floordiv", "remainder") if op == "divmod" else (op,):
            exact = oracle.evaluate(meaning, type, *(v.exact for v in operands))
            results.append(self._value(type, exact, extents, op, operands))
        self._statements.append(results)
        return results if op == "divmod" else results[0]

    def returns(self, *values):
        self.results += values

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
