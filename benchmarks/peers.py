"""Each peer's best form of a case. Every call allocates its results."""

import ctypes
import functools
import operator
import os
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from cases import Case
from machine import Array, Call, Machine, Wait, dtype_name, is_tensor

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

# What the hand-written kernels do: these ops, on contiguous arrays.
FLAT_KINDS = ("xor", "floordiv", "remainder", "floordiv-scalar", "not", "cast")


@dataclass
class Prepared:
    call: Call
    # Blocks until a call's results are there, if the machine's own wait does not.
    wait: Wait = None


@dataclass
class Problem:
    machine: Machine
    case: Case
    arrays: Sequence[Array]
    expected: tuple[Array, ...]

    def allocate(self) -> Array:
        return self.machine.empty(self.expected[0].shape, dtype_name(self.expected[0]))


Peer = Callable[[Problem], Prepared | None]


def numpy(problem: Problem) -> Prepared:
    return Prepared(lambda: problem.case.function(*problem.arrays))


def pytorch(problem: Problem, mode: str | None = None) -> Prepared:
    import torch

    tensors = [x if is_tensor(x) else torch.from_numpy(x) for x in problem.arrays]
    function = problem.case.function
    if mode:
        torch.compiler.reset()
        function = torch.compile(function, dynamic=False, fullgraph=True, mode=mode)
    return Prepared(lambda: function(*tensors))


def jax(problem: Problem) -> Prepared:
    import jax

    jax.config.update("jax_enable_x64", True)
    # Copies on the arrays' own device, which need not be JAX's default.
    arrays = [jax.numpy.copy(jax.dlpack.from_dlpack(x)) for x in problem.arrays]
    function = jax.jit(problem.case.function)
    return Prepared(lambda: function(*arrays), jax.block_until_ready)


def cupy(problem: Problem) -> Prepared:
    import cupy

    arrays = [cupy.from_dlpack(x) for x in problem.arrays]
    return Prepared(lambda: problem.case.function(*arrays))


def numba(problem: Problem) -> Prepared | None:
    """A parallel loop, for the cases that are one op."""
    import numba

    op, result = problem.case.op, problem.expected[0]
    scalar: Callable[..., Any]
    if op in (operator.xor, operator.floordiv, operator.mod):
        scalar = lambda a, b: op(a, b)  # noqa: E731
    elif op is operator.invert:
        scalar = lambda a, _: ~a  # noqa: E731
    elif problem.case.kind.startswith("cast") and result.dtype != np.float16:
        scalar = lambda a, _: a  # noqa: E731
    else:
        return None
    element = numba.njit(scalar, error_model="numpy")
    views = [
        np.broadcast_to(given.view(x), result.shape)
        for given, x in zip(problem.case.inputs, problem.arrays, strict=True)
    ]
    steps = [view.strides[-1] // view.itemsize for view in views]
    first_step, last_step = steps[0], steps[-1]

    # A ufunc with `target="parallel"` can be 30 times slower than these loops.
    def fill_points(first: Array, last: Array, out: Array) -> Array:
        for index in numba.pndindex(out.shape):
            out[index] = element(first[index], last[index])
        return out

    # This one is vectorised, since a row's type says that it is contiguous.
    def fill_rows(first: Array, last: Array, out: Array) -> Array:
        for index in numba.pndindex(out.shape[:-1]):
            a, b = np.ascontiguousarray(first[index]), np.ascontiguousarray(last[index])
            row = out[index]
            for i in range(row.size):
                row[i] = element(a[i * first_step], b[i * last_step])
        return out

    has_rows = result.ndim > 1 and set(steps) <= {0, 1}
    if has_rows:
        views = [view if view.strides[-1] else view[..., :1] for view in views]
    compiled = numba.njit(fill_rows if has_rows else fill_points, parallel=True)
    return Prepared(lambda: compiled(views[0], views[-1], problem.allocate()))


def triton(problem: Problem) -> Prepared | None:
    from triton_peer import launch

    if problem.case.kind not in FLAT_KINDS:
        return None
    return Prepared(
        lambda: launch(problem.case.kind, problem.arrays, problem.allocate())
    )


@functools.cache
def cub_library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library, source = (
            Path(folder, "cub.so"),
            Path(__file__).with_name("cub_peer.cu"),
        )
        flags = ["-O3", "-std=c++20", "-arch=native", "-shared", "-Xcompiler=-fPIC"]
        subprocess.run(["nvcc", *flags, str(source), "-o", str(library)], check=True)
        return ctypes.CDLL(str(library))


def launch_cub(case_name: str, first: Array, last: Array, out: Array) -> Array:
    import torch

    symbol = "".join(c if c.isalnum() else "_" for c in case_name)
    pointers = [ctypes.c_void_p(x.data_ptr()) for x in (first, last, out)]
    stream = ctypes.c_void_p(torch.cuda.current_stream().cuda_stream)
    getattr(cub_library(), symbol)(*pointers, ctypes.c_int64(out.numel()), stream)
    return out


def cub(problem: Problem) -> Prepared | None:
    if problem.case.kind not in FLAT_KINDS:
        return None
    name, arrays = problem.case.name, problem.arrays
    return Prepared(lambda: launch_cub(name, arrays[0], arrays[-1], problem.allocate()))


PEERS: dict[str, dict[str, Peer]] = {
    "cuda": {
        "PyTorch": pytorch,
        "Inductor": functools.partial(pytorch, mode="default"),
        "Autotuned": functools.partial(pytorch, mode="max-autotune-no-cudagraphs"),
        "JAX": jax,
        "CuPy": cupy,
        "Triton": triton,
        "CUB": cub,
    },
    "cpu": {
        "NumPy": numpy,
        "PyTorch": pytorch,
        "Inductor": functools.partial(pytorch, mode="default"),
        "JAX": jax,
        "Numba": numba,
    },
}
