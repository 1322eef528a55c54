"""Programs that are written in MLIR."""

import pickle

import elemops
import numpy as np
import pytest
from cases import sample
from libraries import assert_same

SOURCE = """
func.func @split(%n: tensor<i16>, %a: tensor<?xi16>) -> (tensor<?xi16>, tensor<?xi16>) {
  %q, %r = elemops.divmod %a, %n
      : (tensor<?xi16>, tensor<i16>) -> (tensor<?xi16>, tensor<?xi16>)
  return %q, %r : tensor<?xi16>, tensor<?xi16>
}
func.func @swap(%a: memref<?xi16>, %b: memref<?xi16>) {
  %x = elemops.load %a : memref<?xi16>
  %y = elemops.load %b : memref<?xi16>
  elemops.store %y, %a : tensor<?xi16>, memref<?xi16>
  elemops.store %x, %b : tensor<?xi16>, memref<?xi16>
  return
}
func.func @wide(%a: tensor<?xui128>, %n: tensor<ui128>) -> tensor<?xui128> {
  %r = elemops.remainder %a, %n : (tensor<?xui128>, tensor<ui128>) -> tensor<?xui128>
  return %r : tensor<?xui128>
}
"""
A, B = sample(100, "int16", 1), sample(100, "int16", 2)


def test_results(library):
    split = pickle.loads(pickle.dumps(elemops.compile(SOURCE, "split")))
    assert_same([library.get(x) for x in split(-7, library.put(A))], divmod(A, -7))


def test_out():
    out = np.empty((100, 2), np.int16)
    elemops.compile(SOURCE, "split")(9, A, out=(out[:, 0], out[:, 1]))
    assert_same(out.T, divmod(A, 9))


def test_memrefs_are_written_in_place(library):
    swap, a, b = elemops.compile(SOURCE, "swap"), library.put(A), library.put(B)
    if not library.mutable:
        with pytest.raises(elemops.Error, match="read-only"):
            swap(a, b)
        return
    assert swap((a, b)) is None
    assert_same([library.get(a), library.get(b)], [B, A])


def test_128_bit_integers_are_void_items():
    a, n = 2**128 - 5, 2**127 + 3
    items = np.frombuffer(a.to_bytes(16, "little"), "V16").copy()
    result = elemops.compile(SOURCE, "wide")(items, n)
    assert int.from_bytes(result.tobytes(), "little") == a % n


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda f: f(A), TypeError, "takes 2 arguments"),
        (lambda f: f(None, A), TypeError, "only arrays and numbers"),
        (lambda f: f(1.5, A), TypeError, "float"),
        (lambda f: f(2**15, A), OverflowError, "out of bounds"),
        (lambda f: f(1, 1), elemops.Error, "argument 1 has shape"),
        (lambda f: f(1, A.astype("i4")), elemops.Error, "i32"),
        (lambda f: f(1, A, out=B.copy()), TypeError, "each of 2 results"),
        (lambda f: elemops.compile(SOURCE), elemops.Error, "split"),
        (lambda f: elemops.compile("func.func @f("), elemops.Error, ":1:"),
    ],
)
def test_refusal(call, error, message):
    with pytest.raises(error, match=message):
        call(elemops.compile(SOURCE, "split"))
