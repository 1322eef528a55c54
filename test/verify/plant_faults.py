"""Shows that elemops-verify catches faults, by planting some in copies of it.

Each faulty source file is compiled in a temporary folder and linked ahead of the
libraries that hold the right one. Neither the tree nor the build is changed.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("ELEMOPS_BUILD_DIR", "build")

RANDOM = ("--random", "--count=500", "--max-failures=1")


@dataclass
class Fault:
    name: str
    path: str
    right: str
    wrong: str
    arguments: tuple[str, ...] = RANDOM


FAULTS = [
    Fault(
        "guard: a shift by exactly the width is let through",
        "lib/Conversion/ElemOpsToLinalg/Scalars.cpp",
        "count.lt(count.width())",
        "count.lt(count.width() + 1)",
    ),
    Fault(
        "guard: x % 0 is x",
        "lib/Dialect/Kernel/Transforms/Division.cpp",
        "isZero.select(zero, result.remainder)",
        "result.remainder",
    ),
    Fault(
        "tail: the CPU writes one element too many",
        "lib/Conversion/LinalgToVector/CPUTasks.cpp",
        "buildFor(slotsEnd, end + headEdges, 1,",
        "buildFor(slotsEnd, end + headEdges + 1, 1,",
    ),
    Fault(
        "tail: the GPU starts it one element early",
        "lib/Conversion/LinalgToVector/GPUGrid.cpp",
        "inRow + slotColumns",
        "inRow + slotColumns - 1",
    ),
    Fault(
        "rewrite: a cast that loses bits is skipped",
        "lib/Dialect/ElemOps/IR/Canonicalize.cpp",
        "Bounds::get(middle).contains(Bounds::get(from))",
        "true",
    ),
    Fault(
        "rewrite: division by MIN becomes a shift",
        "lib/Dialect/ElemOps/IR/Canonicalize.cpp",
        "divisor->isNegative()",
        "false",
    ),
    Fault(
        "bound: a 64-bit quotient's estimate may be too large",
        "lib/Dialect/Kernel/Transforms/Division.cpp",
        "1 - 0x1p-50",
        "1",
        ("--sweeps", "--filter=ui64 division"),
    ),
    Fault(
        "bound: a 64-bit quotient's high digit may be too small",
        "lib/Dialect/Kernel/Transforms/Division.cpp",
        "(bias - bias.floatLiteral(0.5))",
        "bias",
        ("--sweeps", "--filter=ui64 division"),
    ),
    Fault(
        "bound: an integer is rounded twice on its way to bf16",
        "lib/Conversion/ElemOpsToLinalg/Casts.cpp",
        "to.isBF16()",
        "false",
        ("--sweeps", "--filter=i32 cast"),
    ),
]


def find_command(commands: list[list[str]], ending: str) -> list[str]:
    (command,) = (c for c in commands if any(word.endswith(ending) for word in c))
    return command


def build_with(fault: Fault, commands: list[list[str]], scratch: Path) -> Path:
    """Returns the path of an elemops-verify that has the fault."""
    original = ROOT / fault.path
    text = original.read_text()
    if text.count(fault.right) != 1:
        sys.exit(f"{fault.path} does not hold `{fault.right}` exactly once")
    source, compiled, tool = (scratch / n for n in ("fault.cpp", "fault.o", "verify"))
    source.write_text(text.replace(fault.right, fault.wrong))

    # Of repeated options, the last counts.
    compile = [w for w in find_command(commands, str(original)) if w != str(original)]
    compile += ["-w", f"-I{original.parent}", "-MF", os.devnull, str(source)]
    subprocess.run([*compile, "-o", compiled], cwd=BUILD, check=True)
    link = [word for word in commands[-1] if word not in (":", "&&")]
    link.insert(link.index("-o"), str(compiled))
    link += ["-Xlinker", f"--dependency-file={os.devnull}"]
    subprocess.run([*link, "-o", tool], cwd=BUILD, check=True)
    return tool


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", nargs="?", default="", help="the start of a name")
    kind = parser.parse_args().kind
    faults = [fault for fault in FAULTS if fault.name.startswith(kind)]
    if not faults:
        parser.error(f"no fault's name starts with {kind!r}")
    listing = subprocess.check_output(
        ["ninja", "-C", BUILD, "-t", "commands", "elemops-verify"], text=True
    )
    commands = [shlex.split(line) for line in listing.splitlines()]

    print("=== without a fault, the same runs must pass", flush=True)
    for arguments in dict.fromkeys(fault.arguments for fault in faults):
        subprocess.run([BUILD / "bin" / "elemops-verify", *arguments], check=True)

    missed = []
    for fault in faults:
        print(f"\n=== {fault.name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            tool = build_with(fault, commands, Path(scratch))
            if subprocess.run([tool, *fault.arguments]).returncode != 1:
                missed.append(fault.name)
    print(f"\n{len(faults) - len(missed)} of {len(faults)} faults were caught")
    if missed:
        sys.exit("missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
