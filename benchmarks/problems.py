"""Times the GPU targets that are not among the headline cases.

python benchmarks/problems.py [popcount] [sizes]
"""

import sys
from collections.abc import Callable
from functools import partial

import elemops
import torch
from machine import GPU, Array, Call
from peers import launch_cub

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
    names = {"xor": "bitwise_xor", "floordiv": "floor_divide"}
    for op, dtype in ("xor", "int8"), ("xor", "int32"), ("floordiv", "int16"):
        print(f"{op} {dtype}: elements, and kernel us of ElemOps, PyTorch and CUB")
        for count in (
            2**power + odd for power in (16, 18, 20, 22, 24) for odd in (0, 4099)
        ):
            a, b, out = (gpu.random((count,), dtype) for _ in range(3))
            calls = (
                partial(getattr(elemops, names[op]), a, b, out=out),
                partial(getattr(torch, names[op]), a, b, out=out),
                partial(launch_cub, f"{op} {dtype}", a, b, out),
            )
            print(
                f"{count:10}", *(f"{kernel_seconds(gpu, c) * 1e6:6.2f}" for c in calls)
            )


if __name__ == "__main__":
    problems: list[Callable[[GPU], None]] = [popcount, sizes]
    for problem in problems:
        if problem.__name__ in sys.argv[1:] or not sys.argv[1:]:
            problem(GPU())
