"""Times the C++ call, the runner on a 1 GB file, and elemops-opt on large modules.

python benchmarks/doors.py BIN_FOLDER
"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

EXAMPLES = Path(__file__).parents[1] / "examples"
NUMPY_SCRIPT = """
import sys, numpy
numpy.save(sys.argv[2], numpy.load(sys.argv[1], mmap_mode="r") // numpy.int16(-7))
"""
BY_SCALAR = """
func.func @f(%a: tensor<?xi16>, %b: tensor<i16>) -> tensor<?xi16> {
  %q = elemops.floordiv %a, %b : (tensor<?xi16>, tensor<i16>) -> tensor<?xi16>
  return %q : tensor<?xi16>
}
"""


def seconds(*command: object, output: Path | None = None) -> float:
    """From start to exit: the median of three runs."""

    def once() -> float:
        if output:
            output.unlink(missing_ok=True)
        start = time.perf_counter()
        subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(3))


def cxx_call(tools: Path) -> None:
    """The runner's benchmark is a loop around Program::call."""
    arguments = [
        str(EXAMPLES / "divmod.mlir"),
        "--benchmark",
        *["--input=random:16"] * 2,
    ]
    output = subprocess.check_output([tools / "elemops-runner", *arguments], text=True)
    [median] = re.findall(r"median time: *(.*)", output)
    print(f"C++ call, divmod of 16 elements: {median}")


def large_file(tools: Path, scratch: Path) -> None:
    program, source, target = (scratch / name for name in ("f.mlir", "a.npy", "q.npy"))
    program.write_text(BY_SCALAR)
    np.save(source, np.random.default_rng(0).integers(-9999, 9999, 1 << 29, np.int16))
    arguments = [f"--input={source}", "--input=-7", f"--output={target}"]
    ours = seconds(tools / "elemops-runner", program, *arguments, output=target)
    assert np.array_equal(np.load(target, "r"), np.load(source, "r") // np.int16(-7))
    theirs = seconds(sys.executable, "-c", NUMPY_SCRIPT, source, target, output=target)
    print(f"1 GB of int16 // -7, file to file: {ours:.2f} s, NumPy {theirs:.2f} s")


def large_module(tools: Path, scratch: Path) -> None:
    function = (EXAMPLES / "murmur3_bucket.mlir").read_text()
    module = scratch / "module.mlir"
    for count in 100, 1000:
        module.write_text(
            "".join(
                function.replace("func.func @", f"func.func @f{i}_")
                for i in range(count)
            )
        )
        times = (
            f"{flag} {seconds(tools / 'elemops-opt', module, flag):.2f} s"
            for flag in ("--convert-elemops-to-linalg", "--elemops-lower-to-nvvm")
        )
        ops = count * function.count("= elemops.")
        print(f"elemops-opt, {ops} ops in {count} functions:", ", ".join(times))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        cxx_call(Path(sys.argv[1]))
        large_file(Path(sys.argv[1]), Path(folder))
        large_module(Path(sys.argv[1]), Path(folder))
