"""The elementwise functions. A name of NumPy's has NumPy's meaning and dtype."""

import operator
from collections.abc import Callable
from typing import Any

from ._dtypes import (
    BOOL,
    INT8,
    UINT8,
    UINT64,
    as_dtype,
    fits,
    integer_range,
    kind_of,
)
from ._jit import op
from ._scalars import Scalar, get_example, is_weak
from ._traced import Operand, Traced, apply, convert, get_common_dtype, get_dtype


def _uniform(
    mnemonic: str, *operands: Operand, on_bool: str | None = None, floats: bool = False
) -> Traced:
    """An op on the operands' common type.

    Booleans take the op `on_bool`, or else count as int8, as they do in NumPy.
    """
    dtype = get_common_dtype(*operands)
    if kind_of(dtype) == "f" and not floats:
        raise TypeError(f"elemops.{mnemonic} is defined on integers, not on {dtype}")
    if dtype == BOOL:
        mnemonic, dtype = (on_bool, BOOL) if on_bool else (mnemonic, INT8)
    return apply(mnemonic, [convert(operand, dtype) for operand in operands], dtype)


def _refuse_bool(name: str, *operands: Operand) -> None:
    if get_common_dtype(*operands) == BOOL:
        raise TypeError(f"{name} is not defined on Booleans; use ^ or ~")


def _truth(x: Operand) -> Traced:
    return convert(convert(x), BOOL)


# Bitwise


@op
def bitwise_and(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 & x2`."""
    return _uniform("and", x1, x2, on_bool="and")


@op
def bitwise_or(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 | x2`."""
    return _uniform("or", x1, x2, on_bool="or")


@op
def bitwise_xor(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 ^ x2`."""
    return _uniform("xor", x1, x2, on_bool="xor")


@op
def invert(x: Operand, /) -> Traced:
    """`~x`."""
    return _uniform("not", x, on_bool="not")


@op
def left_shift(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 << x2`; 0 if the count is negative or at least the width."""
    return _uniform("shl", x1, x2)


@op
def right_shift(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 >> x2`; 0 or -1 if the count is negative or at least the width."""
    return _uniform("shr", x1, x2)


@op
def rotl(x1: Operand, x2: Operand, /) -> Traced:
    """Rotates left by `x2` modulo the width."""
    return _uniform("rotl", x1, x2)


@op
def rotr(x1: Operand, x2: Operand, /) -> Traced:
    """Rotates right by `x2` modulo the width."""
    return _uniform("rotr", x1, x2)


@op
def popcount(x: Operand, /) -> Traced:
    """The number of set two's-complement bits, in the type of `x`."""
    return _uniform("popcount", x)


@op
def bitwise_count(x: Operand, /) -> Traced:
    """The number of set bits in the absolute value, as uint8."""
    return convert(_uniform("popcount", _uniform("abs", x)), UINT8)


@op
def clz(x: Operand, /) -> Traced:
    """The number of leading zero bits; the width for 0."""
    return _uniform("clz", x)


@op
def ctz(x: Operand, /) -> Traced:
    """The number of trailing zero bits; the width for 0."""
    return _uniform("ctz", x)


# Logical


@op
def logical_and(x1: Operand, x2: Operand, /) -> Traced:
    """Whether both are non-zero."""
    return _truth(x1) & _truth(x2)


@op
def logical_or(x1: Operand, x2: Operand, /) -> Traced:
    """Whether either is non-zero."""
    return _truth(x1) | _truth(x2)


@op
def logical_xor(x1: Operand, x2: Operand, /) -> Traced:
    """Whether exactly one is non-zero."""
    return _truth(x1) ^ _truth(x2)


@op
def logical_not(x: Operand, /) -> Traced:
    """Whether `x` is zero."""
    return ~_truth(x)


# Division. A zero divisor gives 0, and MIN // -1 gives MIN.


@op
def floor_divide(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 // x2`, rounded down; 0 where `x2` is 0."""
    return _uniform("floordiv", x1, x2)


@op
def remainder(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 % x2`, with the divisor's sign; 0 where `x2` is 0."""
    return _uniform("remainder", x1, x2)


@op
def divmod(x1: Operand, x2: Operand, /) -> tuple[Traced, Traced]:
    """`(x1 // x2, x1 % x2)` from one division."""
    return _uniform("floordiv", x1, x2), _uniform("remainder", x1, x2)


@op
def truncdiv(x1: Operand, x2: Operand, /) -> Traced:
    """C's `/`, rounded toward zero; 0 where `x2` is 0."""
    return _uniform("truncdiv", x1, x2)


@op
def fmod(x1: Operand, x2: Operand, /) -> Traced:
    """C's `%`, with the dividend's sign; 0 where `x2` is 0."""
    return _uniform("truncrem", x1, x2)


@op
def ceildiv(x1: Operand, x2: Operand, /) -> Traced:
    """The quotient rounded up; 0 where `x2` is 0."""
    return _uniform("ceildiv", x1, x2)


# Arithmetic, which wraps on integers


@op
def add(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 + x2`."""
    return _uniform("add", x1, x2, on_bool="or", floats=True)


@op
def subtract(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 - x2`."""
    _refuse_bool("subtract", x1, x2)
    return _uniform("sub", x1, x2, floats=True)


@op
def multiply(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 * x2`."""
    return _uniform("mul", x1, x2, on_bool="and", floats=True)


@op
def mulhi(x1: Operand, x2: Operand, /) -> Traced:
    """The high half of the double-width product."""
    return _uniform("mulhi", x1, x2)


@op
def negative(x: Operand, /) -> Traced:
    """`-x`."""
    _refuse_bool("negative", x)
    return _uniform("neg", x)


@op
def positive(x: Operand, /) -> Traced:
    """`+x`."""
    _refuse_bool("positive", x)
    return convert(x)


@op
def absolute(x: Operand, /) -> Traced:
    """`abs(x)`, which leaves MIN as it is."""
    return convert(x) if get_common_dtype(x) == BOOL else _uniform("abs", x)


@op
def minimum(x1: Operand, x2: Operand, /) -> Traced:
    """The smaller integer or Boolean."""
    return _uniform("min", x1, x2, on_bool="min")


@op
def maximum(x1: Operand, x2: Operand, /) -> Traced:
    """The larger integer or Boolean."""
    return _uniform("max", x1, x2, on_bool="max")


# Comparison and choice

_PREDICATES: dict[str, Callable[[int, int], bool]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}
_MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}


def _compare(predicate: str, x1: Any, x2: Any) -> Traced:
    """Like NumPy, is exact on any two integers, with or without a common type."""
    for name, x, y in (predicate, x1, x2), (_MIRRORED[predicate], x2, x1):
        if is_weak(x) or kind_of(dtype := get_dtype(x)) not in "ui":
            continue
        if not is_weak(y):
            if dtype == UINT64 and kind_of(get_dtype(y)) == "i":
                on_unsigned = _compare(name, x, convert(y, UINT64))
                return _select(convert(y) < 0, _PREDICATES[name](0, -1), on_unsigned)
        elif isinstance(example := get_example(y), int) and not fits(example, dtype):
            if isinstance(y, Scalar):  # Any value on this side of the range will do.
                lowest, highest = integer_range(dtype)
                (y < lowest if example < lowest else y > highest).pin()
            return _compare("eq" if _PREDICATES[name](0, example) else "ne", x, x)
    dtype = get_common_dtype(x1, x2)
    return apply(f"cmp {predicate}", [convert(x1, dtype), convert(x2, dtype)], BOOL)


def _select(condition: Operand, x1: Operand, x2: Operand) -> Traced:
    dtype = get_common_dtype(x1, x2)
    choices = [convert(x1, dtype), convert(x2, dtype)]
    return apply("select", [_truth(condition), *choices], dtype)


@op
def equal(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 == x2`."""
    return _compare("eq", x1, x2)


@op
def not_equal(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 != x2`."""
    return _compare("ne", x1, x2)


@op
def less(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 < x2`."""
    return _compare("lt", x1, x2)


@op
def less_equal(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 <= x2`."""
    return _compare("le", x1, x2)


@op
def greater(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 > x2`."""
    return _compare("gt", x1, x2)


@op
def greater_equal(x1: Operand, x2: Operand, /) -> Traced:
    """`x1 >= x2`."""
    return _compare("ge", x1, x2)


@op
def where(condition: Operand, x1: Operand, x2: Operand, /) -> Traced:
    """`x1` where `condition` is non-zero, else `x2`."""
    return _select(condition, x1, x2)


# Casts


@op
def astype(
    x: Operand,
    /,
    dtype: Any,
    *,
    saturate: bool = False,
    order: str = "K",
    copy: bool = True,
) -> Traced:
    """Converts to `dtype`, always into a new array or `out`.

    Integers wrap or, with `saturate`, clamp. Floats go to integers toward zero,
    saturating, with NaN as 0. `order="C"` makes a new array row-major.
    """
    array = convert(x)
    if saturate:
        array = apply("cast saturate", [array], as_dtype(dtype))
    return array.astype(dtype, order)
