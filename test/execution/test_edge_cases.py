"""Inputs that have broken other libraries, with their right values written out."""

from math import inf, nan

import numpy as np
import pytest
from builder import Function
from harness import Refused, assert_same
from oracle import (
    BF16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    I128,
    SIGNED,
    UI8,
    UI16,
    UI32,
    UI64,
    UI128,
    UNSIGNED,
)
from samples import BODY_AND_TAIL, exact, with_tail

# For each kind, rows of: the operand's type, its values, the steps applied to it, and
# the right values. A step is an op, with its second operand or the type it casts to.
CASES = {
    "truncation for floor": [
        (I32, [1, -7, 7, -7], [("floordiv", [-2, 2, -3, -3])], [-1, -4, -3, 2]),
        (I32, [1, -7, 7, -7], [("remainder", [-2, 2, -3, -3])], [-1, 1, -2, -1]),
    ],
    "overflowing quotient": [
        (t, [t.min], [(op, -1)], [right])
        for t in SIGNED
        for op, right in [("floordiv", t.min), ("remainder", 0), ("truncrem", 0)]
    ],
    "wrap lost in the assembler": [
        (t, [t.min, -3], [(op, None), *then], right)
        for t in SIGNED
        for op in ("neg", "abs")
        for then, right in [
            ([("cast", I128)], [t.min, 3]),
            ([("shr", t.bits - 1)], [-1, 0]),
            ([("min", 0)], [t.min, 0]),
        ]
    ],
    "operand lost in the assembler": [
        (I32, [-1, 5, -7], [("abs", None), ("max", [0, 0, 9])], [1, 5, 9]),
        (I32, [-4, 5], [("neg", None), ("max", [0, -9]), ("max", [1, -8])], [4, -5]),
        (I32, [-4, 5], [("neg", None), ("min", [7, 9]), ("min", [8, 1])], [4, -5]),
        (I16, [129, -5], [("max", 0), ("cast", UI128), ("ctz", None)], [0, 128]),
        (I8, [0, 9], [("min", 7), ("add", 127), ("max", 0), ("cast", UI64)], [127, 0]),
    ],
    "product taken for a narrow one": [
        (I16, [0, -1, 300], [("cast", I32), ("mulhi", 127), ("cast", I16)], [0, -1, 0]),
        (
            I16,
            [-1, 300],
            [("cast", UI128), ("mul", 1000), ("shr", 16), ("cast", UI32)],
            [4294967295, 4],
        ),
    ],
    "zero divisor": [
        (I32, [0, 1, -1], [(op, 0)], [0, 0, 0])
        for op in ("floordiv", "remainder", "divmod")
    ],
    "overflow inside an expansion": [
        (I8, [-128], [("ceildiv", 7)], [-18]),
        (I32, [-36], [("ceildiv", 5)], [-7]),
    ],
    "product in the sign test": [
        (I64, [-23500], [("remainder", 392486996410368)], [392486996386868]),
    ],
    "reciprocal division": [
        (UI8, [233], [("floordiv", 9)], [25]),
        *(
            (t, [t.min, -1, t.max], [("floordiv", divisor)], right)
            for t in SIGNED
            for divisor, right in [
                (1, [t.min, -1, t.max]),
                (-1, [t.min, 1, -t.max]),
                (2 ** (t.bits - 2), [-2, -1, 1]),
                (t.min, [1, 0, -1]),
                (t.max, [-2, -1, 1]),
            ]
        ),
        *(
            (t, [0, t.max - 1, t.max], [("floordiv", divisor)], right)
            for t in UNSIGNED
            for divisor, right in [
                (1, [0, t.max - 1, t.max]),
                (2 ** (t.bits - 2), [0, 3, 3]),
                (t.max, [0, 0, 1]),
            ]
        ),
    ],
    "shift count": [
        (I64, [1000, -5], [("shr", 64)], [0, -1]),
        (I64, [1], [("shl", -1)], [0]),
        (I32, [1], [("shl", 32)], [0]),
    ],
    "signedness lost": [
        (I8, [-8], [("shr", 1)], [-4]),
        (UI8, [200], [("shr", 1)], [100]),
        (UI32, [4294967295], [], [4294967295]),
    ],
    "wrong rewrite": [
        (I32, [-1], [("truncdiv", 2)], [0]),
        (I32, [1], [("floordiv", 2), ("floordiv", -1)], [0]),
        (I8, [-100], [("floordiv", 16), ("floordiv", 16)], [-1]),
        (I8, [100], [("mul", 2), ("floordiv", 2)], [-28]),
    ],
    "cast chain folded": [
        (I32, [10000], [("cast", UI8), ("cast", I32)], [16]),
        (F32, [F32.round(1.7)], [("cast", I64), ("cast", F32)], [1.0]),
    ],
    "wrap lost in fusion": [(UI8, [6], [("neg", None), ("cmp lt", 4)], [0])],
    "to and from Boolean": [
        (I64, [256], [("cast", I1)], [1]),
        (I1, [1], [("cast", I8), ("cast", I64)], [1]),
    ],
    "double rounding": [(I32, [16842753], [("cast", BF16)], [16908288.0])],
    "float out of range": [
        (F32, [nan, inf], [("cast", I32)], [0, 2147483647]),
        (F32, [-1.0], [("cast", UI16)], [0]),
        (F64, [2.0**63], [("cast", I64)], [9223372036854775807]),
    ],
    "bit count width": [
        (UI64, [255], [("popcount", None)], [8]),
        (I8, [-1], [("popcount", None)], [8]),
    ],
}


def second_operand(f, first, value, form):
    t = first.type
    if form == "array" or isinstance(value, list):
        return f.repeated(t, np.broadcast_to(exact(value), first.exact.shape))
    return f.host_scalar(t, value) if form == "scalar" else f.constant(t, value)


def apply_step(f, value, step, form):
    op, other = step
    if op == "cast":
        return [f.apply(op, value, to=other)]
    if other is None:
        return [f.apply(op, value)]
    result = f.apply(op, value, second_operand(f, value, other, form))
    return result if op == "divmod" else [result]


@pytest.mark.parametrize("kind", CASES)
def test_values(device_or_folder, kind):
    f = Function()
    for t, values, steps, right in CASES[kind]:
        operand = f.repeated(t, values)
        for form in ("array", "scalar", "constant"):
            results = [operand]
            for step in steps:
                results = apply_step(f, results[0], step, form)
            for result in results:
                assert result.exact.tolist() == right
            f.returns(*results)
    device_or_folder.check(f)


def test_boolean_bytes(device):
    source = """
    func.func @main(%a: tensor<?xi1>, %b: tensor<?xi1>)
        -> (tensor<?xi32>, tensor<?xi1>, tensor<?xi1>, tensor<?xi1>) {
      %wide = elemops.cast %a : (tensor<?xi1>) -> tensor<?xi32>
      %not = elemops.not %a : tensor<?xi1>
      %eq = elemops.cmp eq %a, %b : (tensor<?xi1>, tensor<?xi1>) -> tensor<?xi1>
      return %wide, %not, %eq, %a
          : tensor<?xi32>, tensor<?xi1>, tensor<?xi1>, tensor<?xi1>
    }"""

    def bytes_(*values):
        return with_tail(values).astype("u1").view(bool)

    a, b = bytes_(0, 3, 1, 2), bytes_(255, 0, 1, 255)
    wide, flipped, equal, copy = device.run(source, a, b, outputs=4)
    assert_same(wide, with_tail([0, 1, 1, 1]).astype("i4"))
    assert_same(flipped, bytes_(1, 0, 0, 0))
    assert_same(equal, bytes_(0, 0, 1, 1))
    assert_same(copy, bytes_(0, 1, 1, 1))


def test_boolean_bytes_behind_a_gather(device):
    source = """
    func.func @main(%a: tensor<?x?xi1>) -> tensor<?xi1> {
      %t = elemops.permute %a [1, 0] : (tensor<?x?xi1>) -> tensor<?x?xi1>
      %r = elemops.reshape %t to [-1] : (tensor<?x?xi1>) -> tensor<?xi1>
      %not = elemops.not %r : tensor<?xi1>
      return %not : tensor<?xi1>
    }"""
    (out,) = device.run(source, np.uint8([[0, 3, 1, 2]] * 67).view(bool))
    assert_same(out, np.repeat([True, False, False, False], 67))


def test_bits_of_signalling_nans(device):
    source = """
    func.func @main(%a: tensor<?xbf16>, %b: tensor<bf16>, %c: tensor<?xi1>)
        -> (tensor<?xui64>, tensor<?xui16>) {
      %wide = elemops.bitcast %a : (tensor<?xbf16>) -> tensor<?xui64>
      %either = elemops.select %c, %a, %b
          : (tensor<?xi1>, tensor<?xbf16>, tensor<bf16>) -> tensor<?xbf16>
      %bits = elemops.bitcast %either : (tensor<?xbf16>) -> tensor<?xui16>
      return %wide, %bits : tensor<?xui64>, tensor<?xui16>
    }"""
    a = np.full(4 * BODY_AND_TAIL, 0xFF84, "u2")
    c = np.arange(a.size) % 3 == 0
    b = "dense<0x7F81> : tensor<bf16>"
    wide, bits = device.run(source, a.view("V2"), b, c, outputs=2)
    assert_same(wide, a.view("u8"))
    assert_same(bits, np.where(c, a, 0x7F81))


@pytest.mark.parametrize(
    ("left", "right", "shape"), [((6, 1), (1, 6), (6, 6)), ((1,), (0,), (0,))], ids=str
)
def test_broadcast_shape(device_or_folder, left, right, shape):
    f = Function()
    a, b = f.argument(I32, np.full(left, 5)), f.argument(I32, np.full(right, 6))
    f.returns(f.apply("xor", a, b))
    np.testing.assert_array_equal(
        f.results[0].exact, np.full(shape, 3, object), strict=True
    )
    device_or_folder.check(f)


def test_view_offset(device):
    source = """
    func.func @main(%y: tensor<?xi32>, %out: memref<?xi32>) {
      %view = elemops.slice %y[1] : (tensor<?xi32>) -> tensor<i32>
      elemops.store %view, %out : tensor<i32>, memref<?xi32>
      return
    }"""
    for size in (3, BODY_AND_TAIL):
        (out,) = device.run(source, np.int32([4, 5]), np.zeros(size, "i4"))
        assert out.tolist() == [5] * size


def test_views_of_constants(device_or_folder):
    source = """
    func.func @main() -> (tensor<3xi32>, tensor<3xi32>, tensor<2x2xi32>) {
      %y = elemops.constant dense<[4, 5]> : tensor<2xi32>
      %view = elemops.slice %y[1] : (tensor<2xi32>) -> tensor<i32>
      %filled = elemops.broadcast %view to [3] : (tensor<i32>) -> tensor<3xi32>
      %x = elemops.constant dense<[0, 1, 2]> : tensor<3xi32>
      %reversed = elemops.slice %x[::-1] : (tensor<3xi32>) -> tensor<3xi32>
      %a = elemops.constant dense<[[0, 1], [2, 3]]> : tensor<2x2xi32>
      %t = elemops.permute %a [1, 0] : (tensor<2x2xi32>) -> tensor<2x2xi32>
      %sum = elemops.add %a, %t : tensor<2x2xi32>
      return %filled, %reversed, %sum : tensor<3xi32>, tensor<3xi32>, tensor<2x2xi32>
    }"""
    outputs = device_or_folder.run(source, outputs=3)
    assert [out.tolist() for out in outputs] == [[5, 5, 5], [2, 1, 0], [[0, 3], [3, 6]]]


def test_negative_stride(device):
    source = """
    func.func @main(%a: tensor<?xi32>) -> tensor<?xi32> {
      %reversed = elemops.slice %a[::-1] : (tensor<?xi32>) -> tensor<?xi32>
      return %reversed : tensor<?xi32>
    }"""
    for repeats in (1, BODY_AND_TAIL):
        (out,) = device.run(source, np.int32([0, 1, 2] * repeats))
        assert out.tolist() == [2, 1, 0] * repeats


def test_overlap(device):
    source = """
    func.func @main(%m: memref<?x?xi32>) {
      %a = elemops.load %m : memref<?x?xi32>
      %t = elemops.permute %a [1, 0] : (tensor<?x?xi32>) -> tensor<?x?xi32>
      %sum = elemops.add %a, %t : tensor<?x?xi32>
      elemops.store %sum, %m : tensor<?x?xi32>, memref<?x?xi32>
      return
    }"""
    for repeats in ((1, 1), (67, 67)):
        (out,) = device.run(source, np.tile(np.int32([[0, 1], [2, 3]]), repeats))
        assert_same(out, np.tile(np.int32([[0, 3], [3, 6]]), repeats))


def test_output_overlaps_itself(device):
    source = """
    func.func @main(%a: tensor<?xi32>, %cell: memref<?xi32, strided<[0]>>) {
      elemops.store %a, %cell : tensor<?xi32>, memref<?xi32, strided<[0]>>
      return
    }"""
    with pytest.raises(Refused, match="overlap"):
        device.run(source, np.int32([1, 2]), np.int32([7, 7]))
