"""The arrays that a function sees while it is traced."""

from collections.abc import Callable, Iterator
from math import prod
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

import numpy as np

import elemops

from ._dtypes import (
    DType,
    Number,
    Shape,
    as_dtype,
    check_fits,
    check_same_kind,
    promote,
)
from ._libraries import classify
from ._native import Kind
from ._scalars import Scalar, Symbolic, get_example, is_weak
from ._trace import Trace, Value

Operand: TypeAlias = "Traced | Scalar | Number | np.ndarray[Any, Any] | np.generic"


def _operator(name: str) -> Callable[..., "Traced"]:
    return lambda *operands: getattr(elemops, name)(*operands)


def _operators(name: str) -> tuple[Callable[..., "Traced"], ...]:
    """The plain, reflected and augmented forms of a binary operator."""
    plain = _operator(name)

    def augmented(self: "Traced", other: Operand) -> "Traced":
        result = plain(self, other)
        check_same_kind(result.dtype, self.dtype)
        return convert(result, self.dtype)

    return plain, lambda self, other: plain(other, self), augmented


def _unpack(numbers: tuple[Any, ...]) -> Any:
    """Lets a method take either `(2, 3)` or `2, 3`."""
    is_packed = len(numbers) == 1 and isinstance(numbers[0], tuple | list | None)
    return numbers[0] if is_packed else numbers


class Traced(Symbolic):
    """An immutable array whose operators record what is done to it."""

    def __init__(self, value: Value, *, row_major: bool = False) -> None:
        self._trace = Trace.current()
        self._value = value
        self.row_major = row_major

    @property
    def value(self) -> Value:
        _check_current(self._trace is Trace.current())
        return self._value

    @property
    def dtype(self) -> DType:
        return self._value.dtype

    @property
    def ndim(self) -> int:
        return len(self._value.shape)

    @property
    def shape(self) -> Shape:
        """Reading this makes the function trace again for each other shape."""
        self._trace.depends_on_shapes = True
        return self._value.shape

    @property
    def size(self) -> int:
        return prod(self.shape)

    def __len__(self) -> int:
        if not self.ndim:
            raise TypeError("len() of a rank-0 array")
        return self.shape[0]

    def __iter__(self) -> Iterator["Traced"]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        return f"Traced({self.dtype}, ndim={self.ndim})"

    if not TYPE_CHECKING:  # A type checker would take any name for valid.

        def __getattr__(self, name: str) -> NoReturn:
            raise AttributeError(
                f"a traced array has no attribute {name!r}; in any library, its "
                "methods are NumPy's astype, copy, reshape, transpose and view"
            )

    def astype(self, dtype: Any, order: str = "K", *, copy: bool = True) -> "Traced":
        """`order="C"` makes the result row-major, if it is returned."""
        if order not in ("K", "C"):
            raise ValueError(f"order must be 'K' or 'C', not {order!r}")
        return Traced(convert(self, as_dtype(dtype)).value, row_major=order == "C")

    def copy(self, order: str = "C") -> "Traced":
        return self.astype(self.dtype, order)

    def view(self, dtype: Any) -> "Traced":
        return elemops._views.view(self, as_dtype(dtype))

    def reshape(self, *shape: Any) -> "Traced":
        return elemops._views.reshape_to(self, _unpack(shape))

    def transpose(self, *axes: Any) -> "Traced":
        return elemops._views.permute(self, _unpack(axes) if axes else None)

    @property
    def T(self) -> "Traced":
        return self.transpose()

    def __setitem__(self, key: Any, value: Any) -> None:
        raise TypeError("traced arrays are immutable; use elemops.where or out=")

    def __getitem__(self, key: Any) -> "Traced":
        return elemops._views.index(self, key)

    def __divmod__(self, other: Operand) -> tuple["Traced", "Traced"]:
        return self // other, self % other

    def __rdivmod__(self, other: Operand) -> tuple["Traced", "Traced"]:
        return self.__rfloordiv__(other), self.__rmod__(other)

    __add__, __radd__, __iadd__ = _operators("add")
    __sub__, __rsub__, __isub__ = _operators("subtract")
    __mul__, __rmul__, __imul__ = _operators("multiply")
    __floordiv__, __rfloordiv__, __ifloordiv__ = _operators("floor_divide")
    __mod__, __rmod__, __imod__ = _operators("remainder")
    __and__, __rand__, __iand__ = _operators("bitwise_and")
    __or__, __ror__, __ior__ = _operators("bitwise_or")
    __xor__, __rxor__, __ixor__ = _operators("bitwise_xor")
    __lshift__, __rlshift__, __ilshift__ = _operators("left_shift")
    __rshift__, __rrshift__, __irshift__ = _operators("right_shift")
    __eq__ = _operator("equal")  # type: ignore[assignment]
    __ne__ = _operator("not_equal")  # type: ignore[assignment]
    __lt__ = _operator("less")
    __le__ = _operator("less_equal")
    __gt__ = _operator("greater")
    __ge__ = _operator("greater_equal")
    __neg__ = _operator("negative")
    __pos__ = _operator("positive")
    __abs__ = _operator("abs")
    __invert__ = _operator("invert")


def _check_current(is_current: bool) -> None:
    if not is_current:
        raise TypeError(
            "a traced value of another function was used; pass it as an argument"
        )


def get_dtype(operand: Any) -> DType:
    """The dtype of an operand that is not a Python scalar."""
    if not isinstance(operand, Traced) and classify(type(operand)) not in (
        Kind.NUMPY_ARRAY,
        Kind.NUMPY_SCALAR,
    ):
        raise TypeError(
            f"a {type(operand).__name__} cannot be an operand here: use a number, a "
            "NumPy array, or an array that the traced function was passed"
        )
    return as_dtype(operand.dtype)


def get_common_dtype(*operands: Any) -> DType:
    return promote(
        (get_dtype(operand) for operand in operands if not is_weak(operand)),
        (get_example(operand) for operand in operands if is_weak(operand)),
    )


def convert(operand: Any, dtype: DType | None = None) -> Traced:
    """Makes an array of `dtype`, which a Python scalar must fit."""
    trace = Trace.current()
    if dtype is None:
        dtype = get_common_dtype(operand)
    if isinstance(operand, Scalar):
        _check_current(operand.tape is trace.tape)
        return Traced(trace.add_scalar(operand, dtype))
    if is_weak(operand):
        check_fits(operand, dtype)
        return Traced(trace.constant(np.asarray(operand, dtype)))
    if not isinstance(operand, Traced):
        operand = Traced(trace.constant(np.asarray(operand, get_dtype(operand))))
    if operand.dtype == dtype:
        return Traced(operand.value, row_major=operand.row_major)
    return apply("cast", [operand], dtype)


def apply(mnemonic: str, operands: list[Traced], dtype: DType) -> Traced:
    """Records an elementwise op."""
    values = [operand.value for operand in operands]
    shape = np.broadcast_shapes(*[value.shape for value in values])
    return Traced(Trace.current().emit(mnemonic, values, dtype, shape))
