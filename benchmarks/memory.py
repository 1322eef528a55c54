"""Measures the memory that a warm call takes beyond its outputs."""

import argparse
import ctypes
import functools
import re
from pathlib import Path

import elemops
from cases import SUITES
from machine import Call, get_machine

# CU_MEMPOOL_ATTR_USED_MEM_HIGH, which is reset by setting it to zero.
POOL_PEAK = 8


def peak_resident_kib() -> int:
    [peak] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(peak)


def extra_host_kib(call: Call) -> int:
    # Otherwise a temporary could reuse pages that are still resident.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before = peak_resident_kib()
    call()
    return peak_resident_kib() - before


def extra_gpu_kib(call: Call) -> int:
    """Temporaries come from the first GPU's default pool."""
    driver, pool = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p()
    peak = ctypes.c_uint64(0)
    driver.cuDeviceGetDefaultMemPool(ctypes.byref(pool), 0)
    driver.cuMemPoolSetAttribute(pool, POOL_PEAK, ctypes.byref(peak))
    call()
    if error := driver.cuMemPoolGetAttribute(pool, POOL_PEAK, ctypes.byref(peak)):
        raise RuntimeError(f"cannot read the pool's peak: CUDA error {error}")
    return peak.value >> 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", choices=["cpu", "cuda"], nargs="?", default="cpu")
    machine = get_machine(parser.parse_args().device)

    def extra_kib(call: Call) -> int:
        call()
        machine.synchronize()
        return (extra_gpu_kib if machine.name == "cuda" else extra_host_kib)(call)

    for name, suite in SUITES.items():
        extras = []
        for case in suite(machine):
            arrays = [given.make(machine) for given in case.inputs]
            function = elemops.jit(case.function)
            call = functools.partial(function, *arrays, out=function(*arrays))
            extras.append((extra_kib(call), case.name))
        most, worst = max(extras)
        print(f"{len(extras)} {name} cases: at most {most} KiB, for {worst}")

    array = machine.random((8192, 8192), "int8")
    overlap = extra_kib(lambda: elemops.invert(array.T, out=array))
    print(f"{array.nbytes >> 10} KiB transposed onto itself: {overlap} KiB")


if __name__ == "__main__":
    main()
