"""The values that tests run on: all of a small type's, and a wide type's boundaries."""

import math
import random

import numpy as np
from oracle import FLOATS, INTEGERS, Float

# Longer than any vector body with its unrolling, and a multiple of none.
BODY_AND_TAIL = 16 * 1024 + 1061


def exact(values):
    return np.array(values, object)


def with_tail(array):
    """Repeats `array` to fill vector bodies, and to leave a tail."""
    return np.resize(array, max(BODY_AND_TAIL, (len(array) + 36) | 1))


def near(centres):
    return {sign * c + d for c in centres for sign in (1, -1) for d in (-1, 0, 1)}


def in_range(t, values):
    return sorted(x for x in values if t.min <= x <= t.max)


def random_integers(t, count, seed=0):
    """Of every magnitude, so that quotients are too."""
    rng = random.Random(seed)
    return [rng.randint(t.min, t.max) >> rng.randrange(t.bits) for _ in range(count)]


def float_boundaries(t):
    tiniest = math.ldexp(1, 2 - t.max_exponent - t.precision)
    least_normal = math.ldexp(1, 1 - t.max_exponent)
    unit = 2.0 ** (1 - t.precision)
    magnitudes = [0.0, tiniest, least_normal, unit / 2, 0.1, 0.5, 1 - unit / 2, 1.0]
    magnitudes += [1 + unit, 1.5, 2.5, 3.0, 1000.3, t.max, math.inf]
    return [math.nan] + [t.round(sign * x) for x in magnitudes for sign in (1, -1)]


def boundaries(t):
    if isinstance(t, Float):
        return float_boundaries(t)
    if t.bits <= 8:
        return list(range(t.min, t.max + 1))
    powers = [1 << k for k in (7, 8, 15, 16, 21, 24, 31, 32, 53, 63, 64, 127)]
    return in_range(t, near([0, 3, 7, t.bits, t.max // 3, t.max, *powers]))


def operand_pairs(t):
    """Each boundary with each other, and dividends beside multiples of divisors."""
    pairs = [(a, b) for a in boundaries(t) for b in boundaries(t)]
    if t in INTEGERS and t.bits > 8:
        seeded = random_integers(t, 400, 1), random_integers(t, 400, 2)
        for a, b in zip(*seeded, strict=True):
            multiple = b and a // b * b
            pairs += [(t.wrap(multiple + step), b) for step in (-1, 0, 1)] + [(a, b)]
    return list(zip(*pairs, strict=True))


def cast_sources(t):
    """Values beside every type's limits, and beside every float's rounding ties."""
    limits = {u.max for u in INTEGERS} | {u.max + 1 for u in INTEGERS}
    if not isinstance(t, Float):
        ties = [
            ((1 << u.precision) + odd) << shift
            for u in FLOATS
            for odd in (1, 3, (1 << u.precision) - 1)
            for shift in (0, 4, 6, 16, 22, 38, 54, 73, 102, 118)
        ]
        values = near([*limits, *ties]) | {*boundaries(t), *random_integers(t, 200)}
        return in_range(t, values)

    unit = 2.0 ** (1 - t.precision)
    centres = [float(x) for x in sorted(limits)] + [1.0]
    for u in FLOATS[:-1]:
        half_unit = 2.0**-u.precision
        centres += [1 + half_unit, 1 + 3 * half_unit, u.max]
        centres.append(math.ldexp(2 - half_unit, u.max_exponent))
        centres += [math.ldexp(k, 1 - u.max_exponent - u.precision) for k in (1, 2, 3)]
    scales = [sign * s for s in (1 - unit / 2, 1, 1 + unit) for sign in (1, -1)]
    return float_boundaries(t) + [t.round(x * s) for x in centres for s in scales]
