"""Runs the built tools as a user would, in a folder of their own."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ELEMOPS_BUILD_DIR", ROOT / "build")).resolve()


def read_setting(name):
    for line in (BUILD / "CMakeCache.txt").read_text().splitlines():
        if line.startswith(f"{name}:"):
            return line.partition("=")[2]
    raise KeyError(name)


on_demand = pytest.mark.skipif(
    "ELEMOPS_FULL_TESTS" not in os.environ, reason="set ELEMOPS_FULL_TESTS"
)
without_asan = pytest.mark.skipif(
    read_setting("ELEMOPS_SANITIZE") == "ON", reason="ASan's own memory is in the way"
)


class Tools:
    def __init__(self, folder):
        self.folder = folder
        self.cache = folder / "cache"
        self.environment = {**os.environ, "ELEMOPS_CACHE_DIR": str(self.cache)}
        # A command that the tool runs under, such as prlimit.
        self.wrapper = []
        self.num_sources = 0

    def start(self, source, *flags, inputs=(), tool="elemops-runner"):
        self.num_sources += 1
        path = self.folder / f"source-{self.num_sources}.mlir"
        path.write_text(source)
        command = [*self.wrapper, BUILD / "bin" / tool, path, *flags]
        return subprocess.Popen(
            command + [f"--input={value}" for value in inputs],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    @staticmethod
    def finish(process):
        """The output of a process that must succeed."""
        output, errors = process.communicate()
        assert (process.returncode, errors) == (0, ""), errors[:2000]
        return output

    def run(self, *args, **kwargs):
        return self.finish(self.start(*args, **kwargs))

    def refuse(self, *args, **kwargs):
        """The message of a process that must fail cleanly."""
        process = self.start(*args, **kwargs)
        output, errors = process.communicate()
        assert (process.returncode, output) == (1, ""), errors[:2000]
        assert "error: " in errors
        return errors
