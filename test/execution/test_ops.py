"""Each op on each type: all pairs of 8-bit values, and wider types' boundaries."""

from functools import cache

import oracle
import pytest
from builder import Function
from oracle import FLOATS, I1, INTEGERS, TYPES
from samples import boundaries, in_range, operand_pairs


def binary_ops(t):
    if t == I1:
        return [*oracle.LOGIC]
    if t in FLOATS:
        return [*oracle.ARITHMETIC]
    return [*oracle.LOGIC, *oracle.ARITHMETIC, *oracle.INTEGER_ONLY]


def unary_ops(t):
    return ["not"] if t == I1 else [] if t in FLOATS else [*oracle.UNARY]


@cache
def every_op(t):
    f = Function()
    a, b = (f.repeated(t, values) for values in operand_pairs(t))
    condition = f.repeated(I1, [int(i % 3 == 0) for i in range(a.exact.size)])
    f.returns(*(f.apply(op, a, b) for op in [*binary_ops(t), *oracle.COMPARISONS]))
    f.returns(*(f.apply(op, b) for op in unary_ops(t)))
    f.returns(f.apply("select", condition, a, b))
    return f


@pytest.mark.parametrize("t", TYPES, ids=str)
def test_every_op(device_or_folder, t):
    device_or_folder.check(every_op(t))


@cache
def shifts_by_constants(t):
    f = Function()
    a = f.repeated(t, boundaries(t))
    for count in in_range(t, [-1, 0, 3, t.bits - 1, t.bits]):
        b = f.constant(t, count)
        f.returns(*(f.apply(op, a, b) for op in ("shl", "shr", "rotl", "rotr")))
    return f


@pytest.mark.parametrize("t", INTEGERS, ids=str)
def test_shifts_by_constants(device, t):
    device.check(shifts_by_constants(t))


@pytest.mark.parametrize("t", FLOATS, ids=str)
def test_floats_round_after_each_op(device_or_folder, t):
    """A fused multiply-add would keep the low half of the product."""
    f = Function()
    unit = 2.0 ** (1 - t.precision)
    a = f.repeated(t, [1 + k * unit for k in range(1, 8)])
    c = f.repeated(t, [1 + 2 * k * unit for k in range(1, 8)])
    f.returns(f.apply("sub", f.apply("mul", a, a), c))
    device_or_folder.check(f)
