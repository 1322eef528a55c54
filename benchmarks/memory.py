"""Measures the memory that a warm CPU call takes beyond its outputs."""

import ctypes
import functools
import re
from pathlib import Path

import elemops
import numpy as np
from cases import SUITES
from machine import Call, get_machine


def peak_resident_kib() -> int:
    [peak] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(peak)


def extra_kib(call: Call) -> int:
    call()
    # Otherwise a temporary could reuse pages that are still resident.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before = peak_resident_kib()
    call()
    return peak_resident_kib() - before


def main() -> None:
    machine = get_machine("cpu")
    for name, suite in SUITES.items():
        extras = []
        for case in suite(machine):
            arrays = [given.make(machine) for given in case.inputs]
            function = elemops.jit(case.function)
            call = functools.partial(function, *arrays, out=function(*arrays))
            extras.append((extra_kib(call), case.name))
        most, worst = max(extras)
        print(f"{len(extras)} {name} cases: at most {most} KiB, for {worst}")

    array = np.ones(64 << 20, np.int8)
    overlap = extra_kib(lambda: elemops.invert(array[::-1], out=array))
    print(f"{array.nbytes >> 10} KiB reversed onto itself: {overlap} KiB")


if __name__ == "__main__":
    main()
