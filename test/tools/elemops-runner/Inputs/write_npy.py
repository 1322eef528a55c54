"""Writes one matrix in each way that NumPy can, and files that hold no such matrix."""

import io
import pickle
from pathlib import Path

import numpy as np

MATRIX = np.int16([[1, -2, 3], [400, 500, -600]])


def saved(array, version=None):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, array, version)
    return stream.getvalue()


def with_header(text):
    length = len(text).to_bytes(2, "little")
    return b"\x93NUMPY\x01\x00" + length + text.encode() + MATRIX.tobytes()


def archive():
    stream = io.BytesIO()
    np.savez(stream, MATRIX)
    return stream.getvalue()


FILES = {
    "v1": saved(MATRIX, (1, 0)),
    "v2": saved(MATRIX, (2, 0)),
    "v3": saved(MATRIX, (3, 0)),
    "big-endian": saved(MATRIX.astype(">i2")),
    "fortran": saved(np.asfortranarray(MATRIX)),
    # As another writer might: its data starts at an odd offset.
    "terse": with_header('{"shape":(2L,3L),"descr":"<i2","fortran_order":False}'),
    "no-elements": saved(MATRIX[:0]),
    "rank-0": saved(np.array(-7, ">i2")),
    "empty": b"",
    "text": b"1,2,3\n",
    "archive": archive(),
    "pickle": pickle.dumps(MATRIX),
    "objects": saved(MATRIX.astype(object)),
    "structured": saved(np.zeros(2, "i2,i2")),
    "strings": saved(MATRIX.astype("U4")),
    "int64": saved(MATRIX.astype("i8")),
    "v4": saved(MATRIX).replace(b"NUMPY\x01", b"NUMPY\x04"),
    "cut-header": saved(MATRIX)[:40],
    "cut-data": saved(MATRIX)[:-1],
    "two-arrays": saved(MATRIX) * 2,
    "no-shape": with_header("{'descr': '<i2', 'fortran_order': False}"),
    "negative": saved(MATRIX).replace(b"(2, 3)", b"(2,-3)"),
    "absurd": with_header(
        f"{{'descr': '<i2', 'fortran_order': False, 'shape': ({2**62}, {2**62})}}"
    ),
}

for name, contents in FILES.items():
    Path(f"{name}.npy").write_bytes(contents)
