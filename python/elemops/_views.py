"""Indexing and reshaping, which fuse as index arithmetic."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from ._dtypes import BOOL, DType, Shape, as_dtype
from ._jit import op
from ._trace import Trace
from ._traced import Operand, Traced, convert, get_common_dtype

# Any bound or step beyond this selects what this one does.
_FAR = 2**62


def _dummy(x: Traced) -> "np.ndarray[Any, Any]":
    """An array without memory, on which NumPy works out shapes and errors."""
    return np.broadcast_to(np.False_, x.value.shape)


def _emit(mnemonic: str, x: Traced, suffix: str, shape: Shape) -> Traced:
    return Traced(Trace.current().emit(mnemonic, [x.value], x.dtype, shape, suffix))


def _to_ints(numbers: Any) -> list[int]:
    is_many = isinstance(numbers, tuple | list)
    return [operator.index(number) for number in (numbers if is_many else [numbers])]


def _read_subscript(item: Any) -> Any:
    if item is None or item is Ellipsis:
        return item
    if isinstance(item, slice):
        parts = item.start, item.stop, item.step
        return slice(
            *[
                p if p is None else max(-_FAR, min(operator.index(p), _FAR))
                for p in parts
            ]
        )
    is_integer = hasattr(item, "__index__") and not isinstance(item, bool)
    if not is_integer or getattr(item, "ndim", 0) > 0:
        raise IndexError("only integers, slices, ... and None can index a traced array")
    return operator.index(item)


def _format_subscript(item: int | slice | None) -> str:
    if not isinstance(item, slice):
        return "newaxis" if item is None else str(item)
    parts = [item.start, item.stop] + ([] if item.step is None else [item.step])
    return ":".join("" if part is None else str(part) for part in parts)


def index(x: Traced, key: Any) -> Traced:
    items = [_read_subscript(item) for item in (key if type(key) is tuple else [key])]
    shape = _dummy(x)[tuple(items)].shape
    skipped = x.ndim - sum(item is not None and item is not ... for item in items)
    position = items.index(...) if ... in items else len(items)
    items[position : position + 1] = [slice(None)] * skipped
    return _emit("slice", x, f"[{', '.join(map(_format_subscript, items))}]", shape)


def permute(x: Traced, axes: Any) -> Traced:
    order = range(x.ndim)[::-1] if axes is None else _to_ints(axes)
    shape = _dummy(x).transpose(order).shape
    return _emit("permute", x, f" {list(normalize_axis_tuple(order, x.ndim))}", shape)


def reshape_to(x: Traced, shape: Any) -> Traced:
    extents = [max(extent, -1) for extent in _to_ints(shape)]
    return _emit("reshape", x, f" to {extents}", _dummy(x).reshape(extents).shape)


def view(x: Traced, dtype: DType) -> Traced:
    if BOOL in (x.dtype, dtype):
        raise TypeError("Booleans have no bits to view; use astype")
    shape, old, new = x.value.shape, x.dtype.itemsize, dtype.itemsize
    if old != new:
        if not shape or shape[-1] * old % new:
            raise ValueError(
                f"the last axis of {shape} holds no whole number of {dtype} elements"
            )
        shape = (*shape[:-1], shape[-1] * old // new)
    return Traced(Trace.current().emit("bitcast", [x.value], dtype, shape))


@op
def bitcast(x: Operand, /, dtype: Any) -> Traced:
    """NumPy's `view`: the same bits, with the last axis rescaled to the width."""
    return view(convert(x), as_dtype(dtype))


@op
def transpose(x: Operand, /, axes: Sequence[int] | None = None) -> Traced:
    """Axis `i` of the result is axis `axes[i]`; by default they are reversed."""
    return permute(convert(x), axes)


@op
def reshape(x: Operand, /, shape: int | Sequence[int]) -> Traced:
    """The same elements in row-major order; one extent may be -1."""
    return reshape_to(convert(x), shape)


@op
def broadcast_to(x: Operand, /, shape: int | Sequence[int]) -> Traced:
    """Repeats `x` along new axes and those of extent 1."""
    array, extents = convert(x), _to_ints(shape)
    result = np.broadcast_to(_dummy(array), extents)
    return _emit("broadcast", array, f" to {extents}", result.shape)


@op
def stack(arrays: Sequence[Operand], /, axis: int = 0) -> Traced:
    """Joins arrays of one shape along a new axis."""
    arrays = list(arrays)
    dtype = get_common_dtype(*arrays)
    values = [convert(array, dtype).value for array in arrays]
    if len({value.shape for value in values}) != 1:
        raise ValueError("stack takes one or more arrays of the same shape")
    shape = values[0].shape
    axis = normalize_axis_index(operator.index(axis), len(shape) + 1)
    shape = (*shape[:axis], len(values), *shape[axis:])
    return Traced(Trace.current().emit("stack", values, dtype, shape, f" axis {axis}"))


@op
def iota(like: Operand, /, axis: int = -1, dtype: Any = "int64") -> Traced:
    """An array of the shape of `like` that holds each element's index on `axis`."""
    trace, value = Trace.current(), convert(like).value
    axis = normalize_axis_index(operator.index(axis), len(value.shape))
    return Traced(trace.iota(value, axis, as_dtype(dtype)))
