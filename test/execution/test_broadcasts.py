"""Shapes broadcast by NumPy's rule, whether they are static or not."""

import math

import numpy as np
import pytest
from builder import Function
from harness import Refused
from oracle import I1, I8, I16, I32, I64, UI128
from samples import exact, random_integers

SHAPES = [
    (I32, (), ()),
    (I8, (1000,), ()),
    (I8, (1,), (1000,)),
    (I16, (37, 131), (131,)),
    (I16, (37, 131), (37, 1)),
    (I8, (67, 1), (1, 256)),
    (I64, (2, 3, 33, 1), (2, 3, 1, 35)),
    (I32, (3, 1, 5, 1, 2), (4, 1, 7, 1)),
    (UI128, (9, 3), (3,)),
    (I8, (0, 5), (1, 5)),
    (I8, (2, 1) * 4 + (1,) * 8, (1, 2) * 4 + (1,) * 7 + (3,)),
]


def array(t, shape, seed):
    return exact(random_integers(t, math.prod(shape), seed)).reshape(shape)


@pytest.mark.parametrize("static", [False, True], ids=["dynamic", "static"])
@pytest.mark.parametrize(("t", "left", "right"), SHAPES, ids=str)
def test_two_operands(device, t, left, right, static):
    f = Function()
    a = f.argument(t, array(t, left, 1), static)
    b = f.argument(t, array(t, right, 2), static)
    f.returns(f.apply("sub", a, b), f.apply("cmp lt", a, b))
    device.check(f)


def test_three_operands(device_or_folder):
    f = Function()
    condition = f.argument(I1, [[[1]], [[0]], [[1]]])
    a = f.argument(I16, array(I16, (5, 1), 1))
    b = f.constant(I16, array(I16, (41,), 2))
    f.returns(f.apply("select", condition, a, b))
    device_or_folder.check(f)


def test_results_of_different_shapes(device_or_folder):
    f = Function()
    column = f.argument(I32, array(I32, (19, 1), 1))
    row = f.argument(I32, array(I32, (1, 45), 2))
    flipped = f.apply("not", row)
    f.returns(flipped, f.apply("mul", column, flipped), f.apply("neg", column), row)
    device_or_folder.check(f)


def test_shapes_that_do_not_broadcast(device):
    source = """
    func.func @main(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
      %r = elemops.xor %a, %b : tensor<?xi8>
      return %r : tensor<?xi8>
    }"""
    with pytest.raises(Refused, match="broadcast"):
        device.run(source, np.zeros(2, "i1"), np.zeros(3, "i1"))
