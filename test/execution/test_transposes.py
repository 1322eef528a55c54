"""Transposes of each width, with sides that lead to each kind of tile."""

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
