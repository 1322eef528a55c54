"""Element types, which are NumPy's dtypes, and NumPy 2's promotion rules."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import ml_dtypes
import numpy as np

DType: TypeAlias = np.dtype[Any]
Shape: TypeAlias = tuple[int, ...]
Number: TypeAlias = bool | int | float

BOOL = np.dtype(np.bool_)
INT8 = np.dtype(np.int8)
UINT8 = np.dtype(np.uint8)
INT64 = np.dtype(np.int64)
UINT64 = np.dtype(np.uint64)
FLOAT64 = np.dtype(np.float64)

MLIR_NAMES: dict[DType, str] = {
    BOOL: "i1",
    **{np.dtype(f"int{bits}"): f"i{bits}" for bits in (8, 16, 32, 64)},
    **{np.dtype(f"uint{bits}"): f"ui{bits}" for bits in (8, 16, 32, 64)},
    **{np.dtype(f"float{bits}"): f"f{bits}" for bits in (16, 32, 64)},
    np.dtype(ml_dtypes.bfloat16): "bf16",
}


def as_dtype(spec: Any) -> DType:
    """Reads a dtype of NumPy, CuPy, JAX or PyTorch, or a name."""
    if type(spec).__module__ == "torch":
        spec = str(spec).removeprefix("torch.")
    dtype: DType = np.dtype(spec)
    if spec is None or dtype not in MLIR_NAMES:
        raise TypeError(f"ElemOps does not support the dtype {spec!r}")
    return dtype


def kind_of(dtype: DType) -> str:
    """`b`, `u`, `i` or `f`; NumPy's own `kind` does not cover bfloat16."""
    return dtype.kind if dtype.kind in "bui" else "f"


def integer_range(dtype: DType) -> tuple[int, int]:
    if dtype == BOOL:
        return 0, 1
    info = np.iinfo(dtype)
    return info.min, info.max


def fits(value: Number, dtype: DType) -> bool:
    if kind_of(dtype) == "f":
        return True
    lowest, highest = integer_range(dtype)
    return lowest <= value <= highest


def check_fits(value: Number, dtype: DType) -> None:
    if not fits(value, dtype):
        raise OverflowError(f"Python integer {value} out of bounds for {dtype}")


def promote(dtypes: Iterable[DType], numbers: Iterable[Number] = ()) -> DType:
    """The common type of arrays and Python scalars, which count by kind alone."""
    dtypes = list(dtypes)
    common = np.result_type(BOOL, *dtypes)
    if common == FLOAT64 and all(kind_of(dtype) != "f" for dtype in dtypes):
        names = " and ".join(str(dtype) for dtype in dtypes)
        raise TypeError(f"{names} have no common integer type; cast one with astype")
    for number in numbers:
        if isinstance(number, float) and kind_of(common) != "f":
            common = FLOAT64
        elif not isinstance(number, bool) and common == BOOL:
            common = INT64
    return common


def check_same_kind(source: DType, target: DType) -> None:
    """NumPy's rule for what may be written to an output."""
    if "buif".index(kind_of(source)) > "buif".index(kind_of(target)):
        raise TypeError(
            f"cannot cast a result from {source} to {target} with casting rule "
            "'same_kind'; use astype"
        )
