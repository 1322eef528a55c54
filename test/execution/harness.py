"""Runs MLIR through elemops-runner."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / os.environ.get("ELEMOPS_BUILD_DIR", "build") / "bin"
EXAMPLES = ROOT / "examples"

# The folder leaves larger arrays alone.
MAX_FOLDED_ELEMENTS = 4096


class Refused(Exception):
    """The runner exited with 1. The message is its standard error."""


def run_tool(name, *arguments):
    """Returns the tool's standard output."""
    done = subprocess.run([TOOLS / name, *map(str, arguments)], capture_output=True)
    errors = done.stderr.decode(errors="replace")
    if done.returncode == 1:
        raise Refused(errors)
    assert (done.returncode, errors) == (0, ""), done.args
    return done.stdout.decode()


def assert_same(actual, expected):
    """The same dtype, shape and bytes."""
    np.testing.assert_array_equal(actual, expected, strict=True)
    assert actual.tobytes() == np.asarray(expected).tobytes()


def assert_results(function, outputs):
    pairs = zip(function.results, outputs, strict=True)
    problems = [result.describe_difference(output) for result, output in pairs]
    if any(problems):
        raise AssertionError("\n".join(filter(None, problems)))


@dataclass
class Device:
    """One of the runner's devices, or `folder`, which takes no inputs."""

    name: str
    scratch: Path

    def run(self, program, *inputs, outputs=1, flags=()):
        """Runs MLIR text, or a path to it, and returns its outputs as a list.

        An input is a NumPy array, or anything else that `--input` takes.
        """
        if self.name == "folder":
            folded = run_tool("elemops-opt", self._as_file(program), "--canonicalize")
            assert set(re.findall(r"elemops\.\w+", folded)) == {"elemops.constant"}
            return Device("reference", self.scratch).run(folded, outputs=outputs)
        arguments = [self._as_file(program), "--device", self.name, *flags]
        for index, value in enumerate(inputs):
            if isinstance(value, np.ndarray):
                path = self.scratch / f"input{index}.npy"
                np.save(path, value)
                value = path
            arguments += ["--input", value]
        paths = [self.scratch / f"output{index}.npy" for index in range(outputs)]
        arguments += [f"--output={path}" for path in paths]
        run_tool("elemops-runner", *arguments)
        return [np.load(path) for path in paths]

    def check(self, function):
        """Asserts that a `Function` gives the results that it expects."""
        count = len(function.results)
        if self.name != "folder":
            outputs = self.run(function.render(), *function.inputs, outputs=count)
            assert_results(function, outputs)
            return
        for part in function.split(MAX_FOLDED_ELEMENTS):
            source = part.render(constant_arguments=True)
            assert_results(part, self.run(source, outputs=count))

    def _as_file(self, program):
        if isinstance(program, Path):
            return program
        path = self.scratch / "program.mlir"
        path.write_text(program)
        return path
