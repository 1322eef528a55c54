"""Compiling costs about as much for each op in a large function as in a small one."""

import itertools
import os
import re
import subprocess

import pytest
from launch import on_demand, read_setting, without_asan
from programs import FAMILIES

# For ten times the ops. Quadratic growth would be 100.
MAX_GROWTH = 40


def get_inputs(source, size):
    return [f"random:{size}"] * len(re.findall(r"%a\d+:", source))


def measure(process):
    """The output, the processor's seconds and the peak megabytes."""
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def assemble(tools, ptx):
    """The cost of running ptxas on each distinct kernel."""
    seconds = megabytes = 0
    for kernel in set(
        re.split(r"(?=^\.version)", re.sub("//.*", "", ptx), flags=re.M)[1:]
    ):
        (tools.folder / "kernel.ptx").write_text(kernel)
        command = [read_setting("ELEMOPS_PTXAS"), "--gpu-name=sm_90", "kernel.ptx"]
        process = subprocess.Popen(command, cwd=tools.folder, stdout=subprocess.PIPE)
        _, time, memory = measure(process)
        seconds, megabytes = seconds + time, max(megabytes, memory)
    return seconds, megabytes


@pytest.mark.parametrize("device", ["cpu", "cuda-sim"])
@pytest.mark.parametrize("family", FAMILIES)
def test_a_large_function_is_right(tools, family, device):
    source = FAMILIES[family](200 if family == "stencil" else 1000)
    tools.run(source, f"--device={device}", "--check", inputs=get_inputs(source, 300))


@pytest.mark.parametrize("family", FAMILIES)
def test_kernels_grow_linearly(tools, family):
    small, large = (
        tools.run(
            FAMILIES[family](size), "--elemops-lower-to-kernels", tool="elemops-opt"
        )
        for size in (100, 1000)
    )
    assert len(large) < MAX_GROWTH * len(small)


@on_demand
@without_asan
@pytest.mark.parametrize("code", ["asm", "ptx"])
@pytest.mark.parametrize("family", FAMILIES)
def test_time_and_memory_grow_linearly(tools, family, code):
    costs = []
    for size in (100, 1000, 10_000):
        source = FAMILIES[family](size)
        inputs = get_inputs(source, 65536)
        output, *cost = measure(tools.start(source, f"--emit={code}", inputs=inputs))
        report = "{:.2f} s, {:.0f} MB".format(*cost)
        if code == "ptx":
            seconds, megabytes = assemble(tools, output)
            report += f"; ptxas {seconds:.2f} s, {megabytes:.0f} MB"
            cost = [cost[0] + seconds, max(cost[1], megabytes)]
        print(f"\n{family} to {code}, {size} ops: {report}", end="")
        costs.append(cost)
    for small, large in itertools.pairwise(costs):
        assert large[0] < MAX_GROWTH * small[0]
        assert large[1] < MAX_GROWTH * small[1]
