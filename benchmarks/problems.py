"""Times the GPU targets that are not among the headline cases.

python benchmarks/problems.py [popcount] [sizes]
"""

import sys
from collections.abc import Callable
from functools import partial

import elemops
import torch
from machine import GPU, Array, Call

LAUNCHES_PER_GRAPH = 50


def kernel_seconds(gpu: GPU, call: Call) -> float:
    """Replays a graph of launches, which leaves the host's time out."""
    call()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(LAUNCHES_PER_GRAPH):
            call()
    return gpu.time(graph.replay) / LAUNCHES_PER_GRAPH


def popcount(gpu: GPU) -> None:
    left, right = (
        gpu.random((5, 12, 1024, 1), "int32"),
        gpu.random((5, 12, 1, 1024), "int32"),
    )
    distance = elemops.jit(lambda a, b: elemops.popcount(a ^ b).astype("uint8"))
    expected: Array = sum(((left ^ right) >> bit & 1) for bit in range(32))
    assert gpu.equal(distance(left, right), expected.to(torch.uint8))
    ours = gpu.time(lambda: distance(left, right))
    a, b = (
        gpu.random((5, 12, 1024, 64), "float32"),
        gpu.random((5, 12, 64, 1024), "float32"),
    )
    matmul = gpu.time(lambda: a @ b)
    print(
        f"outer xor + popcount: {ours * 1e6:.1f} us, {matmul / ours:.1f} x"
        " faster than the matmul"
    )


def sizes(gpu: GPU) -> None:
    for name, dtype in (
        ("bitwise_xor", "int8"),
        ("bitwise_xor", "int32"),
        ("floor_divide", "int16"),
    ):
        cells = []
        for exponent in range(16, 25, 2):
            for count in 1 << exponent, (1 << exponent) + 4099:
                a, b, out = (gpu.random((count,), dtype) for _ in range(3))
                ours, theirs = (
                    kernel_seconds(gpu, partial(function, a, b, out=out)) * 1e6
                    for function in (getattr(elemops, name), getattr(torch, name))
                )
                cells.append(f"{count}: {ours:.2f} ({theirs:.2f})")
        print(f"{name} {dtype}, kernel us (PyTorch's):", ", ".join(cells))


if __name__ == "__main__":
    problems: list[Callable[[GPU], None]] = [popcount, sizes]
    for problem in problems:
        if problem.__name__ in sys.argv[1:] or not sys.argv[1:]:
            problem(GPU())
