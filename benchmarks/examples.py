"""Times each program of examples/ with elemops-runner, against the memory floor.

python benchmarks/examples.py RUNNER DEVICE
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"


def commands(scale: int, scratch: Path) -> Iterator[tuple[str, Path, list[str]]]:
    """A name, a file and its arguments. `scale` multiplies the outermost extent."""

    def case(name: str, inputs: str, entry: str = "") -> tuple[str, Path, list[str]]:
        arguments = [f"--input={value}" for value in inputs.split()]
        return (
            f"{name} {entry}",
            EXAMPLES / f"{name}.mlir",
            [*arguments, f"--entry={entry}"],
        )

    n, rows = scale << 22, scale << 9
    yield case("civil_date", f"random:{n}")
    yield case("hamming", f"random:{scale * 2}x12x1024 random:{scale * 2}x12x1024")
    yield case("int4_dequantize", f"random:{rows}x8192 random:{rows}")
    yield case("morton", f"random:{n // 2}x3")
    yield case("murmur3_bucket", f"random:{n} 42 1000003")
    yield case("philox", f"random:{n // 4}x4 1 2")
    yield case("requantize", f"random:{rows * 2}x8192 random:8192 38 -5")
    yield case("token_bitmask", f"random:{scale * 32}x131072 random:{scale * 32}x4096")
    yield case("unpack_12bit", f"random:{3 * n}")
    yield case("unravel_index", f"random:{n // 2} 37 1021 333")

    yield case("outer_xor", "random:5x12x1024x1 random:5x12x1x1024")
    for entry in "floordiv_i16", "remainder_i16", "floordiv_i32", "remainder_i32":
        yield case("floored_division", "random:1024x77824 " * 2, entry)
    for entry in "every_other", "inner_columns":
        yield case("strided_not", f"random:{rows}x32768", entry)
    yield case("permuted_cast", "random:617x7873x2 " * 2)
    name, source, arguments = case("swap_ranges", f"random:{4 * n} " * 2, "zipped")
    for element in "i8", "i16", "i32", "i64", "i128", "f32", "f64":
        typed = scratch / f"swap_{element}.mlir"
        typed.write_text(source.read_text().replace("i64", element))
        yield f"{name} {element}", typed, arguments


def main(runner: str, device: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name, source, arguments in commands(
            16 if device == "cuda" else 2, Path(scratch)
        ):
            command = [
                runner,
                str(source),
                "--benchmark",
                "--device",
                device,
                *arguments,
            ]
            output = subprocess.check_output(command, text=True)
            [time] = re.findall(r"median time: *([\d.]+)", output)
            [share] = re.findall(r"([\d.]+)% of the copy", output)
            print(
                f"{name:36}{float(time):9.1f} us {100 / float(share):6.2f} x floor",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
