"""Fixtures that repeat a test on each device."""

import ctypes
import functools

import pytest

pytest.register_assert_rewrite("harness")

from harness import TOOLS, Device  # noqa: E402

DEVICES = ["reference", "cpu", "cuda-sim", "cuda"]


def pytest_addoption(parser):
    parser.addoption(
        "--large", action="store_true", help="also run the tests on large arrays"
    )
    parser.addoption(
        "--device",
        action="append",
        choices=[*DEVICES, "folder"],
        help="run on this device only; may be repeated",
    )


def pytest_runtest_setup(item):
    if item.get_closest_marker("large") and not item.config.getoption("--large"):
        pytest.skip("needs --large")


@functools.cache
def has_gpu():
    try:
        return ctypes.CDLL("libcuda.so.1").cuInit(0) == 0
    except OSError:
        return False


@pytest.fixture(scope="session", autouse=True)
def private_kernel_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ELEMOPS_CACHE_DIR", str(tmp_path_factory.mktemp("kernels")))
        yield


def open_device(request, scratch):
    name = request.param
    if name not in (request.config.getoption("--device") or [name]):
        pytest.skip("not a chosen --device")
    if name == "cuda" and not has_gpu():
        pytest.skip("no GPU")
    if name == "folder" and not (TOOLS / "elemops-opt").exists():
        pytest.skip("no elemops-opt")
    return Device(name, scratch)


@pytest.fixture(params=DEVICES)
def device(request, tmp_path):
    return open_device(request, tmp_path)


@pytest.fixture(params=[*DEVICES, "folder"])
def device_or_folder(request, tmp_path):
    return open_device(request, tmp_path)
