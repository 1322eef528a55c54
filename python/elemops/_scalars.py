"""Python scalars whose values are not known until a function is called."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from ._dtypes import DType, Number, fits


class Tape:
    """The arithmetic that a function does on its scalar arguments.

    Each call replays it in Python, so it keeps Python's meaning: integers do not
    wrap, and take a dtype only when they meet an array. Values are numbered from
    the call's leaves on.
    """

    def __init__(self) -> None:
        self.steps: list[tuple[Callable[..., Any], tuple[int, ...]]] = []
        # What the trace assumed of the values.
        self.pinned: dict[int, Number] = {}
        self.dtypes: list[tuple[int, DType]] = []

    def replay(self, leaves: Sequence[Any]) -> list[Any]:
        values = list(leaves)
        for function, operands in self.steps:
            values.append(function(*[values[index] for index in operands]))
        return values

    def holds_for(self, leaves: Sequence[Any]) -> bool:
        """Whether these leaves would have been traced the same way."""
        try:
            values = self.replay(leaves)
        except (ArithmeticError, ValueError):
            return False  # Tracing again raises it where it belongs.
        return all(
            values[index] == value for index, value in self.pinned.items()
        ) and all(fits(values[index], dtype) for index, dtype in self.dtypes)


def refuse_branch() -> NoReturn:
    raise TypeError(
        "a traced value is not known until run time, so Python cannot branch on "
        "it (if, while, and, or, not, min, max); use elemops.where, & or |"
    )


def _power(base: Number, exponent: Number) -> Number:
    # The result's type must not depend on the values.
    power: Number = base**exponent
    if type(power) is not type(base * exponent):
        raise ValueError(f"{base} ** {exponent} is not of its operands' type")
    return power


def _method(
    function: Callable[..., Any], *, reflected: bool = False
) -> Callable[..., Any]:
    def method(self: "Scalar", *others: Any) -> Any:
        if not all(is_weak(other) for other in others):
            return NotImplemented
        return self.apply(
            function, *((*others, self) if reflected else (self, *others))
        )

    return method


def _methods(function: Callable[..., Any]) -> tuple[Callable[..., Any], ...]:
    return _method(function), _method(function, reflected=True)


class Symbolic:
    """A stand-in for a run-time value while a function is traced."""

    def __bool__(self) -> bool:
        refuse_branch()

    def __array__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("a traced value has no contents to convert to an array")

    def __array_ufunc__(
        self, ufunc: Any, method: str, *args: Any, **kwargs: Any
    ) -> Any:
        if method != "__call__":
            return NotImplemented
        return self.__array_function__(ufunc, (), args, kwargs)

    def __array_function__(
        self, function: Any, types: Any, args: Any, kwargs: dict[str, Any]
    ) -> Any:
        """Gives NumPy's functions the meaning of ours with the same name."""
        import elemops

        if function.__name__ not in elemops.__all__:
            return NotImplemented
        return getattr(elemops, function.__name__)(*args, **kwargs)


class Scalar(Symbolic):
    """A `bool`, `int` or `float` argument, or what Python computes from them."""

    def __init__(self, tape: Tape, values: list[Any], index: int) -> None:
        self.tape = tape
        self.index = index
        self._values = values  # Those of the call that is being traced.

    @property
    def example(self) -> Number:
        value: Number = self._values[self.index]
        return value

    def apply(self, function: Callable[..., Any], *operands: Any) -> "Scalar":
        indices = tuple(
            operand.index
            if isinstance(operand, Scalar)
            else self.apply(lambda constant=operand: constant).index
            for operand in operands
        )
        self._values.append(function(*[self._values[index] for index in indices]))
        self.tape.steps.append((function, indices))
        return Scalar(self.tape, self._values, len(self._values) - 1)

    def pin(self) -> Number:
        """The value, at the price of tracing again for each other one."""
        self.tape.pinned[self.index] = self.example
        return self.example

    def __index__(self) -> int:
        return operator.index(self.pin())  # type: ignore[arg-type]

    def __bool__(self) -> bool:
        is_argument = self.index < len(self._values) - len(self.tape.steps)
        if is_argument and isinstance(self.example, bool):
            return bool(self.pin())  # A flag.
        refuse_branch()

    def __repr__(self) -> str:
        return f"Traced({type(self.example).__name__})"

    def __divmod__(self, other: Any) -> Any:
        return (self // other, self % other) if is_weak(other) else NotImplemented

    def __rdivmod__(self, other: Any) -> Any:
        return (other // self, other % self) if is_weak(other) else NotImplemented

    __add__, __radd__ = _methods(operator.add)
    __sub__, __rsub__ = _methods(operator.sub)
    __mul__, __rmul__ = _methods(operator.mul)
    __truediv__, __rtruediv__ = _methods(operator.truediv)
    __floordiv__, __rfloordiv__ = _methods(operator.floordiv)
    __mod__, __rmod__ = _methods(operator.mod)
    __pow__, __rpow__ = _methods(_power)
    __and__, __rand__ = _methods(operator.and_)
    __or__, __ror__ = _methods(operator.or_)
    __xor__, __rxor__ = _methods(operator.xor)
    __lshift__, __rlshift__ = _methods(operator.lshift)
    __rshift__, __rrshift__ = _methods(operator.rshift)
    __lt__, __gt__ = _methods(operator.lt)
    __le__, __ge__ = _methods(operator.le)
    __eq__ = _method(operator.eq)
    __ne__ = _method(operator.ne)
    __neg__ = _method(operator.neg)
    __pos__ = _method(operator.pos)
    __abs__ = _method(operator.abs)
    __invert__ = _method(operator.invert)


def is_weak(operand: object) -> bool:
    """Whether this is a Python scalar. NumPy's float64 is a `float`, but typed."""
    return isinstance(operand, Scalar | int | float) and not hasattr(operand, "dtype")


def get_example(operand: Scalar | Number) -> Number:
    return operand.example if isinstance(operand, Scalar) else operand
