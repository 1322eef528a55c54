"""Arrays, clocks and the memory floor, on a GPU (PyTorch) or a CPU (NumPy)."""

import math
import os
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

Array = Any
Call = Callable[[], object]
Wait = Callable[[Any], object] | None

BATCHES = 5
BATCH_SECONDS = 0.02
MAX_CALLS_PER_BATCH = 200


class Machine:
    """The CPU, with NumPy's arrays."""

    name = "cpu"
    # Memory is fetched in blocks of this size, gaps included.
    sector_bytes = 64
    # Several times the last-level cache.
    bandwidth_bytes = 1 << 28
    # From this much traffic on, the floor applies.
    uncached_bytes = 32 << 20
    # A virtual machine's idle cores may share a real one until they have been busy.
    warm_up_seconds = 0.5

    def __init__(self) -> None:
        self.rng = np.random.default_rng(0)

    def describe(self) -> str:
        with open("/proc/cpuinfo") as lines:
            names = [line.split(":")[1] for line in lines if "model name" in line]
        return f"{names[0].strip()}, {len(names)} cores"

    def empty(self, shape: Sequence[int], dtype: str) -> Array:
        return np.empty(shape, dtype)

    def integers(self, shape: Sequence[int], dtype: str, low: int, high: int) -> Array:
        return self.rng.integers(low, high, shape, np.dtype(dtype))

    def scalar(self, value: int, dtype: str) -> Array:
        return np.array(value, dtype)

    def adopt(self, array: Array) -> Array:
        return np.asarray(array)

    def equal(self, left: Array, right: Array) -> bool:
        return left.dtype == right.dtype and np.array_equal(left, right)

    def synchronize(self) -> None:
        pass

    def random(self, shape: Sequence[int], dtype: str, bits: int = 64) -> Array:
        """Values of up to `bits` bits, none of them 0 or -1, on which peers trap."""
        if dtype == "bool":
            return self.integers(shape, "int8", 0, 2) > 0
        if np.dtype(dtype).kind == "f":
            return cast(self.integers(shape, "int32", -9999, 9999), dtype)
        limits = np.iinfo(dtype)
        low, high = max(limits.min, -(1 << bits)), min(limits.max, 1 << bits)
        values = self.integers(shape, dtype, low, high)
        values[(values == 0) | (values + 1 == 0)] = 3
        return values

    def _batches(self, call: Call, wait: Wait = None) -> Iterator[float]:
        """Seconds per call, in each of several batches of back-to-back calls."""

        def batch(count: int) -> float:
            self.synchronize()
            start = time.perf_counter()
            for _ in range(count - 1):
                call()
            result = call()
            if wait:
                wait(result)
            self.synchronize()
            return (time.perf_counter() - start) / count

        batch(1)
        warm = time.perf_counter() + self.warm_up_seconds
        while time.perf_counter() < warm:
            batch(1)
        count = min(math.ceil(BATCH_SECONDS / batch(1)), MAX_CALLS_PER_BATCH)
        return (batch(count) for _ in range(BATCHES))

    def time(self, call: Call, wait: Wait = None) -> float:
        """The median seconds per call."""
        return statistics.median(self._batches(call, wait))

    def time_both(self, first: Call, second: Call) -> tuple[float, float]:
        """The same for two calls whose batches take turns, so that drift hits both."""
        pairs = zip(self._batches(first), self._batches(second), strict=True)
        left, right = map(statistics.median, zip(*pairs, strict=True))
        return left, right

    def measure_bandwidth(self) -> tuple[float, float]:
        """Bytes per second of a copy, reads and writes both counted, and of a fill."""
        cores = len(os.sched_getaffinity(0))
        source, target = np.ones((2, cores, self.bandwidth_bytes // cores), np.int8)
        with ThreadPoolExecutor(cores) as pool:

            def best(work: Call) -> float:
                return min(self.time(work) for _ in range(8))

            copy = best(lambda: list(pool.map(np.copyto, target, source)))
            fill = best(lambda: list(pool.map(lambda row: row.fill(7), target)))
        return 2 * target.nbytes / copy, target.nbytes / fill

    def touched_bytes(self, view: np.ndarray, written: bool = False) -> int:
        """The fewest bytes that memory must move to read or write `view`."""
        run, runs, has_gaps = view.itemsize, 1, False
        for stride, size in sorted(
            zip(map(abs, view.strides), view.shape, strict=True)
        ):
            if stride == 0 or size == 1:
                continue
            if runs == 1 and stride < run + self.sector_bytes:
                has_gaps |= stride > run
                run += (size - 1) * stride
            else:
                runs *= size
        if runs > 1 and run < self.sector_bytes:
            run, has_gaps = self.sector_bytes, True
        # A sector that is written in part must be read first.
        return run * runs * (2 if written and has_gaps else 1)


class GPU(Machine):
    """The first GPU, with PyTorch's tensors."""

    name = "cuda"
    sector_bytes = 32
    bandwidth_bytes = 1 << 30
    uncached_bytes = 256 << 20
    warm_up_seconds = 0.0

    def __init__(self) -> None:
        import torch

        self.torch = torch
        torch.manual_seed(0)

    def describe(self) -> str:
        return str(self.torch.cuda.get_device_name())

    def _like(self, dtype: str) -> dict[str, Any]:
        return {"dtype": getattr(self.torch, dtype), "device": "cuda"}

    def empty(self, shape: Sequence[int], dtype: str) -> Array:
        return self.torch.empty(tuple(shape), **self._like(dtype))

    def integers(self, shape: Sequence[int], dtype: str, low: int, high: int) -> Array:
        return self.torch.randint(low, high, tuple(shape), **self._like(dtype))

    def scalar(self, value: int, dtype: str) -> Array:
        return self.torch.tensor(value, **self._like(dtype))

    def adopt(self, array: Array) -> Array:
        return self.torch.from_dlpack(array)

    def equal(self, left: Array, right: Array) -> bool:
        return left.dtype == right.dtype and bool(self.torch.equal(left, right))

    def synchronize(self) -> None:
        self.torch.cuda.synchronize()

    def measure_bandwidth(self) -> tuple[float, float]:
        source, target = self.empty((2, self.bandwidth_bytes // 4), "int32")
        copy = self.time(lambda: target.copy_(source))
        fill = self.time(lambda: target.fill_(7))
        return 2 * target.nbytes / copy, target.nbytes / fill


def get_machine(name: str) -> Machine:
    return GPU() if name == "cuda" else Machine()


def is_tensor(array: Array) -> bool:
    return type(array).__module__.startswith("torch")


def cast(array: Array, dtype: str) -> Array:
    """To `dtype`, in C order."""
    if is_tensor(array):
        import torch

        return array.to(getattr(torch, dtype), memory_format=torch.contiguous_format)
    is_jax = type(array).__module__.startswith("jax")
    return array.astype(dtype) if is_jax else array.astype(dtype, order="C")


def permute(array: Array, *axes: int) -> Array:
    return array.permute(axes) if is_tensor(array) else array.transpose(axes)


def reverse(array: Array) -> Array:
    """Along the last axis. PyTorch has no negative strides, and copies."""
    return array.flip(-1) if is_tensor(array) else array[..., ::-1]


def as_tuple(results: Any) -> tuple[Array, ...]:
    return results if isinstance(results, tuple) else (results,)


def dtype_name(array: Array) -> str:
    return str(array.dtype).removeprefix("torch.")
