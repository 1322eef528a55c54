"""Moves NumPy's arrays to each library and back."""

import functools
import os

import numpy as np
import pytest

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")


class NumPy:
    mutable = True
    negative_strides = True

    def put(self, array):
        return array.copy()

    def get(self, array):
        assert isinstance(array, np.ndarray | np.generic)
        return np.asarray(array)

    def permute(self, array, axes):
        return array.transpose(axes)


class PyTorch(NumPy):
    negative_strides = False

    def __init__(self, device):
        self.torch = pytest.importorskip("torch")
        self.device = device
        if device == "cuda" and not self.torch.cuda.is_available():
            pytest.skip("PyTorch has no GPU")

    def put(self, array):
        return self.torch.from_numpy(array.copy()).to(self.device)

    def get(self, array):
        assert array.device.type == self.device
        return array.cpu().numpy()

    def permute(self, array, axes):
        return array.permute(axes)


class CuPy(NumPy):
    def __init__(self):
        self.cupy = pytest.importorskip("cupy")
        if not self.cupy.cuda.is_available():
            pytest.skip("CuPy has no GPU")

    def put(self, array):
        return self.cupy.array(array)

    def get(self, array):
        assert isinstance(array, self.cupy.ndarray)
        return array.get(order="A")


class Jax(NumPy):
    """On the GPU, if JAX has one."""

    mutable = False

    def __init__(self):
        self.jax = pytest.importorskip("jax")
        self.jax.config.update("jax_enable_x64", True)

    def put(self, array):
        return self.jax.device_put(array.copy())

    def get(self, array):
        assert array.devices() == {self.jax.devices()[0]}
        return np.asarray(array)


LIBRARIES = {
    "numpy": NumPy,
    "torch-cpu": functools.partial(PyTorch, "cpu"),
    "torch-cuda": functools.partial(PyTorch, "cuda"),
    "cupy": CuPy,
    "jax": Jax,
}


def assert_same(actual, expected):
    np.testing.assert_array_equal(actual, np.asarray(expected), strict=True)
