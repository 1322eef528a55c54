"""Outputs of 24 MB or more take other stores on a CPU, which must be aligned."""

import elemops
import numpy as np
import pytest

BYTES = 24 << 20
GUARD = 0x5A


def random(shape, dtype):
    size = np.prod(shape) * np.dtype(dtype).itemsize
    return np.frombuffer(np.random.default_rng(0).bytes(size), dtype).reshape(shape)


def check_into(function, inputs, offset):
    """Writes each result `offset` bytes past a cache line, between guard bytes."""
    expected = function(*inputs)
    outputs, guards = [], []
    for result in expected:
        memory = np.full(result.nbytes + 256, GUARD, np.uint8)
        start = 64 + -memory.ctypes.data % 64 + offset
        before, inside, after = np.split(memory, [start, start + result.nbytes])
        outputs.append(inside.view(result.dtype).reshape(result.shape))
        guards += [before, after]
    elemops.jit(function)(*inputs, out=tuple(outputs))
    assert all(map(np.array_equal, outputs, expected))
    assert (np.concatenate(guards) == GUARD).all()


@pytest.mark.parametrize("offset", [0, 1, 16, 63])
@pytest.mark.parametrize("extra", [0, 1, 65])
def test_any_alignment_and_length(offset, extra):
    check_into(lambda x: (~x,), [random(BYTES + extra, np.int8)], offset)


@pytest.mark.parametrize("offset", [0, 4, 16])
@pytest.mark.parametrize("length", [256, 1001, 2048, 2053, 300_007])
def test_rows(length, offset):
    rows = random((BYTES // (4 * length) + 1, length + 3), np.int32)
    check_into(lambda x: (~x[:, 3:],), [rows], offset)


@pytest.mark.parametrize("offset", [0, 1, 16])
@pytest.mark.parametrize("fields", [3, 4])
def test_interleaved_output(fields, offset):
    column = random((BYTES // fields + 1, 1), np.uint8)
    check_into(lambda x, y: (x ^ y,), [column, random(fields, np.uint8)], offset)


@pytest.mark.parametrize("offset", [0, 8, 16])
@pytest.mark.parametrize("count", [2, 3])
def test_outputs_of_several_widths(count, offset):
    def widths(x):
        return (x.astype("int16"), ~x, x.astype("int8"))[:count]

    check_into(widths, [random(BYTES // 10 + 1, np.int64)], offset)


# With a step of 5, a slot is half a line, and aligning empties the last task.
@pytest.mark.parametrize("step", [1, 5])
def test_in_place(step):
    count = BYTES + 40
    values, other = random(count + 64, np.int8).copy(), random(step * count, np.int8)
    target = values[(1 - values.ctypes.data) % 64 :][:count]
    expected = target + other[::step]
    elemops.add(target, other[::step], out=target)
    assert np.array_equal(target, expected)
