"""Tracing."""

import collections
import gc
import weakref

import elemops
import numpy as np
import pytest
from cases import sample
from hypothesis import given
from hypothesis import strategies as st
from libraries import assert_same

X = sample((4, 6, 8), "int32")
TABLE = np.arange(0, 32, 4, dtype=np.int32)


def bucket(x):
    x = x ^ ((x >> 16) & 0xFFFF)
    x *= -2048144789
    return (x ^ (x >> 13)) % 1000003


FUNCTIONS = {
    "hash": bucket,
    "reflected": lambda x: 7 - (1 << (x & 3)) + 100 // (x | 1) + np.int64(3) * x,
    "compare": lambda x: (x > 0) & ~(x % 3 == 1) | (x <= -(2**40)),
    "captured": lambda x: ((x[..., None] >> TABLE) & 15).astype(np.int8),
    "captured-mask": lambda x: np.where(TABLE > 9, abs(x), -x),
    "floats": lambda x: x.astype("float32") * 0.1 + np.float32([1.5]),
    "transpose": lambda x: x.transpose(1, -1, 0) ^ x.T[:, :, 0].T[:, :, None],
    "index": lambda x: x[1:, ::-2, -1] - x[:-1, 1::2, 0],
    "reshape": lambda x: (x.T + 1).reshape(-1, 3)[::2],
    "shape": lambda x: x.reshape(x.shape[0], -1)[:, : x.size // 8] % len(x),
    "view": lambda x: x.view(np.uint8)[..., ::4] + x.view(np.int64).view(np.int32),
    "stack": lambda x: np.stack([x & 15, x >> 4], axis=-1).reshape(4, -1),
    "broadcast": lambda x: np.broadcast_to(x[0, :, :1], (2, 6, 5)),
    "identity": lambda x: x,
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_agrees_with_numpy(library, name):
    result = elemops.jit(FUNCTIONS[name])(library.put(X))
    assert_same(library.get(result), FUNCTIONS[name](X))


bounds = st.none() | st.integers(-9, 9)
subscripts = st.one_of(
    st.builds(slice, bounds, bounds, st.sampled_from([None, 1, 2, -1, -3])),
    st.integers(-4, 3),
    st.none(),
)


@given(st.lists(subscripts, max_size=3), st.integers(0, 3))
def test_basic_indexing(items, ellipsis):
    key = (*items[:ellipsis], ..., *items[ellipsis:])
    assert_same(elemops.jit(lambda x: ~x[key])(X), ~X[key])


def test_iota():
    stripes = elemops.jit(lambda x: x + elemops.iota(x, 1, "int32"))
    assert_same(stripes(X), X + np.arange(6, dtype=np.int32)[:, None])


def test_tuples_go_in_and_come_out():
    Pair = collections.namedtuple("Pair", ["low", "high"])

    @elemops.jit
    def split(pair, width):
        return Pair(*divmod(pair.low, width)), (pair.high ^ 1,)

    (quotient, rest), (flipped,) = result = split(Pair(X, X[0]), 7)
    assert isinstance(result[0], Pair)
    assert_same([quotient, rest], divmod(X, 7))
    assert_same(flipped, X[0] ^ 1)


def counted(function):
    """Jits a function, and returns it with a list that grows with each trace."""
    traces = []

    def traced(*args, **kwargs):
        traces.append(args)
        return function(*args, **kwargs)

    return elemops.jit(traced), traces


def test_new_sizes_and_scalars_compile_nothing(library):
    function, traces = counted(lambda x, a, b: x // (a * b) % b + a)
    x = sample(8192, "int64")
    function(library.put(x), 3, 5)
    before = elemops.statistics().kernels_compiled
    for size, a, b in (4096, -7, 11), (6144, 2**31, 2**30):
        result = function(library.put(x[:size]), a, b)
        assert_same(library.get(result), x[:size] // (a * b) % b + a)
    assert len(traces) == 1
    assert elemops.statistics().kernels_compiled == before


def test_scalar_arithmetic_is_pythons():
    masked = elemops.jit(lambda x, bits: x & ((1 << bits) - 1) // 2**70)
    assert_same(masked(X, 75), X & 31)
    with pytest.raises(OverflowError, match="int32"):
        masked(X, 120)
    with pytest.raises(ZeroDivisionError):
        elemops.jit(lambda x, n: x + 1 // n)(X, 0)


def test_what_shapes_a_program_is_traced_for_each_value():
    function, traces = counted(lambda x, n, flip: (-x if flip else x)[:n] + len(x))
    for _ in range(2):
        for x, n, flip in (X, 1, True), (X, 2, True), (X, 2, False), (X[1:], 2, False):
            assert_same(function(x, n, flip=flip), (-x if flip else x)[:n] + len(x))
    assert len(traces) == 4


def test_nested_functions_fuse_into_one_kernel():
    inner = elemops.jit(bucket)
    outer = elemops.jit(lambda x: elemops.divmod(inner(x), 10))
    assert_same(outer(X), divmod(bucket(X), 10))
    assert "elemops.floordiv" in outer.mlir(X)
    assert "launch 1 of 1" in outer.explain(X)
    assert outer.ptx(X).count(".entry") == 1
    assert "ret" in outer.assembly(X)
    assert_same(elemops.compile(outer.mlir(X))(X), outer(X))


def test_a_method_takes_self_as_an_argument():
    class Bins(collections.namedtuple("Bins", "start width")):
        divide = elemops.floor_divide

        @elemops.jit
        def find(self, x):
            return self.divide(x - self.start, self.width)

    class Mutable:
        find = Bins.find

    for start, width in (0, 3), (5, 7):
        assert_same(Bins(start, width).find(X), (X - start) // width)
    with pytest.raises(TypeError, match="type Mutable is not an array"):
        Mutable().find(X)


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda x, n: x if x > 0 else -x, TypeError, "elemops.where"),
        (lambda x, n: x if n > 0 else -x, TypeError, "elemops.where"),
        (lambda x, n: x if n else -x, TypeError, "elemops.where"),
        (lambda x, n: x[x > 0], IndexError, "only integers"),
        (lambda x, n: x[9], IndexError, "out of bounds"),
        (lambda x, n: x.reshape(5, -1), ValueError, "reshape"),
        (lambda x, n: x / n, TypeError, "unsupported operand"),
        (lambda x, n: np.asarray(x), TypeError, "no contents"),
        (lambda x, n: x + np.ma.array(1), TypeError, "masked"),
        (lambda x, n: elemops.invert(x, out=x), TypeError, "immutable"),
        (lambda x, n: elemops.jit(lambda y: x + y)(X), TypeError, "another function"),
        (lambda x, n: None, TypeError, "must return"),
    ],
)
def test_refusal(function, error, message):
    with pytest.raises(error, match=message):
        elemops.jit(function)(X, 3)


def test_a_traced_value_cannot_outlive_its_function():
    function, traces = counted(lambda x: ~x)
    function(X)
    with pytest.raises(TypeError, match="after its function returned"):
        traces[0][0] + 1


def test_functions_and_arguments_are_released():
    function, x = elemops.jit(lambda x, n: x + n * 2), X.copy()
    function(x, 1)
    argument, jitted = weakref.ref(x), weakref.ref(function)
    del x
    gc.collect()
    assert argument() is None
    del function
    gc.collect()
    assert jitted() is None
