"""Every function, over dtypes, scalars, views and out=, in every library."""

import elemops
import numpy as np
import pytest
from cases import BITS, FLOATS, INTEGERS, View, operands, sample, shapes, views
from hypothesis import given
from hypothesis import strategies as st
from libraries import NumPy, assert_same

ON_BITS = """bitwise_and bitwise_or bitwise_xor invert left_shift right_shift
    bitwise_count floor_divide remainder divmod fmod negative positive absolute
    minimum maximum"""
ON_ALL = """add subtract multiply equal not_equal less less_equal greater
    greater_equal logical_and logical_or logical_xor logical_not"""
UFUNCS = dict.fromkeys(ON_BITS.split(), BITS) | dict.fromkeys(
    ON_ALL.split(), BITS + FLOATS
)

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def realize(operand, library):
    """An operand for NumPy, and the same one for `library`."""
    if not isinstance(operand, View):
        return operand, operand
    base = operand.make_base()
    ours = operand.select(base, NumPy(), library)
    if not library.mutable:  # Has no views.
        return ours, library.put(ours)
    return ours, operand.select(library.put(base), library, library)


def as_tuple(results):
    return results if isinstance(results, tuple) else (results,)


def call_numpy(name, arguments):
    """NumPy's results, or the exception that ElemOps should raise."""
    try:
        results = as_tuple(getattr(np, name)(*arguments))
    except (TypeError, OverflowError) as error:
        return OverflowError if isinstance(error, OverflowError) else TypeError
    from_integers = all(np.asarray(x).dtype.kind != "f" for x in arguments)
    return TypeError if from_integers and results[0].dtype.kind == "f" else results


@pytest.mark.parametrize("name", UFUNCS)
@given(data=st.data())
def test_ufunc(library, name, data):
    shape, drawn = data.draw(operands(getattr(np, name).nin, UFUNCS[name]))
    ours, theirs = zip(*[realize(x, library) for x in drawn], strict=True)
    function, expected = getattr(elemops, name), call_numpy(name, ours)
    if expected is OverflowError and name.startswith(("equal", "not_", "less", "gr")):
        return  # NumPy cannot compare a Boolean with an integer beyond int64.
    if not isinstance(expected, tuple):
        with pytest.raises(expected):
            function(*theirs)
        return

    if not (data.draw(st.booleans(), label="out") and library.mutable):
        for result, wanted in zip(as_tuple(function(*theirs)), expected, strict=True):
            assert_same(library.get(result), wanted)
        return

    outs = [data.draw(views(wanted.dtype.name, shape)) for wanted in expected]
    bases = [library.put(out.make_base()) for out in outs]
    given_out = tuple(
        out.select(base, library, library)
        for out, base in zip(outs, bases, strict=True)
    )
    returned = as_tuple(function(*theirs, out=given_out))
    assert [id(array) for array in returned] == [id(array) for array in given_out]
    for out, base, wanted in zip(outs, bases, expected, strict=True):
        wanted_base = out.make_base()
        out.select(wanted_base, NumPy(), library)[...] = wanted
        assert_same(library.get(base), wanted_base)


@pytest.mark.parametrize("target", BITS + FLOATS)
@given(data=st.data())
def test_astype(library, target, data):
    # NumPy leaves a float outside the integer's range undefined.
    sources = BITS if target.startswith("u") else BITS + FLOATS
    view = data.draw(views(data.draw(st.sampled_from(sources)), data.draw(shapes)))
    ours, theirs = realize(view, library)
    assert_same(library.get(elemops.astype(theirs, target)), ours.astype(target))


@given(data=st.data())
def test_where(library, data):
    shape, drawn = data.draw(operands(1, INTEGERS))
    ours, theirs = realize(drawn[0], library)
    mask = sample(shape[-1:], "bool")
    result = elemops.where(library.put(mask), theirs, 7)
    assert_same(library.get(result), np.where(mask, ours, 7))


def rotate_left(a, count, bits):
    a, count = a % 2**bits, count % bits
    return a << count | a >> (bits - count)


# The functions that NumPy lacks, on Python's integers.
EXACT = {
    "truncdiv": lambda a, b, n: b and abs(a) // abs(b) * (1 if a * b > 0 else -1),
    "ceildiv": lambda a, b, n: b and -(-a // b),
    "mulhi": lambda a, b, n: a * b >> n,
    "rotl": rotate_left,
    "rotr": lambda a, b, n: rotate_left(a, -b, n),
    "popcount": lambda a, n: (a % 2**n).bit_count(),
    "clz": lambda a, n: n - (a % 2**n).bit_length(),
    "ctz": lambda a, n: (a & -a).bit_length() - 1 if a else n,
}


@pytest.mark.parametrize("name", EXACT)
@given(dtype=st.sampled_from(INTEGERS))
def test_exact(library, name, dtype):
    exact, bits = EXACT[name], np.iinfo(dtype).bits
    arrays = [
        sample(131, dtype, seed) for seed in range(exact.__code__.co_argcount - 1)
    ]
    rows = zip(*[array.tolist() for array in arrays], strict=True)
    wanted = np.array([exact(*row, bits) % 2**bits for row in rows], np.uint64)
    result = getattr(elemops, name)(*map(library.put, arrays))
    assert_same(library.get(result), wanted.astype(dtype))


@pytest.mark.parametrize("dtype", ["uint16", "uint32", "uint64"])
def test_unsigned_types_that_pytorch_lacks_ops_for(library, dtype):
    def mix(a, b):
        return (a ^ b) >> 3, a // b, a << 2

    a, b = sample(1000, dtype, 1), sample(1000, dtype, 2)
    results = elemops.jit(mix)(library.put(a), library.put(b))
    for result, wanted in zip(results, mix(a, b), strict=True):
        assert_same(library.get(result), wanted)
