"""Times warm calls and first calls from Python: latency.py cpu|cuda

On a GPU the arrays are PyTorch's. The bare launch is a C loop that launches an
empty kernel with three pointers and a size, and needs nvcc.
"""

import argparse
import ctypes
import functools
import itertools
import multiprocessing
import os
import statistics
import subprocess
import tempfile
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import elemops
import numpy as np

CALLS, BATCHES = 2000, 31

BARE_LAUNCH = """
__global__ void empty(int *, int *, int *, long) {}
extern "C" int launch(int count) {
  for (int i = 0; i < count; ++i)
    empty<<<1, 256>>>(nullptr, nullptr, nullptr, 1024);
  return cudaGetLastError();
}
"""


class Device:
    def __init__(self, name: str) -> None:
        self.is_gpu = name == "cuda"
        self.peer: Any = __import__("torch") if self.is_gpu else np

    def ones(self, size: int, dtype: str) -> Any:
        array = np.ones(size, dtype)
        return self.peer.from_numpy(array).cuda() if self.is_gpu else array

    def synchronize(self) -> None:
        if self.is_gpu:
            self.peer.cuda.synchronize()

    def time(self, work: Callable[[], object]) -> float:
        self.synchronize()
        start = time.perf_counter()
        work()
        self.synchronize()
        return time.perf_counter() - start


def build_bare_launch(folder: Path) -> Callable[[], object]:
    source, library = folder / "bare.cu", folder / "bare.so"
    source.write_text(BARE_LAUNCH)
    flags = ["-O2", "-arch=native", "-shared", "-Xcompiler=-fPIC"]
    subprocess.run(["nvcc", *flags, source, "-o", library], check=True)
    launch = ctypes.CDLL(str(library)).launch
    if error := launch(1):
        raise RuntimeError(f"the bare launch failed with CUDA error {error}")
    return functools.partial(launch, CALLS)


def report_warm_calls(device: Device, folder: Path) -> None:
    size, peer = 1024 if device.is_gpu else 16, device.peer.__name__
    names = {name: device.ones(size, "int32") for name in "abc"}
    # A real program passes arrays at new addresses all the time.
    many = itertools.cycle([device.ones(size, "int32") for _ in range(500)])
    names |= {"elemops": elemops, peer: device.peer, "many": many}
    statements = [
        f"{module}.{call}"
        for call in (
            "bitwise_xor(a, b, out=c)",
            "bitwise_xor(next(many), b, out=c)",
            "floor_divide(a, 7, out=c)",
            "bitwise_xor(next(many), b)",
            "less(next(many), b)",
        )
        for module in ("elemops", peer)
    ]
    # This reads the arguments and finds their program, but stops before the runtime.
    statements.append("elemops.bitwise_xor.mlir(a, b, out=c)")
    batches: dict[str, Callable[[], object]] = {
        text: functools.partial(timeit.Timer(text, globals=names).timeit, CALLS)
        for text in statements
    }
    if device.is_gpu:
        batches["bare launch"] = build_bare_launch(folder)

    # The batches take turns, so that a busy moment slows all alike.
    rounds = [[device.time(work) for work in batches.values()] for _ in range(BATCHES)]
    micros = dict(zip(batches, np.median(rounds, axis=0) / CALLS * 1e6, strict=True))
    print(f"Warm call, {size} int32 elements")
    for name, value in micros.items():
        print(f"  {name:44}{value:8.3f} us")
    for label, index in ("the same arrays", 0), ("new arrays", 2):
        ours, theirs = micros[statements[index]], micros[statements[index + 1]]
        if device.is_gpu:
            verdict = f"a bare launch {ours - micros['bare launch']:+.2f} us"
        else:
            verdict = f"{ours / theirs:.2f} x NumPy"
        print(f"  with out=, on {label}: {verdict}")


def time_first_calls(name: str) -> list[tuple[float, float, float, int]]:
    """For each kernel, the milliseconds of its first call, of compiling or loading
    within that, and of a call at a new size; and the kernels that this compiled."""
    device, rows = Device(name), []
    # A context's first kernel, whoever's it is, makes the driver finish setting up.
    device.time(lambda: ~device.ones(1, "int8"))
    for dtype in "int8", "int16", "int32", "int64":
        first, second = device.ones(4096, dtype), device.ones(6144, dtype)
        for op in elemops.bitwise_xor, elemops.floor_divide, elemops.right_shift:
            before = elemops.statistics()
            cold = device.time(functools.partial(op, first, first))
            after = elemops.statistics()
            resized = device.time(functools.partial(op, second, second))
            extra = elemops.statistics().kernels_compiled - after.kernels_compiled
            compiling = after.compile_seconds - before.compile_seconds
            rows.append((cold * 1e3, compiling * 1e3, resized * 1e3, extra))
    return rows


def report_first_calls(name: str) -> None:
    print("First call, median of 12 kernels")
    for label in "new kernel", "from the disk cache":
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            rows = process.submit(time_first_calls, name).result()
        cold, compiling, resized, extra = zip(*rows, strict=True)
        print(
            f"  {label:44}{statistics.median(cold):8.3f} ms; the process's first "
            f"{cold[0]:.1f}, of which compiling and loading {compiling[0]:.1f}"
        )
    print(
        f"  {'new size':44}{statistics.median(resized):8.3f} ms; {sum(extra)} compiled"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", choices=["cpu", "cuda"])
    name = parser.parse_args().device
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ELEMOPS_CACHE_DIR"] = f"{folder}/kernels"
        os.environ["CUDA_CACHE_DISABLE"] = "1"  # The driver's own.
        report_first_calls(name)
        report_warm_calls(Device(name), Path(folder))


if __name__ == "__main__":
    main()
