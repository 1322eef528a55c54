"""Each division, by divisors that vary, that are uniform and that are constant."""

from functools import cache

import numpy as np
import oracle
import pytest
from builder import Function
from harness import assert_same
from oracle import INTEGERS
from samples import (
    boundaries,
    exact,
    in_range,
    near,
    operand_pairs,
    random_integers,
)

each_type = pytest.mark.parametrize("t", INTEGERS, ids=str)


def divide(f, a, b):
    f.returns(*f.apply("divmod", a, b))
    f.returns(*(f.apply(op, a, b) for op in ("truncdiv", "truncrem", "ceildiv")))


def dividends(t, divisors):
    """With the largest multiples, where a reciprocal's error is largest."""
    multiples = [t.max // d * d for d in divisors if d]
    values = {*boundaries(t), *near(multiples), *random_integers(t, 200)}
    return in_range(t, values)


@cache
def by_array(t):
    f = Function()
    a, b = (f.repeated(t, values) for values in operand_pairs(t))
    f.returns(*(f.apply(op, a, b) for op in oracle.DIVISIONS))
    return f


@each_type
def test_by_array(device_or_folder, t):
    device_or_folder.check(by_array(t))


@cache
def by_column(t):
    f = Function()
    divisors = boundaries(t)
    row = exact([*boundaries(t), *random_integers(t, 101)])
    a = f.argument(t, np.tile(row, (len(divisors), 1)))
    divide(f, a, f.argument(t, exact(divisors)[:, None]))
    return f


@each_type
def test_by_divisor_of_each_row(device, t):
    device.check(by_column(t))


@cache
def by_scalars(t):
    """The same kernel, with each pair of a host's and a device's scalar."""
    divisors = in_range(t, {0, 1, -1, 7, -3, 64, t.min, t.max, t.max // 2 + 2})
    functions = []
    for on_host, on_device in zip(divisors, reversed(divisors), strict=True):
        f = Function()
        a = f.repeated(t, dividends(t, divisors))
        divide(f, a, f.host_scalar(t, on_host))
        divide(f, a, f.argument(t, on_device))
        functions.append(f)
    return functions


@each_type
def test_by_scalar(device, t):
    for function in by_scalars(t):
        device.check(function)


@cache
def by_constants(t):
    f = Function()
    divisors = in_range(t, {0, 1, -1, 7, -3, 16, -2, t.min, t.max, t.max // 2 + 2})
    a = f.repeated(t, dividends(t, divisors))
    for divisor in divisors:
        divide(f, a, f.constant(t, divisor))
    return f


@each_type
def test_by_constant(device, t):
    device.check(by_constants(t))


@cache
def of_narrow_ranges(t):
    """Operands whose ranges let guards go, beside some that only seem to."""
    f = Function()
    a, b = (f.repeated(t, values) for values in operand_pairs(t))
    small = f.apply("and", a, f.constant(t, 127))
    odd = f.apply("or", b, f.constant(t, 1))
    divide(f, small, odd)
    divide(f, f.apply("shr", a, f.constant(t, t.bits // 2)), f.apply("abs", b))
    return f


@each_type
def test_of_narrow_ranges(device, t):
    device.check(of_narrow_ranges(t))


@pytest.mark.large
@pytest.mark.parametrize("op", ["floordiv", "remainder"])
def test_large_files_against_numpy(device, op):
    if device.name not in ("cpu", "cuda"):
        pytest.skip("too slow")
    rng = np.random.default_rng(0)
    a, b = rng.integers(-(2**15), 2**15, (2, 1024, 77824), np.int16)
    b >>= rng.integers(0, 16, b.shape, np.int8)
    a[::7, ::5], b[::7, ::10] = -(2**15), -1
    assert not b.all()
    source = f"""
    func.func @main(%a: tensor<?x?xi16>, %b: tensor<?x?xi16>) -> tensor<?x?xi16> {{
      %r = elemops.{op} %a, %b : tensor<?x?xi16>
      return %r : tensor<?x?xi16>
    }}"""
    (result,) = device.run(source, a, b)
    with np.errstate(all="ignore"):
        assert_same(result, a // b if op == "floordiv" else a % b)
