"""Permutations of each width, with sides that lead to tiles and to boxes."""

import numpy as np
import pytest
from harness import assert_same

PROGRAM = """
func.func @f(%a: tensor<?x?x?xT>, %b: tensor<?x?x?xT>, %out: memref<?x?x?xT>) {
  %turned = elemops.permute %a [0, 2, 1] : (tensor<?x?x?xT>) -> tensor<?x?x?xT>
  %r = elemops.sub %turned, %b : tensor<?x?x?xT>
  elemops.store %r, %out : tensor<?x?x?xT>, memref<?x?x?xT>
  return
}
"""
SHAPES = [
    (1, 5003, 13),
    (3, 1024, 27),
    (2, 301, 127),
    (5, 100, 100),
    (2, 13, 2001),
    (1, 257, 1023),
    (1, 256, 384),
    (2, 1001, 3),
    (2, 3, 1001),
]


@pytest.mark.parametrize("bits", [8, 16, 64])
def test_transposes(device, bits):
    rng = np.random.default_rng(bits)
    program = PROGRAM.replace("T", f"i{bits}")
    for number, (planes, rows, columns) in enumerate(SHAPES):
        a = rng.integers(-128, 128, (planes, columns, rows), f"int{bits}")
        # In turn dense, and broadcast down the rows.
        b = rng.integers(
            -128, 128, (planes, rows if number % 2 else 1, columns), a.dtype
        )
        expected = a.transpose(0, 2, 1) - b
        (result,) = device.run(program, a, b, np.zeros(expected.shape, a.dtype))
        assert_same(result, expected)


# The shape of the result, and the order of its axes in the input.
PERMUTATIONS = [
    ((5, 11, 12, 9, 83), (4, 3, 2, 1, 0)),
    ((1447, 3, 4, 3, 9), (4, 3, 1, 0, 2)),
    ((7, 301, 3), (2, 1, 0)),
    ((173, 97, 11), (1, 0, 2)),
    ((2, 3, 31, 3, 38, 59), (3, 5, 0, 2, 4, 1)),
    ((25, 301, 13), (2, 1, 0)),
    # Enough points for each thread to take many rows of its box.
    ((130_003, 35), (1, 0)),
]


@pytest.mark.parametrize("bits", [8, 32])
@pytest.mark.parametrize(("shape", "order"), PERMUTATIONS)
def test_permutations_in_place(device, bits, shape, order):
    if device.name == "reference" and np.prod(shape) > 10**6:
        pytest.skip("the interpreter has no boxes, and would be slow")
    rng = np.random.default_rng(bits)
    inverse = np.argsort(order).tolist()
    elements = "?x" * len(shape) + f"i{bits}"
    tensor, memref = f"tensor<{elements}>", f"memref<{elements}>"
    program = f"""
      func.func @f(%a: {tensor}, %sums: {memref}) {{
        %turned = elemops.permute %a {inverse} : ({tensor}) -> {tensor}
        %old = elemops.load %sums : {memref}
        %new = elemops.add %turned, %old : {tensor}
        elemops.store %new, %sums : {tensor}, {memref}
        return
      }}"""
    a = rng.integers(-128, 128, [shape[axis] for axis in order], f"int{bits}")
    sums = rng.integers(-128, 128, shape, a.dtype)
    (result,) = device.run(program, a, sums)
    assert_same(result, a.transpose(inverse) + sums)


# One side of a tile, or both, goes on through several axes. The last result has
# pixels of three channels, which stay together.
REVERSALS = [
    ((5, 7, 9, 23, 31), (4, 3, 2, 1, 0)),
    ((2, 3, 5, 3, 2111), (4, 3, 2, 1, 0)),
    ((131, 67, 7, 2, 3), (4, 3, 2, 1, 0)),
    ((9, 11, 23, 29, 3), (3, 2, 1, 0, 4)),
]
# A slice of the permuted input, and one of the dense input.
WHOLE = ":, :, :, :, :"
SLICES = [
    (WHOLE, WHOLE),
    ("::-1, ::-1, ::-1, ::-1, ::-1", WHOLE),
    (WHOLE, ":, :, :, :1, :1"),
    (WHOLE, "::-1, :, ::-1, ::-1, ::-1"),
]


def to_index(text):
    parts = {":": np.s_[:], ":1": np.s_[:1], "::-1": np.s_[::-1]}
    return tuple(parts[part] for part in text.split(", "))


@pytest.mark.parametrize("bits", [8, 32])
@pytest.mark.parametrize(("shape", "order"), REVERSALS)
def test_tiles_that_span_axes(device, bits, shape, order):
    if device.name == "reference":
        pytest.skip("the interpreter has no tiles")
    rng = np.random.default_rng(bits)
    a = rng.integers(-128, 128, [shape[axis] for axis in order], f"int{bits}")
    b = rng.integers(-128, 128, shape, a.dtype)
    for first, second in SLICES:
        program = f"""
          !t = tensor<?x?x?x?x?xi{bits}>
          func.func @f(%a: !t, %b: !t, %out: memref<?x?x?x?x?xi{bits}>) {{
            %turned = elemops.permute %a {list(order)} : !t
            %x = elemops.slice %turned[{first}] : !t
            %y = elemops.slice %b[{second}] : !t
            %r = elemops.sub %x, %y : !t
            elemops.store %r, %out : !t, memref<?x?x?x?x?xi{bits}>
            return
          }}"""
        (result,) = device.run(program, a, b, np.zeros_like(b))
        assert_same(result, a.transpose(order)[to_index(first)] - b[to_index(second)])
