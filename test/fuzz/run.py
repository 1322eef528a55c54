"""Runs each fuzzer from the same seeds, for a fixed number of inputs."""

import argparse
import io
import itertools
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np

TESTS = Path(__file__).resolve().parents[1]


def dialect_seeds():
    for path in sorted((TESTS / "Dialect/ElemOps/IR").glob("*.mlir")):
        text = re.sub(r" *//.*\n", "", path.read_text())
        for function in re.findall(r"^func\.func.*?^}", text, re.MULTILINE | re.DOTALL):
            yield function.encode()


def npy_seeds():
    for dtype, shape, order, version in itertools.product(
        ["?", "<i2", ">u8", "<f4", "V16"], [(), (0,), (2, 3)], "CF", [1, 2, 3]
    ):
        file = io.BytesIO()
        np.lib.format.write_array(file, np.zeros(shape, dtype, order), (version, 0))
        yield file.getvalue()


def value_seeds():
    integers = [f"{sign}i{8 << k}" for sign in ("", "u") for k in range(5)]
    for number, name in enumerate(["i1", *integers, "f16", "bf16", "f32", "f64"]):
        one = "1.0" if "f" in name else "1"
        for text in (
            *("-128", "0xff", "1.5e3", "nan", "-inf", "true"),
            f"dense<[[{one}], [{one}]]> : tensor<2x1x{name}>",
            f"dense<{one}> : tensor<7x{name}>",
            f'dense<"0x01000100"> : tensor<2x{name}>',
        ):
            yield bytes([number]) + text.encode()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build_dir", type=Path)
    parser.add_argument("--scale", type=float, default=1, help="of the runs' lengths")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    for name, seeds, runs in (
        ("npy", npy_seeds, 300_000),
        ("value", value_seeds, 20_000),
        ("dialect", dialect_seeds, 20_000),
    ):
        with tempfile.TemporaryDirectory() as corpus:
            for number, seed in enumerate(seeds()):
                Path(corpus, str(number)).write_bytes(seed)
            command = [
                options.build_dir / "bin" / f"elemops-fuzz-{name}",
                corpus,
                f"-runs={int(runs * options.scale)}",
                f"-seed={options.seed}",
                f"-artifact_prefix={options.build_dir}/fuzz-{name}-",
                *("-max_len=1024", "-timeout=30", "-verbosity=0"),
                *("-print_final_stats=1", "-print_funcs=0"),
            ]
            subprocess.run(command, check=True)


if __name__ == "__main__":
    main()
