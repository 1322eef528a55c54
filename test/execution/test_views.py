"""Views and `iota` against NumPy, alone and fused with arithmetic."""

import numpy as np
import pytest
from harness import Refused, assert_same

A = np.arange(6 * 35 * 12, dtype="i2").reshape(6, 35, 12)

# The op, its result's extents, and NumPy's equivalent. %n is 35.
VIEWS = {
    "permute": ("permute %a [2, 0, 1]", "?x?x?", lambda a: a.transpose(2, 0, 1)),
    "reverse": ("slice %a[::-1, :, ::-1]", "?x?x?", lambda a: a[::-1, :, ::-1]),
    "step": ("slice %a[1:, -30:-2:3, ::2]", "?x?x?", lambda a: a[1:, -30:-2:3, ::2]),
    "clamp": ("slice %a[-9:9, 99:0:-4, :]", "?x?x?", lambda a: a[-9:9, 99:0:-4]),
    "nothing": ("slice %a[4:2, :, :]", "?x?x?", lambda a: a[4:2]),
    "index": ("slice %a[-1, newaxis, :, 3]", "1x?", lambda a: a[-1, None, :, 3]),
    "flatten": ("reshape %a to [-1]", "?", lambda a: a.reshape(-1)),
    "reshape": ("reshape %a to [%n, -1, 8]", "?x?x8", lambda a: a.reshape(35, -1, 8)),
    "broadcast": (
        "broadcast %a to [2, 6, %n, 12]",
        "2x6x?x12",
        lambda a: np.broadcast_to(a, (2, 6, 35, 12)),
    ),
}


def view_of_argument(op, extents):
    result = f"tensor<{extents}xi16>"
    return f"""
    func.func @main(%a: tensor<?x?x?xi16>) -> ({result}, {result}) {{
      %one = arith.constant 1 : index
      %n = tensor.dim %a, %one : tensor<?x?x?xi16>
      %view = elemops.{op} : (tensor<?x?x?xi16>) -> {result}
      %fused = elemops.not %view : {result}
      return %view, %fused : {result}, {result}
    }}"""


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("name", VIEWS)
def test_view(device, name, order):
    op, extents, equivalent = VIEWS[name]
    source = view_of_argument(op, extents)
    view, fused = device.run(source, A.copy(order), outputs=2)
    assert_same(view, equivalent(A))
    assert_same(fused, ~equivalent(A))


@pytest.mark.parametrize(
    ("op", "extents"),
    [
        ("slice %a[6, :, :]", "?x?"),
        ("reshape %a to [-1, 11]", "?x11"),
        ("broadcast %a to [6, 35, 24]", "6x35x24"),
    ],
)
def test_view_that_does_not_fit(device, op, extents):
    with pytest.raises(Refused, match=op.split()[0]):
        device.run(view_of_argument(op, extents), A, outputs=2)


def test_chain_of_views(device):
    source = """
    func.func @main(%a: tensor<?x?x?xi16>) -> tensor<?x?xi16> {
      %0 = elemops.neg %a : tensor<?x?x?xi16>
      %1 = elemops.permute %0 [1, 2, 0] : (tensor<?x?x?xi16>) -> tensor<?x?x?xi16>
      %2 = elemops.reshape %1 to [-1, 28] : (tensor<?x?x?xi16>) -> tensor<?x28xi16>
      %3 = elemops.slice %2[::-2, 1:] : (tensor<?x28xi16>) -> tensor<?x27xi16>
      %4 = elemops.slice %2[::2, :-1] : (tensor<?x28xi16>) -> tensor<?x27xi16>
      %5 = elemops.xor %3, %4 : (tensor<?x27xi16>, tensor<?x27xi16>) -> tensor<?x?xi16>
      return %5 : tensor<?x?xi16>
    }"""
    rows = (-A).transpose(1, 2, 0).reshape(-1, 28)
    assert_same(*device.run(source, A), rows[::-2, 1:] ^ rows[::2, :-1])


@pytest.mark.parametrize("axis", [0, 2, 3])
def test_stack(device, axis):
    t = "tensor<?x?x?xi16>"
    result = f"tensor<{'?x' * axis}3x{'?x' * (3 - axis)}i16>"
    source = f"""
    func.func @main(%a: {t}) -> {result} {{
      %b = elemops.not %a : {t}
      %c = elemops.mul %a, %a : {t}
      %r = elemops.stack %a, %b, %c axis {axis} : ({t}, {t}, {t}) -> {result}
      return %r : {result}
    }}"""
    assert_same(*device.run(source, A), np.stack([A, ~A, A * A], axis))


def test_iota(device):
    source = """
    func.func @main(%a: tensor<?xi32>)
        -> (tensor<5x?xi32>, tensor<5x?xi8>, tensor<5x?xf32>) {
      %zero = arith.constant 0 : index
      %n = tensor.dim %a, %zero : tensor<?xi32>
      %rows = elemops.iota [5, %n] axis 0 : tensor<5x?xi32>
      %sum = elemops.add %rows, %a : (tensor<5x?xi32>, tensor<?xi32>) -> tensor<5x?xi32>
      %wrapped = elemops.iota [5, %n] axis 1 : tensor<5x?xi8>
      %real = elemops.iota [5, %n] axis 1 : tensor<5x?xf32>
      return %sum, %wrapped, %real : tensor<5x?xi32>, tensor<5x?xi8>, tensor<5x?xf32>
    }"""
    a = np.arange(0, 3010, 10, "i4")
    rows, columns = np.indices((5, a.size), "i4")
    total, wrapped, real = device.run(source, a, outputs=3)
    assert_same(total, rows + a)
    assert_same(wrapped, columns.astype("i1"))
    assert_same(real, columns.astype("f4"))
