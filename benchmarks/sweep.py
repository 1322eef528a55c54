"""Times seeded random cases against the floor, and against PyTorch or NumPy."""

import argparse
import math
import operator
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Any

import elemops
import numpy as np
from cases import Input, View
from machine import Array, Machine, get_machine, is_tensor, permute

# ElemOps' function, the peer's, and how many bits the last operand has.
OPS: dict[str, tuple[Callable[..., Array], Callable[..., Array], int]] = {
    "xor": (elemops.bitwise_xor, operator.xor, 64),
    "and": (elemops.bitwise_and, operator.and_, 64),
    "add": (elemops.add, operator.add, 64),
    "multiply": (elemops.multiply, operator.mul, 64),
    "less": (elemops.less, operator.lt, 64),
    "floordiv": (elemops.floor_divide, operator.floordiv, 20),
    "remainder": (elemops.remainder, operator.mod, 20),
    "shift": (elemops.right_shift, operator.rshift, 64),
    "not": (elemops.invert, operator.invert, 64),
}
TYPES = ["int8", "uint8", "int16", "int32", "int64"]
LAYOUTS = ["dense", "dense", "permuted", "sliced", "stepped", "broadcast", "offset"]
# Below this, the time is the call's and not the kernel's.
MIN_JUDGED_ELEMENTS = 1 << 16


@dataclass
class Result:
    description: str
    elements: int
    moved: int
    over_floor: float
    over_peer: float


def next_prime(number: int) -> int:
    while any(number % factor == 0 for factor in range(2, math.isqrt(number) + 1)):
        number += 1
    return number


def random_shape(rng: random.Random, exponent: float) -> tuple[int, ...]:
    """Mostly odd or prime extents, whose product is near 2 ** exponent."""
    weights = [rng.expovariate(1) for _ in range(rng.randint(1, 6))]
    shape, left = [], 2**exponent
    while weights:
        extent = max(round(left ** (weights[-1] / sum(weights))), 1)
        weights.pop()
        kind = rng.random() if extent > 4 else 1
        shape.append(next_prime(extent) if kind < 0.35 else extent | (kind < 0.7))
        left = max(left / shape[-1], 1)
    rng.shuffle(shape)
    return tuple(shape)


def lay_out(
    rng: random.Random, layout: str, shape: tuple[int, ...]
) -> tuple[tuple[int, ...], View]:
    """The shape of a dense array, and the view of it that broadcasts to `shape`."""
    base, index = list(shape), [slice(None)] * len(shape)
    axis = rng.randrange(len(shape))
    if layout == "permuted":
        order = rng.sample(range(len(shape)), len(shape))
        inverse = [order.index(i) for i in range(len(shape))]
        return tuple(shape[i] for i in order), lambda x: permute(x, *inverse)
    if layout == "offset":
        return (math.prod(shape) + 1,), lambda x: x[1:].reshape(shape)
    if layout == "broadcast":
        base = [
            1 if i == axis or rng.random() < 0.3 else n for i, n in enumerate(shape)
        ]
    elif layout == "sliced":
        base[axis], index[axis] = shape[axis] + 3, slice(1, -2)
    elif layout == "stepped":
        step = rng.randint(2, 4)
        base[axis], index[axis] = shape[axis] * step, slice(None, None, step)
    elif layout == "reversed":
        index[axis] = slice(None, None, -1)
    return tuple(base), lambda x: x[tuple(index)]


def convert(array: Array, dtype: Any) -> Array:
    return array.to(dtype) if is_tensor(array) else array.astype(dtype)


def measure(
    machine: Machine, seed: int, exponents: tuple[int, int], copy: float
) -> Result:
    rng = random.Random(seed)
    name, dtype = rng.choice([*OPS, "cast"]), rng.choice(TYPES)
    shape = random_shape(rng, rng.uniform(*exponents))
    choices = LAYOUTS + ["reversed"] * (machine.name == "cpu")
    layouts = rng.choices(choices, k=1 if name in ("not", "cast") else 2)
    if layouts[0] == "broadcast":
        layouts[0] = "dense"

    ours, theirs, bits = OPS.get(name, (elemops.astype, convert, 64))
    inputs = [Input(dtype, *lay_out(rng, layout, shape)) for layout in layouts]
    inputs[-1].bits = bits
    arguments = [given.view(given.make(machine)) for given in inputs]
    if name == "shift":
        arguments[1] = 3
        inputs.pop()
    elif name in ("floordiv", "remainder") and rng.random() < 0.3:
        arguments[1] = rng.randint(2, 127)
        inputs.pop()
    elif name == "cast":
        target = rng.choice([t for t in [*TYPES, "float32"] if t != dtype])
        name, arguments = (
            f"cast>{target}",
            [*arguments, machine.empty((), target).dtype],
        )

    views = [given.view(np.empty(given.shape, dtype)) for given in inputs]
    strides = [
        [
            s // view.itemsize if n > 1 else 0
            for s, n in zip(view.strides, view.shape, strict=True)
        ]
        for view in views
    ]
    description = (
        f"seed {seed}: {name} {dtype} {shape} {layouts[: len(inputs)]} {strides}"
    )
    expected = theirs(*arguments)
    if not machine.equal(ours(*arguments), expected):
        sys.exit(f"wrong result for {description}")
    moved = expected.nbytes + sum(map(machine.touched_bytes, views))
    del expected
    time, peer_time = machine.time_both(
        lambda: ours(*arguments), lambda: theirs(*arguments)
    )
    return Result(
        description, math.prod(shape), moved, time * copy / moved, time / peer_time
    )


def summarize(
    title: str, results: list[Result], key: Callable[[Result], float]
) -> None:
    if not results:
        return
    ratios = [key(result) for result in results]
    print(
        f"\n{title}: {len(ratios)} cases, geomean {geometric_mean(ratios):.2f},"
        f" {sum(ratio > 1.1 for ratio in ratios)} above 1.1"
    )
    for result in sorted(results, key=key, reverse=True)[:10]:
        print(f"  {key(result):5.2f}  {result.description}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", choices=["cuda", "cpu"])
    parser.add_argument("--seed", type=int, default=0, help="of the first case")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument(
        "--exponents",
        type=int,
        nargs=2,
        default=(10, 28),
        metavar=("MIN", "MAX"),
        help="the range of the element count, as powers of two",
    )
    options = parser.parse_args()

    machine = get_machine(options.device)
    copy, _ = machine.measure_bandwidth()
    results = []
    for number in range(options.count):
        results.append(measure(machine, options.seed + number, options.exponents, copy))
        print(f"\r{number + 1}/{options.count}", end="", file=sys.stderr)

    print(
        f"\n{machine.describe()}, copy {copy / 1e9:.0f} GB/s;"
        " each side allocates its result"
    )
    large = [r for r in results if r.elements >= MIN_JUDGED_ELEMENTS]
    small = [r for r in results if r.elements < MIN_JUDGED_ELEMENTS]
    summarize("Time over the peer's, from 2^16 elements", large, lambda r: r.over_peer)
    summarize("Time over the peer's, below that", small, lambda r: r.over_peer)
    beyond_cache = [r for r in results if r.moved >= machine.uncached_bytes]
    summarize(
        "Time over the floor, beyond the caches", beyond_cache, lambda r: r.over_floor
    )


if __name__ == "__main__":
    main()
