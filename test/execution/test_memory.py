"""`load`, `store`, `zip` and `unzip`, on memrefs of many layouts."""

import numpy as np
import pytest
from harness import Refused, assert_same
from oracle import TYPES
from samples import boundaries, exact, with_tail

A, B = np.random.default_rng(0).integers(-(2**15), 2**15, (2, 37, 70), "i2")

LAYOUTS = {
    "dense": "strided<[?, 1]>",
    "misaligned": "strided<[70, 1], offset: 3>",
    "padded": "strided<[73, 1]>",
    "transposed": "strided<[1, ?]>",
    "stepped": "strided<[?, 3], offset: 1>",
    "reversed": "strided<[-70, -1], offset: 2589>",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(device, name):
    """As an input, as an output, and as both."""
    m, t = f"memref<?x?xi16, {LAYOUTS[name]}>", "tensor<?x?xi16>"
    source = f"""
    func.func @main(%in: {m}, %dense: {t}, %out: {m}, %both: {m}) -> {t} {{
      %a = elemops.load %in : {m}
      %b = elemops.load %both : {m}
      %difference = elemops.sub %a, %dense : {t}
      %sum = elemops.add %b, %dense : {t}
      elemops.store %dense, %out : {t}, {m}
      elemops.store %sum, %both : {t}, {m}
      return %difference : {t}
    }}"""
    difference, out, both = device.run(source, A, B, ~A, -A, outputs=3)
    assert_same(difference, A - B)
    assert_same(out, B)
    assert_same(both, B - A)


@pytest.mark.parametrize("t", TYPES, ids=str)
def test_swap_through_a_tuple(device, t):
    m, v = f"memref<?x{t}>", f"tensor<?x{t}>"
    source = f"""
    func.func @main(%pair: tuple<{m}, {m}>) {{
      %a, %b = elemops.unzip %pair : (tuple<{m}, {m}>) -> ({m}, {m})
      %x = elemops.load %a : {m}
      %y = elemops.load %b : {m}
      %values = elemops.zip %y, %x : ({v}, {v}) -> tuple<{v}, {v}>
      %first, %second = elemops.unzip %values : (tuple<{v}, {v}>) -> ({v}, {v})
      elemops.store %first, %a : {v}, {m}
      elemops.store %second, %b : {v}, {m}
      return
    }}"""
    a = with_tail(t.encode(exact(boundaries(t))))
    b = np.roll(a, 1)
    new_a, new_b = device.run(source, a, b, outputs=2)
    assert_same(new_a, b)
    assert_same(new_b, a)


def test_tuples_are_flattened(device):
    t = "tensor<?x?xi16>"
    pair = f"tuple<{t}, {t}>"
    source = f"""
    func.func @main(%nested: tuple<{pair}, {t}>) -> ({t}, {pair}) {{
      %pair, %c = elemops.unzip %nested : (tuple<{pair}, {t}>) -> ({pair}, {t})
      return %c, %pair : {t}, {pair}
    }}"""
    assert_same(np.stack(device.run(source, A, B, ~A, outputs=3)), np.stack([~A, A, B]))


def test_order_of_loads_and_stores(device):
    m, t = "memref<?x?xi16>", "tensor<?x?xi16>"
    source = f"""
    func.func @main(%m: {m}, %row: tensor<?xi16>) -> ({t}, {t}) {{
      %before = elemops.load %m : {m}
      elemops.store %row, %m : tensor<?xi16>, {m}
      %after = elemops.load %m : {m}
      %last = elemops.xor %before, %after : {t}
      elemops.store %last, %m : {t}, {m}
      return %before, %after : {t}, {t}
    }}"""
    before, after, stored = device.run(source, A, B[0], outputs=3)
    assert_same(before, A)
    assert_same(after, np.broadcast_to(B[0], A.shape))
    assert_same(stored, A ^ B[0])


def test_reverse_in_place(device):
    m, t = "memref<?x?xi16>", "tensor<?x?xi16>"
    source = f"""
    func.func @main(%m: {m}) {{
      %a = elemops.load %m : {m}
      %reversed = elemops.slice %a[::-1, ::-1] : ({t}) -> {t}
      elemops.store %reversed, %m : {t}, {m}
      return
    }}"""
    assert_same(*device.run(source, A), A[::-1, ::-1])


def test_store_does_not_stretch_its_memref(device):
    source = """
    func.func @main(%a: tensor<?xi16>, %m: memref<?xi16>) {
      elemops.store %a, %m : tensor<?xi16>, memref<?xi16>
      return
    }"""
    with pytest.raises(Refused, match="broadcast"):
        device.run(source, A[0], B[0, :1])


def test_result_keeps_its_inputs_order(device):
    source = """
    func.func @main(%a: tensor<?x?xi16>, %b: tensor<?x?xi16>) -> tensor<?x?xi16> {
      %r = elemops.and %a, %b : tensor<?x?xi16>
      return %r : tensor<?x?xi16>
    }"""
    (result,) = device.run(source, np.asfortranarray(A), np.asfortranarray(B))
    assert_same(result, A & B)
    assert result.flags.f_contiguous
