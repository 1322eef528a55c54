"""What a call accepts, returns and refuses."""

import inspect
import operator
import tracemalloc

import elemops
import ml_dtypes
import numpy as np
import pytest
from cases import sample
from libraries import assert_same

A = np.arange(-6, 6, dtype=np.int16)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: elemops.floor_divide(A, 32768), OverflowError, "32768.*int16"),
        (lambda: elemops.remainder(np.uint32([1]), -2), OverflowError, "-2.*uint32"),
        (lambda: elemops.add(A, np.uint64(1)), TypeError, "no common integer type"),
        (lambda: elemops.floor_divide(A, 1.5), TypeError, "integers, not on float64"),
        (lambda: elemops.invert(np.ma.array(A)), TypeError, "masked"),
        (lambda: elemops.invert(A.astype(">i2")), TypeError, ">i2"),
        (lambda: elemops.invert(A.astype(complex)), TypeError, "complex"),
        (lambda: elemops.invert(A.astype("M8[s]")), TypeError, "M8"),
        (lambda: elemops.invert(np.zeros(4, "i2,i1")["f0"]), ValueError, "stride"),
        (lambda: elemops.invert(A.view("u1")[1:-1].view("i2")), ValueError, "align"),
        (lambda: elemops.invert(np.zeros((1,) * 17, int)), ValueError, "rank 17"),
        (lambda: elemops.invert([1, 2]), TypeError, "list"),
        (lambda: elemops.invert({}), TypeError, "dict"),
        (lambda: elemops.invert(None), TypeError, "NoneType"),
        (lambda: elemops.add(A), TypeError, "missing"),
        (lambda: elemops.add(A, A, where=True), TypeError, "where"),
        (lambda: elemops.astype(A, complex), TypeError, "complex"),
        (lambda: elemops.add(A, A[:5]), ValueError, "broadcast"),
        (lambda: elemops.add(A, A, out=A[:5].copy()), ValueError, "broadcast|shape"),
        (lambda: elemops.jit(abs)(A, out=A[:5].copy()), ValueError, "does not fit"),
        (lambda: elemops.jit(lambda x: x.to(int))(A), AttributeError, "'to'.*astype"),
        (lambda: elemops.jit(operator.setitem)(A, 0, 1), TypeError, "immutable"),
        (lambda: elemops.add(A, A, out=A.astype("u2")), TypeError, "same_kind"),
        (lambda: elemops.add(A, A, out=3), TypeError, "takes arrays"),
        (lambda: elemops.add(A, A, A.copy(), out=A.copy()), TypeError, "both"),
        (
            lambda: elemops.add(A, A, out=np.broadcast_to(A, 12)),
            ValueError,
            "read-only",
        ),
        (lambda: elemops.divmod(A, A, out=A.copy()), ValueError, "2, not 1"),
        (lambda: elemops.divmod(A, A, out=(A.copy(),) * 2), ValueError, "overlap"),
    ],
)
def test_refusal(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_warm_call_checks_as_much_as_the_first():
    out = elemops.floor_divide(A, 2, out=np.empty_like(A))
    with pytest.raises(OverflowError, match=r"32768.*int16"):
        elemops.floor_divide(A, 32768, out=out)
    with pytest.raises(ValueError, match="broadcast"):
        elemops.floor_divide(A[:5], 2, out=out)
    assert_same(out, A // 2)


def test_a_list_that_holds_itself_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(RecursionError):
        elemops.stack(endless)


def test_comparisons_are_exact_without_a_common_type():
    for number in 3, 40000, -40000, 2**80, -3:
        assert_same(elemops.less(A, number), number > A)
        assert_same(elemops.greater_equal(number, A), number >= A)
    big = np.array([0, 5, 2**63, 2**64 - 1], np.uint64)[:, None]
    assert_same(elemops.equal(big, A), big == A)
    assert_same(elemops.less(A, big), big > A)


def test_out_casts_broadcasts_and_may_be_positional_or_partial():
    wide = np.zeros((2, 12), np.int64)
    assert elemops.multiply(A, 10000, wide) is wide
    assert_same(wide, np.multiply(A, 10000, np.zeros_like(wide)))

    rest = np.empty_like(A)
    quotient, returned = elemops.divmod(A, -5, out=(None, rest))
    assert returned is rest
    assert_same([quotient, rest], divmod(A, -5))


def test_out_may_overlap_an_input(mutable_library):
    a = mutable_library.put(np.array([[0, 1], [2, 3]]))
    elemops.add(a, a.T, out=a)
    assert_same(mutable_library.get(a), [[0, 3], [3, 6]])


def test_a_result_keeps_its_inputs_order(mutable_library):
    a = mutable_library.permute(mutable_library.put(sample((3, 4, 5), "i2")), (2, 0, 1))

    def strides(x):
        return tuple(x.strides if hasattr(x, "strides") else np.multiply(x.stride(), 2))

    assert strides(elemops.invert(a)) == strides(a)
    assert strides(elemops.astype(a, "uint16", order="C")) == (24, 8, 2)


def test_signatures_show_out():
    assert list(inspect.signature(elemops.floor_divide).parameters) == [
        "x1",
        "x2",
        "out",
    ]
    jitted = elemops.jit(lambda x, *rest, **options: x)
    assert str(inspect.signature(jitted)) == "(x, *rest, out=None, **options)"


def test_numpy_owns_its_results():
    result = elemops.invert(A)
    assert result.flags.owndata
    assert result.flags.writeable
    assert type(elemops.bitwise_count(-1)) is np.uint8
    assert elemops.bitwise_count(-1) == 1
    assert elemops.popcount(np.int8(-1)) == 8


def test_casts_that_numpy_leaves_open():
    assert_same(
        elemops.astype(np.float32([np.nan, np.inf]), "i4"), np.int32([0, 2**31 - 1])
    )
    assert_same(
        elemops.astype(A * 50, "u1", saturate=True),
        np.clip(A * 50, 0, 255).astype("u1"),
    )
    rounded = elemops.astype(np.int32([16842753]), ml_dtypes.bfloat16)
    assert rounded.dtype == ml_dtypes.bfloat16
    assert float(elemops.multiply(rounded, 0.5)[0]) == 16908288 / 2


def test_calls_leak_nothing():
    def work():
        for _ in range(2000):
            elemops.divmod(A, np.int16(3))
            elemops.stack([A, A])
            with pytest.raises(ValueError, match="broadcast"):
                elemops.add(A, A[:5])

    work()
    tracemalloc.start()
    work()
    grown, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert grown < 30_000


def test_each_call_allocates_for_its_own_layout(mutable_library):
    x = sample((6, 6), "int16")
    a = mutable_library.put(x)
    for select in lambda v: v, lambda v: v.T, lambda v: v[:3], lambda v: v[:, ::2]:
        result = mutable_library.get(elemops.invert(select(a)))
        assert_same(result, ~select(x))


def test_a_result_of_another_dtype_keeps_the_layout(mutable_library):
    x = sample((4, 6), "int32")
    a = mutable_library.put(x)
    for select in lambda v: v, lambda v: v.T, lambda v: v[:, ::2]:
        result = mutable_library.get(elemops.less(select(a)[:1], select(a)))
        expected = select(x)[:1] < select(x)
        assert_same(result, expected)
        assert result.strides == expected.strides


def test_a_large_result_is_an_ordinary_array_on_huge_pages():
    result = elemops.invert(np.zeros(1 << 25, np.uint8))
    assert result.ctypes.data % (2 << 20) == 0
    assert result.flags.owndata
    result.resize(1 << 26, refcheck=False)
    assert result[(1 << 25) - 1 : (1 << 25) + 1].tolist() == [255, 0]
    assert np._core.multiarray.get_handler_name() == "default_allocator"


def test_large_results_reuse_only_freed_memory():
    large = np.arange(10 << 20, dtype=np.int32)
    kept, dropped = elemops.add(large, 1), elemops.add(large, 2)
    address = dropped.ctypes.data
    view = kept[5:]
    del kept, dropped
    reused, fresh = elemops.add(large, 3), elemops.add(large, 4)
    assert reused.ctypes.data == address
    assert np.array_equal(view, large[5:] + 1)
    assert np.array_equal(reused, large + 3)

    fresh.resize(11 << 20, refcheck=False)
    assert np.array_equal(fresh[: large.size], large + 4)
    assert not fresh[large.size :].any()
