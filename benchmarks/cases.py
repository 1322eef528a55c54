"""The programs and layouts that are timed. Every result is written in C order."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import floordiv, invert, mod, xor
from typing import Any

import numpy as np
from machine import Array, Machine, cast, permute, reverse

View = Callable[[Array], Array]


def whole(array: Array) -> Array:
    return array


def transposed(array: Array) -> Array:
    return array.T


def at(*index: Any) -> View:
    return lambda array: array[index]


def axes(*order: int) -> View:
    return lambda array: permute(array, *order)


def to(dtype: str) -> View:
    return partial(cast, dtype=dtype)


@dataclass
class Input:
    dtype: str
    shape: tuple[int, ...]
    view: View = whole
    bits: int = 64
    # Given values, instead of random ones.
    values: int | range | None = None

    def make(self, machine: Machine) -> Array:
        if self.values is None:
            return machine.random(self.shape, self.dtype, self.bits)
        if isinstance(self.values, int):
            return machine.scalar(self.values, self.dtype)
        array = machine.empty(self.shape, self.dtype)
        for index, value in enumerate(self.values):
            array[index] = value
        return array


def scalar(value: int, dtype: str) -> Input:
    return Input(dtype, (), values=value)


@dataclass
class Case:
    name: str
    op: Callable[..., Any]
    inputs: list[Input]

    def function(self, *arrays: Array) -> Any:
        """The whole program, views included, for any array library."""
        pairs = zip(self.inputs, arrays, strict=True)
        return self.op(*(given.view(array) for given, array in pairs))

    @property
    def kind(self) -> str:
        return self.name.split()[0]

    @property
    def only_writes(self) -> bool:
        """Whether it is an outer product, whose inputs are tiny."""
        return self.kind in ("xor-outer", "outer-odd")

    def bytes_read(self, machine: Machine) -> int:
        views = (
            given.view(np.empty(given.shape, given.dtype)) for given in self.inputs
        )
        return sum(map(machine.touched_bytes, views))


def quotient_and_remainder(a: Array, b: Array) -> tuple[Array, Array]:
    return a // b, a % b


def unpack_nibbles(words: Array, shifts: Array) -> Array:
    return cast(words >> shifts & 15, "int8")


def murmur_bucket(key: Array, buckets: Array) -> Array:
    """Murmur3's finaliser on int32, where a logical shift needs a mask."""
    for shift, factor in (16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, None):
        key = key ^ (key >> shift & (1 << 32 - shift) - 1)
        if factor:
            key = key * (factor - (1 << 32))
    return key % buckets


def unravel(
    index: Array, depth: Array, height: Array, width: Array
) -> tuple[Array, ...]:
    plane = height * width
    return (
        index // (depth * plane),
        index // plane % depth,
        index // width % height,
        index % width,
    )


def civil_date(nanoseconds: Array) -> tuple[Array, ...]:
    """Year, month and day, by way of 400-year eras whose years start in March."""
    days = nanoseconds // (86_400 * 10**9) + 719_468
    era, in_era = days // 146_097, days % 146_097
    leap_days = in_era // 1460 - in_era // 36_524 + in_era // 146_096
    year = (in_era - leap_days) // 365
    in_year = in_era - (365 * year + year // 4 - year // 100)
    month = (5 * in_year + 2) // 153
    day = in_year - (153 * month + 2) // 5 + 1
    return (
        cast(year + 400 * era + month // 10, "int16"),
        cast((month + 2) % 12 + 1, "int8"),
        cast(day, "int8"),
    )


def headline(machine: Machine) -> Iterator[Case]:
    """The 33 cases behind the headline figures."""
    n, side, images = (
        (1 << 28, 8192, 32) if machine.name == "cuda" else (1 << 25, 4096, 4)
    )
    for width in 1, 2, 4, 8:
        t, shape = f"int{8 * width}", (n // max(width // 2, 1),)
        pair = [Input(t, shape), Input(t, shape, bits=5 * width)]
        if width in (1, 4):
            yield Case(f"xor {t}", xor, pair)
        yield Case(f"floordiv {t}", floordiv, pair)
        if width != 4:
            yield Case(f"remainder {t}", mod, pair)
        yield Case(f"floordiv-scalar {t}", floordiv, [pair[0], scalar(-7, t)])
        if width != 2:
            batch = (5 if machine.name == "cuda" else 1) * (4 if width == 1 else 1)
            column, row = Input(t, (batch, 12, 1024, 1)), Input(t, (batch, 12, 1, 1024))
            yield Case(f"xor-outer {t}", xor, [column, row])

    s, wide = np.s_, 2 * side
    yield Case("not bool", invert, [Input("bool", (n,))])
    yield Case(
        "not-rows int8", invert, [Input("int8", (wide, wide + 5), at(s[:], s[3:-2]))]
    )
    yield Case("not-step2 int16", invert, [Input("int16", (n,), at(s[::2]))])
    shifted = [Input("int8", (n + 4,), at(part)) for part in (s[1:-3], s[3:-1])]
    yield Case("xor-misaligned int8", xor, shifted)
    for t, shape2 in ("int8", (wide, wide)), ("int32", (side, side)):
        yield Case(
            f"xor-transposed {t}", xor, [Input(t, shape2), Input(t, shape2, transposed)]
        )
    divisors = Input("int16", (side,), bits=10)
    yield Case("remainder-row int16", mod, [Input("int16", (wide, side)), divisors])
    for t, target, count in (
        ("int32", "float32", n // 2),
        ("int8", "int32", n // 2),
        ("int16", "int8", n),
    ):
        yield Case(f"cast {t}>{target}", to(target), [Input(t, (count,))])
    matrix = Input("int32", (side, side), transposed)
    yield Case("cast-transposed int32>float32", to("float32"), [matrix])
    pixels = Input("uint8", (images, 1080, 1920, 3), axes(0, 3, 1, 2))
    yield Case("cast-hwc-chw uint8>float16", to("float16"), [pixels])
    pair = [Input("int32", (n // 4,), bits=bits) for bits in (32, 20)]
    yield Case("divmod int32", quotient_and_remainder, pair)
    shifts = Input("int32", (8,), values=range(0, 32, 4))
    yield Case(
        "int4-unpack", unpack_nibbles, [Input("int32", (side, side // 2, 1)), shifts]
    )
    keys = Input("int32", (n // 2,))
    yield Case("hash-bucket int32", murmur_bucket, [keys, scalar(1_000_003, "int32")])
    extents = [scalar(extent, "int64") for extent in (37, 1021, 333)]
    yield Case("unravel int64", unravel, [Input("int64", (n // 8,), bits=40), *extents])
    yield Case("civil-date int64", civil_date, [Input("int64", (n // 4,))])


def layouts(machine: Machine) -> Iterator[Case]:
    """Awkward shapes of each kind of layout, in a narrow and a wide type."""
    s = np.s_
    for t, width in ("int8", 1), ("int32", 4):
        n = (1 << (28 if machine.name == "cuda" else 26)) // width
        odd = round(n**0.5) | 1

        def one(name: str, shape: tuple[int, ...], view: View, t: str = t) -> Case:
            return Case(f"{name} {t}", invert, [Input(t, shape, view)])

        def two(
            name: str, shape: tuple[int, ...], other: tuple[int, ...], t: str = t
        ) -> Case:
            return Case(f"{name} {t}", xor, [Input(t, shape), Input(t, other)])

        for length in 3, 13, 101, 1001:
            rows = n // length
            yield one(f"rows-{length}", (rows, length + 2), at(s[:], s[1:-1]))
            yield two(f"row-broadcast-{length}", (rows, length), (length,))
            yield two(f"column-broadcast-{length}", (rows, length), (rows, 1))
        yield two("outer-odd", (odd, 1), (1, odd + 2))
        for step in 3, 4:
            yield one(f"step-{step}", (n,), at(s[1::step]))
        yield one("reversed", (n + 1,), reverse)
        yield one("transposed-odd", (odd, odd + 2), transposed)
        for length in 2, 3, 4, 13, 64:
            yield one(
                f"interleave-{length}", (length, n // length // 64 * 64), transposed
            )
            yield one(
                f"deinterleave-{length}", (n // length // 64 * 64, length), transposed
            )
        yield one("hwc-chw-odd", (n // 3 // 299**2, 299, 299, 3), axes(0, 3, 1, 2))
        yield one("chw-hwc-odd", (n // 3 // 299**2, 3, 299, 299), axes(0, 2, 3, 1))
        yield one("rotate-image", (odd // 3, odd, 3), axes(1, 0, 2))
        many = n // (9 * 11 * 5 * 183)
        yield one("reverse-axes", (183, many, 9, 11, 5), axes(4, 3, 2, 1, 0))
        yield one("swap-outer-axes", (397, n // (397 * 11), 11), axes(1, 0, 2))
        yield one("small-transposes", (n // 100**2, 100, 100), axes(0, 2, 1))


SUITES = {"headline": headline, "layouts": layouts}
