# mypy: disable-error-code="untyped-decorator, no-untyped-def"
"""A hand-written Triton kernel for contiguous arrays, with 128-bit accesses."""

from collections.abc import Sequence

import triton
import triton.language as tl
from machine import Array

WARPS = 8
BYTES_PER_PROGRAM = WARPS * 32 * 16


@triton.jit
def kernel(first, last, out, count, kind: tl.constexpr, block: tl.constexpr):
    index = tl.program_id(0) * block + tl.arange(0, block)
    inside = index < count
    a = tl.load(first + index, mask=inside)
    if kind == "cast":
        result = a
    elif kind == "not":
        result = ~a
    else:
        if kind == "floordiv-scalar":
            b = tl.load(last)
        else:
            b = tl.load(last + index, mask=inside, other=1)
        if kind == "xor":
            result = a ^ b
        else:
            # Triton's division truncates.
            quotient = a // b
            remainder = a - quotient * b
            is_high = (remainder != 0) & ((remainder ^ b) < 0)
            if kind == "remainder":
                result = tl.where(is_high, remainder + b, remainder)
            else:
                result = tl.where(is_high, quotient - 1, quotient)
    tl.store(out + index, result.to(out.dtype.element_ty), mask=inside)


def launch(kind: str, arrays: Sequence[Array], out: Array) -> Array:
    block = BYTES_PER_PROGRAM // min(arrays[0].element_size(), out.element_size())
    grid = (triton.cdiv(out.numel(), block),)
    kernel[grid](arrays[0], arrays[-1], out, out.numel(), kind, block, num_warps=WARPS)
    return out
