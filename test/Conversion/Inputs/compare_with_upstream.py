"""compare_with_upstream.py arith|tosa SCRATCH CXX

Runs each importable op through upstream's lowering and through elemops-runner, on
inputs for which upstream defines the result, and compares the bytes.
"""

import ctypes
import itertools
import subprocess
import sys
from pathlib import Path

import numpy as np

COUNT = 1024
INTEGERS = ["i8", "i16", "i32", "i64"]
FLOATS = ["f16", "f32", "f64"]
DTYPES = {"i1": np.bool_} | {
    t: np.dtype(f"{t[0]}{int(t[1:]) // 8}") for t in INTEGERS + FLOATS
}
UPSTREAM = """builtin.module(
  func.func(tosa-to-linalg, tosa-to-arith{include-apply-rescale}, tosa-to-tensor),
  convert-elementwise-to-linalg,
  one-shot-bufferize{bufferize-function-boundaries
                     function-boundary-type-conversion=identity-layout-map},
  buffer-results-to-out-params{modify-public-functions hoist-static-allocs},
  convert-linalg-to-loops, arith-expand, expand-strided-metadata, lower-affine,
  convert-scf-to-cf, convert-func-to-llvm{use-bare-ptr-memref-call-conv},
  convert-to-llvm, reconcile-unrealized-casts)"""

rng = np.random.default_rng(0)


def bits(t):
    return int(t[1:])


def tensor(t, count=COUNT):
    return f"tensor<{count}x{t}>"


def integers(t):
    """Boundaries, and values of every magnitude."""
    if t == "i1":
        return rng.random(COUNT) < 0.5
    low, high = np.iinfo(DTYPES[t]).min, np.iinfo(DTYPES[t]).max
    edges = rng.choice([low, low + 1, -2, -1, 0, 1, 2, high - 1, high], COUNT)
    spread = rng.integers(low, high, COUNT) >> rng.integers(0, bits(t), COUNT)
    return np.where(rng.random(COUNT) < 0.5, edges, spread).astype(DTYPES[t])


def floats(t):
    """Ties, their neighbours, and the limits of every integer type."""
    powers = 2.0 ** np.array([7, 10, 11, 15, 22, 23, 24, 31, 51, 52, 53, 63])
    centres = np.concatenate([np.arange(6), powers, powers - 1, [np.inf]])
    values = rng.choice(centres, COUNT) + rng.choice([-0.5, 0, 0.25, 0.5], COUNT)
    values = (values * rng.choice([-1, 1], COUNT)).astype(DTYPES[t])
    beside = np.nextafter(
        values, rng.choice([-np.inf, np.inf], COUNT).astype(DTYPES[t])
    )
    return np.where(rng.random(COUNT) < 0.7, values, beside)


def sample(t):
    return floats(t) if t in FLOATS else integers(t)


def division_operands(t):
    a, b = integers(t), integers(t)
    if t == "i1":
        return np.zeros_like(a), np.ones_like(b)
    b[(b == 0) | ((b == -1) & (a == np.iinfo(a.dtype).min))] = 3
    return a, b


def shift_operands(t):
    return integers(t), rng.integers(0, bits(t), COUNT).astype(DTYPES[t])


class Function:
    def __init__(self):
        self.inputs, self.arguments, self.body, self.results = [], [], [], []

    def argument(self, array):
        t = next(name for name, dtype in DTYPES.items() if array.dtype == dtype)
        name = f"%arg{len(self.inputs)}"
        self.inputs.append(array)
        self.arguments.append(f"{name}: {tensor(t, len(array))}")
        return name, tensor(t, len(array))

    def constant(self, values, t):
        name, type = f"%c{len(self.body)}", tensor(t, len(values))
        value = f"dense<{[int(x) for x in values]}> : {type}"
        self.body.append(
            f'{name} = "tosa.const"() <{{values = {value}}}> : () -> {type}'
        )
        return name, type

    def add(self, op, operands, *results, attributes=""):
        """An operand is an array, or what `constant` returned."""
        operands = [x if isinstance(x, tuple) else self.argument(x) for x in operands]
        names, types = map(", ".join, zip(*operands, strict=True))
        values = [f"%r{len(self.body)}_{i}" for i in range(len(results))]
        line = (
            f'{", ".join(values)} = "{op}"({names}) {{{attributes}}}'
            f" : ({types}) -> ({', '.join(map(tensor, results))})"
        )
        self.body.append(line)
        self.results += [(v, t, line) for v, t in zip(values, results, strict=True)]

    def render(self):
        values = ", ".join(value for value, _, _ in self.results)
        types = ", ".join(tensor(t) for _, t, _ in self.results)
        head = f"func.func @f({', '.join(self.arguments)}) -> ({types}) {{"
        return "\n".join([head, *self.body, f"return {values} : {types}", "}"])


def build_arith(t):
    f = Function()
    pair = [f.argument(integers(t)), f.argument(integers(t))]
    for op in [
        "addi",
        "subi",
        "muli",
        "andi",
        "ori",
        "xori",
        "minsi",
        "minui",
        "maxsi",
        "maxui",
    ]:
        f.add(f"arith.{op}", pair, t)
    for op in [
        "divsi",
        "divui",
        "remsi",
        "remui",
        "ceildivsi",
        "ceildivui",
        "floordivsi",
    ]:
        f.add(f"arith.{op}", division_operands(t), t)
    for op in ["shli", "shrsi", "shrui"]:
        f.add(f"arith.{op}", shift_operands(t), t)
    for predicate in range(10):
        f.add("arith.cmpi", pair, "i1", attributes=f"predicate = {predicate}")
    f.add("arith.select", [integers("i1"), *pair], t)
    f.add("arith.addui_extended", pair, t, "i1")
    f.add("arith.mulsi_extended", pair, t, t)
    f.add("arith.mului_extended", pair, t, t)
    for other in ["i1", *INTEGERS]:
        if bits(other) < bits(t):
            f.add("arith.trunci", pair[:1], other)
        elif other != t:
            f.add("arith.extsi", pair[:1], other)
            f.add("arith.extui", pair[:1], other)
    for other in FLOATS:
        f.add("arith.sitofp", pair[:1], other)
        f.add("arith.uitofp", pair[:1], other)
        for op, low in [("fptosi", -(2.0 ** (bits(t) - 1))), ("fptoui", 0)]:
            x = floats(other)
            exact = x.astype(np.float64)
            fits = (exact >= low) & (exact < low + 2.0 ** bits(t))
            f.add(f"arith.{op}", [np.where(fits, x, 0)], t)
        if bits(other) == bits(t):
            f.add("arith.bitcast", [floats(other)], t)
            for wider in FLOATS[FLOATS.index(other) + 1 :]:
                f.add("arith.extf", [floats(other)], wider)
                f.add("arith.truncf", [floats(wider)], other)
    return f


def add_rescales(f, t):
    for to, mode, per_channel, is_unsigned in itertools.product(
        INTEGERS[:3], ["SINGLE", "DOUBLE"], [False, True], [False, True]
    ):
        if is_unsigned and "i32" in (t, to):
            continue
        count = COUNT if per_channel else 1
        # TOSA wants the value to fit in `shift` bits.
        shifts = rng.integers(bits(t) + 1, bits(t) + 29, count)
        zeros = [
            f.constant([rng.integers(-128, 128) * (u == "i8")], u) for u in (t, to)
        ]
        scale = (
            f.constant(rng.integers(0, 2**31, count), "i32"),
            f.constant(shifts, "i8"),
        )
        attributes = f"""scale32 = true, per_channel = {str(per_channel).lower()},
            rounding_mode = #tosa.rounding_mode<{mode}_ROUND>,
            input_unsigned = {str(is_unsigned and per_channel).lower()},
            output_unsigned = {str(is_unsigned and not per_channel).lower()}"""
        f.add("tosa.rescale", [integers(t), *scale, *zeros], to, attributes=attributes)


def build_tosa(t):
    f = Function()
    x = f.argument(sample(t))
    for other in DTYPES:
        if other != t:
            f.add("tosa.cast", [x], other)
    pair = [x, f.argument(sample(t))]
    f.add("tosa.select", [integers("i1"), *pair], t)
    if t == "i1":
        for op in ["and", "or", "xor"]:
            f.add(f"tosa.logical_{op}", pair, t)
        f.add("tosa.logical_not", [x], t)
    if t not in INTEGERS:
        return f

    for op in [
        "add",
        "sub",
        "maximum",
        "minimum",
        "bitwise_and",
        "bitwise_or",
        "bitwise_xor",
    ]:
        f.add(f"tosa.{op}", pair, t)
    f.add("tosa.add", [x, f.constant([5], t)], t)
    for op in ["abs", "bitwise_not", "clz"]:
        f.add(f"tosa.{op}", [x], t)
    for op in ["equal", "greater", "greater_equal"]:
        f.add(f"tosa.{op}", pair, "i1")
    for op in ["logical_left_shift", "logical_right_shift"]:
        f.add(f"tosa.{op}", shift_operands(t), t)
    for rounds in ["false", "true"]:
        op = "tosa.arithmetic_right_shift"
        f.add(op, shift_operands(t), t, attributes=f"round = {rounds}")
    f.add("tosa.clamp", [x], t, attributes=f"min_val = -5 : {t}, max_val = 99 : {t}")
    f.add("tosa.mul", [*pair, f.constant([0], "i8")], t if t == "i64" else "i32")
    if t == "i8":
        for zeros in [(0, 0), (-7, 100)]:
            f.add("tosa.negate", [x, *(f.constant([z], t) for z in zeros)], t)
    else:
        negatable = np.maximum(integers(t), -np.iinfo(DTYPES[t]).max)
        f.add("tosa.negate", [negatable, f.constant([0], t), f.constant([0], t)], t)
    if t == "i32":
        for shift in [f.constant([31], "i8"), f.constant([62], "i8"), np.int8([33])]:
            f.add("tosa.mul", [*pair, shift], t)
    if bits(t) >= 32:
        f.add("tosa.intdiv", division_operands(t), t)
    if bits(t) <= 32:
        add_rescales(f, t)
    return f


def run(*command):
    subprocess.run(command, check=True)


def run_upstream(f, stem, cxx):
    pipeline = " ".join(UPSTREAM.split())
    run("mlir-opt", f"{stem}.mlir", f"--pass-pipeline={pipeline}", "-o", f"{stem}.llvm")
    run("mlir-translate", "--mlir-to-llvmir", f"{stem}.llvm", "-o", f"{stem}.ll")
    flags = ["-O0", "-filetype=obj", "-relocation-model=pic"]
    run("llc", *flags, f"{stem}.ll", "-o", f"{stem}.o")
    run(cxx, "-shared", f"{stem}.o", "-o", f"{stem}.so")
    outputs = [np.zeros(COUNT, DTYPES[t]) for _, t, _ in f.results]
    inputs = [array.copy() for array in f.inputs]  # Bufferisation reuses them.
    pointers = [ctypes.c_void_p(array.ctypes.data) for array in inputs + outputs]
    ctypes.CDLL(f"{stem}.so").f(*pointers)
    # LLVM promises only the low bit of a stored i1.
    return [x.view(np.uint8) & 1 == 1 if x.dtype == bool else x for x in outputs]


def run_elemops(f, stem):
    for index, array in enumerate(f.inputs):
        np.save(f"{stem}.in{index}.npy", array)
    inputs = [f"--input={stem}.in{index}.npy" for index in range(len(f.inputs))]
    paths = [f"{stem}.out{index}.npy" for index in range(len(f.results))]
    outputs = [f"--output={path}" for path in paths]
    run("elemops-runner", f"{stem}.mlir", "--check", *inputs, *outputs)
    return map(np.load, paths)


def main(dialect, scratch, cxx):
    Path(scratch).mkdir(exist_ok=True)
    np.seterr(all="ignore")
    build = {"arith": build_arith, "tosa": build_tosa}[dialect]
    wrong = 0
    for t in DTYPES if dialect == "tosa" else ["i1", *INTEGERS]:
        f, stem = build(t), f"{scratch}/{t}"
        Path(f"{stem}.mlir").write_text(f.render())
        outputs = run_upstream(f, stem, cxx), run_elemops(f, stem)
        for (_, _, line), theirs, ours in zip(f.results, *outputs, strict=True):
            if ours.tobytes() != theirs.tobytes():
                differs = ours != theirs
                print(f"{line}\n  {ours[differs][:4]}, not {theirs[differs][:4]}")
                wrong += 1
    return wrong > 0


sys.exit(main(*sys.argv[1:]))
