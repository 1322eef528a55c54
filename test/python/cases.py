"""Hypothesis strategies for operands, and the same operands in each library."""

from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
BITS = [*INTEGERS, "bool"]
FLOATS = ["float16", "float32", "float64"]


def sample(shape, dtype, seed=0):
    """Values from the whole range, mixed with small ones and the limits."""
    rng, dtype = np.random.default_rng(seed), np.dtype(dtype)
    if dtype.kind in "bf":
        return np.asarray(rng.integers(-2, 2, shape) * rng.random(shape) * 60).astype(
            dtype
        )
    info = np.iinfo(dtype)
    kinds = [
        rng.integers(info.min, info.max, shape, dtype, endpoint=True),
        rng.integers(-3, info.bits + 2, shape).astype(dtype),
        rng.choice(np.array([info.min, info.max, 0, 1], dtype), shape),
    ]
    return np.asarray(np.choose(rng.integers(0, 3, shape), kinds))


class View(NamedTuple):
    """Stepped, reversed, offset and permuted elements of a larger array."""

    dtype: str
    shape: tuple[int, ...]
    order: list[int]
    steps: list[int]
    margin: int
    seed: int

    def make_base(self):
        extents = [self.shape[axis] for axis in self.order]
        padded = [
            n * abs(step) + self.margin
            for n, step in zip(extents, self.steps, strict=True)
        ]
        return sample(tuple(padded), self.dtype, self.seed)

    def select(self, base, library, as_in):
        """This view of an array of `library`, as far as `as_in` can express it."""
        steps = self.steps if as_in.negative_strides else map(abs, self.steps)
        inner = base[(*[slice(self.margin, None)] * len(self.shape), ...)]
        stepped = inner[(*[slice(None, None, step) for step in steps], ...)]
        return library.permute(stepped, tuple(np.argsort(self.order).tolist()))


@st.composite
def views(draw, dtype, shape):
    rank = len(shape)
    steps = st.lists(
        st.sampled_from([1, 1, 1, 2, -1, -3]), min_size=rank, max_size=rank
    )
    return View(
        dtype,
        tuple(shape),
        draw(st.permutations(range(rank))),
        draw(steps),
        draw(st.integers(0, 3)),
        draw(st.integers(0, 1000)),
    )


shapes = st.sampled_from(
    [(131,), (5, 67), (35, 34), (3, 4, 18), (2, 1, 3, 7), (1,), (), (0,), (3, 0)]
)


@st.composite
def broadcastable(draw, shape):
    kept = shape[draw(st.integers(0, len(shape))) :]
    return tuple(1 if draw(st.booleans()) else extent for extent in kept)


numbers = st.one_of(
    st.integers(-9, 70),
    st.booleans(),
    st.sampled_from([127, 128, -129, 255, 2**15, 2**31, -(2**63), 2**63, 2**64]),
)


@st.composite
def operands(draw, count, dtypes):
    """A shape, and views and scalars that broadcast to it."""
    shape, dtype = draw(shapes), draw(st.sampled_from(dtypes))
    others = st.one_of(
        views(dtype, shape),
        st.tuples(st.sampled_from(dtypes), broadcastable(shape)).flatmap(
            lambda drawn: views(*drawn)
        ),
        numbers,
        st.sampled_from(dtypes).map(lambda name: sample((), name)[()]),
    )
    drawn = [draw(views(dtype, shape))] + [draw(others) for _ in range(count - 1)]
    return shape, draw(st.permutations(drawn))
