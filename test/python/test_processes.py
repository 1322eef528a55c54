"""Threads, forks, pickles, clusters and other compilers in the same process."""

import importlib.util
import multiprocessing
import pickle
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import elemops
import numpy as np
import pytest
from cases import INTEGERS, sample
from libraries import assert_same

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "python"
# Enough for the thread pool to take part.
LARGE = sample(1 << 21, "int32")


def run_python(*arguments):
    done = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, timeout=240
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def require(module):
    if importlib.util.find_spec(module) is None:
        pytest.skip(f"needs {module}")


def test_threads_share_a_function(library):
    def plain(x, n):
        return x % n ^ x

    function = elemops.jit(plain)

    def work(task):
        x = sample(1 << 18 if task % 3 else 100, INTEGERS[task % 4], task)
        assert_same(library.get(function(library.put(x), task + 1)), plain(x, task + 1))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(32)))


def test_the_gil_is_released():
    out = elemops.floor_divide(LARGE, 7, out=np.empty_like(LARGE))
    gate, passed = threading.Lock(), []
    gate.acquire()
    thread = threading.Thread(target=lambda: passed.append(gate.acquire()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # The thread runs only if this one lets go.
    try:
        thread.start()
        gate.release()
        for _ in range(10_000):
            if passed:
                break
            elemops.floor_divide(LARGE, 7, out=out)
        assert passed
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_python_may_exit_while_daemon_threads_work():
    script = """if True:
        import itertools, threading, numpy, elemops
        a, started = numpy.ones(1 << 20, int), threading.Barrier(3)
        def repeat(work):
            work(0), started.wait()
            for i in itertools.count(1):
                work(i)
        run, compile = lambda i: elemops.add(a, i), lambda i: elemops.jit(abs)(a)
        for work in run, compile:
            threading.Thread(target=repeat, args=(work,), daemon=True).start()
        started.wait()
        print(elemops.add(a, a)[0])
    """
    assert run_python("-c", script) == "2\n"


def work_in_child(seed):
    assert_same(elemops.remainder(LARGE, 7), LARGE % 7)
    assert_same(elemops.jit(lambda x: x ^ seed)(LARGE), LARGE ^ seed)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_runs_and_compiles():
    elemops.remainder(LARGE, 7)
    with ThreadPoolExecutor(1) as pool:  # Compiles and runs during the forks.
        busy = pool.map(work_in_child, range(100, 106))
        for seed in range(3):
            fork = multiprocessing.get_context("fork")
            child = fork.Process(target=work_in_child, args=(seed,), daemon=True)
            child.start()
            child.join(60)
            assert child.exitcode == 0
        list(busy)


def test_functions_pickle():
    assert pickle.loads(pickle.dumps(elemops.floor_divide)) is elemops.floor_divide
    shift = 3
    pickled = pickle.dumps(elemops.jit(lambda x: elemops.rotl(x, shift)))
    call = f"pickle.loads({pickled!r})(numpy.uint8(0x21))"
    assert run_python("-c", f"import numpy, pickle; print({call})") == "9\n"


def test_the_dask_example():
    require("distributed")
    assert "agrees with NumPy" in run_python(EXAMPLES / "dask_buckets.py")


def test_the_dates_example():
    assert "[2000 1969] [ 2 12] [29 31]" in run_python(EXAMPLES / "dates.py")


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples(page):
    manual = (ROOT / page).read_text()
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert blocks
    run_python("-c", "\n".join(blocks))


# Each has an LLVM of its own, and here makes it work.
NEIGHBOURS = {
    "jax": "import jax; assert jax.jit(lambda x: x // 2)(7) == 3",
    "triton": "from triton._C.libtriton import ir, llvm; llvm.init_targets(); "
    "ir.load_dialects(ir.context())",
}
OURS = "import elemops; assert elemops.floor_divide(7, 2) == 3; elemops.invert.ptx(1)"


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("neighbour", NEIGHBOURS)
def test_imports_beside(neighbour, first):
    require(neighbour)
    steps = [OURS, NEIGHBOURS[neighbour]][:: 1 if first else -1]
    script = "\n".join([*steps, "print(elemops.bitwise_xor(6, 3))"])
    assert run_python("-c", script) == "5\n"


def test_freed_results_do_not_count_against_a_memory_limit():
    script = """if True:
        import resource, elemops, numpy as np
        a = np.zeros(64 << 20, np.int8)
        elemops.invert(a[: 1 << 22])
        pages = int(open("/proc/self/statm").read().split()[0])
        limit = pages * resource.getpagesize() + (400 << 20)
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        results = [elemops.invert(a) for _ in range(4)]
        del results
        print(np.empty(256 << 20, np.int8).size)"""
    assert int(run_python("-c", script)) == 256 << 20
