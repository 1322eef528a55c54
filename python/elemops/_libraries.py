"""What differs between the libraries that arrays come from.

The native module asks `classify` once for each type of argument. It deals with
NumPy itself, and with the others through a `Library`. None is imported here
before one of its arrays is seen.
"""

import contextlib
import enum
import functools
import importlib
import sys
import types
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ._dtypes import DType, Shape
from ._native import Kind
from ._scalars import Symbolic


class CudaView(NamedTuple):
    address: int
    dtype: DType
    shape: Shape
    byte_strides: Shape
    ordinal: int


class Allocator(NamedTuple):
    """Native functions that a warm call can use without entering Python."""

    array_type: type
    # From a NumPy dtype to the library's. It is called once for each.
    get_dtype: Callable[[DType], Any]
    # These take a shape, strides and the library's dtype.
    on_host: Callable[[Shape, Shape, Any], Any]
    on_current_gpu: Callable[[Shape, Shape, Any], Any]
    get_current_gpu: Callable[[], int]


class Library:
    """Any library that speaks DLPack. Subclasses know better."""

    immutable = False
    # With no stream to order later work on, a call must wait for its kernels.
    synchronous = True
    # A capsule with DLPack's C exchange API, which then stands in for `export`
    # and `current_stream`.
    exchange_api: object = None
    # Stands in for `empty`, for arrays of one type.
    allocator: Allocator | None = None
    # Called with the caller's arrays that a call has written to.
    on_write: Callable[[tuple[Any, ...]], None] | None = None

    def __init__(self, name: str) -> None:
        self.name = name

    def export(self, array: Any) -> object:
        """A DLPack capsule or a `CudaView`, ready for use on the current stream."""
        try:
            return array.__dlpack__(max_version=(1, 0))
        except TypeError:  # The library predates DLPack 1.0.
            return array.__dlpack__()

    def check_floats(self, array: Any) -> None:
        """Refuses a float array that the exchange API would misrepresent."""

    def current_stream(self, ordinal: int) -> int:
        return 0

    def empty(self, like: Any, dtype: DType, shape: Shape, strides: Shape) -> Any:
        """A new array on the device of `like`, if possible with these strides."""
        if not hasattr(like, "__array_namespace__"):
            raise TypeError(f"cannot allocate an array of {self.name}; pass out=")
        xp = like.__array_namespace__()
        return xp.empty(shape, dtype=getattr(xp, dtype.name), device=like.device)


class PyTorch(Library):
    synchronous = False

    def __init__(self) -> None:
        super().__init__("PyTorch")
        self.torch = importlib.import_module("torch")
        self.exchange_api = getattr(
            self.torch.Tensor, "__dlpack_c_exchange_api__", None
        )
        # Lets autograd notice that a tensor which it saved has changed.
        # The public function is a wrapper that takes twice as long.
        public = self.torch.autograd.graph.increment_version
        self.on_write = getattr(self.torch._C, "_increment_version", public)
        # NumPy takes microseconds to name a dtype.
        self.get_dtype = functools.cache(lambda dtype: getattr(self.torch, dtype.name))
        # What compiled graphs allocate with, in a third of the public functions'
        # time. They are private, so a later PyTorch may lack them.
        with contextlib.suppress(AttributeError):
            native = self.torch._C._dynamo.guards
            self.allocator = Allocator(
                self.torch.Tensor,
                self.get_dtype,
                native._empty_strided_cpu,
                native._empty_strided_cuda,
                getattr(self.torch._C, "_cuda_getDevice", lambda: -1),
            )

    def export(self, array: Any) -> object:
        self.check_floats(array)
        return self.torch.to_dlpack(array)

    def check_floats(self, array: Any) -> None:
        if array.requires_grad and self.torch.is_grad_enabled():
            raise TypeError("ElemOps records no gradients; detach() the tensor")
        if array.is_neg():
            raise TypeError("a tensor's negation is pending; call resolve_neg()")

    def current_stream(self, ordinal: int) -> int:
        return int(self.torch.cuda.current_stream(ordinal).cuda_stream)

    def empty(self, like: Any, dtype: DType, shape: Shape, strides: Shape) -> Any:
        return like.new_empty_strided(shape, strides, dtype=self.get_dtype(dtype))


class CuPy(Library):
    synchronous = False

    def __init__(self) -> None:
        super().__init__("CuPy")
        self.cupy = importlib.import_module("cupy")

    def export(self, array: Any) -> CudaView:
        # Cheaper than `__dlpack__`, which asks the driver about the pointer.
        data = array.data
        return CudaView(
            data.ptr, array.dtype, array.shape, array.strides, data.device_id
        )

    def current_stream(self, ordinal: int) -> int:
        return int(self.cupy.cuda.get_current_stream(ordinal).ptr)

    def empty(self, like: Any, dtype: DType, shape: Shape, strides: Shape) -> Any:
        order = sorted(range(len(shape)), key=lambda axis: -strides[axis])
        with self.cupy.cuda.Device(like.data.device_id):
            dense = self.cupy.empty([shape[axis] for axis in order], dtype)
        inverse = [order.index(axis) for axis in range(len(shape))]
        return dense if inverse == sorted(inverse) else dense.transpose(inverse)


class Jax(Library):
    immutable = True

    def __init__(self) -> None:
        super().__init__("JAX")
        self.jax = importlib.import_module("jax")
        # Unlike a constant, what an executable returns shares its memory with
        # nothing else.
        self.get_allocator = functools.cache(
            lambda device: self.jax.jit(
                lambda shape, dtype: self.jax.numpy.empty(shape, dtype),
                static_argnums=(0, 1),
                out_shardings=self.jax.sharding.SingleDeviceSharding(device),
            )
        )

    def export(self, array: Any) -> object:
        return super().export(array.block_until_ready())

    def empty(self, like: Any, dtype: DType, shape: Shape, strides: Shape) -> Any:
        if self.jax.dtypes.canonicalize_dtype(dtype) != dtype:
            raise TypeError(f"a JAX result of {dtype} needs the option jax_enable_x64")
        (device,) = like.devices()
        with self.jax.ensure_compile_time_eval():
            return self.get_allocator(device)(shape, dtype)


_KNOWN = {
    ("torch", "Tensor"): functools.cache(PyTorch),
    ("cupy", "ndarray"): functools.cache(CuPy),
    ("jaxlib._jax", "ArrayImpl"): functools.cache(Jax),
}
_get_other_library = functools.cache(Library)

# In order: NumPy's float64 is also a float, and a bool is also an int.
_KINDS: list[tuple[Any, Kind]] = [
    (np.ndarray, Kind.NUMPY_ARRAY),
    (np.generic, Kind.NUMPY_SCALAR),
    (bool, Kind.BOOL),
    (int, Kind.INT),
    (float, Kind.FLOAT),
    (tuple | list, Kind.SEQUENCE),
    (Symbolic, Kind.TRACED),
    (str | type | np.dtype | enum.Enum | types.NoneType, Kind.STATIC),
]


def _inherits(cls: type, module: str, name: str) -> bool:
    base = getattr(sys.modules.get(module), name, None)
    return base is not None and issubclass(cls, base)


def _overrides(cls: type, module: str, name: str, method: str) -> bool:
    if not _inherits(cls, module, name):
        return False
    base = getattr(sys.modules[module], name)
    return getattr(cls, method) is not getattr(base, method)


def classify(cls: type) -> Kind | Library:
    if _inherits(cls, "numpy.ma", "MaskedArray"):
        raise TypeError("masked arrays are not supported, as the mask would be lost")
    if _overrides(cls, "numpy", "ndarray", "__array_ufunc__") or _overrides(
        cls, "torch", "Tensor", "__torch_dispatch__"
    ):
        raise TypeError(
            f"{cls.__name__} defines its own arithmetic; pass a plain array"
        )
    if _inherits(cls, "jax.core", "Tracer"):
        raise TypeError("ElemOps cannot be called inside a JAX transformation")

    for base, kind in _KINDS:
        if issubclass(cls, base):
            return kind
    if _inherits(cls, "torch", "dtype"):
        return Kind.STATIC
    for (module, name), get_library in _KNOWN.items():
        if _inherits(cls, module, name):
            return get_library()
    if hasattr(cls, "__dlpack__"):
        return _get_other_library(cls.__module__.partition(".")[0])
    raise TypeError(
        f"a value of type {cls.__name__} is not an array, a number, a dtype or "
        "a tuple of these"
    )
