"""Random programs of views and broadcasts, against NumPy."""

import random

import numpy as np
import pytest
from harness import assert_same


class Program:
    """Grows a function on `ui16` one op at a time, computing it as it goes."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.dynamic = self.random.choice([0, 0.5, 1, 1])
        self.arguments, self.lines, self.values = [], [], []
        self.argument([self.extent() for _ in range(self.random.randint(1, 3))])
        steps = [self.add, self.add, self.permute, self.slice, self.reshape]
        steps += [self.reshape, self.stack, self.broadcast, self.bitcast, self.iota]
        for _ in range(self.random.randint(2, 8)):
            value = self.random.choice(self.values[-2:])
            if value[2].size < 2000 and value[2].ndim < 6:
                self.random.choice(steps)(value)
        self.results = [self.values[-1], *self.random.choices(self.values, k=seed % 3)]

    def extent(self):
        return self.random.choices([0, 1, 2, 3, 4, 6], [1, 8, 8, 8, 8, 8])[0]

    def type_of(self, array):
        extents = [
            "?" if self.random.random() < self.dynamic else n for n in array.shape
        ]
        element = f"ui{8 * array.itemsize}"
        return f"tensor<{'x'.join(map(str, [*extents, element]))}>"

    def argument(self, shape):
        generator = np.random.default_rng(self.random.getrandbits(32))
        array = generator.integers(0, 2**16, shape, "u2")
        array = np.array(array, order=self.random.choice("CCF"))
        value = (f"%arg{len(self.arguments)}", self.type_of(array), array)
        self.arguments.append(value)
        self.values.append(value)
        return value

    def emit(self, op, operands, suffix, array):
        array = np.array(array, order="C")
        value = (f"%{len(self.lines)}", self.type_of(array), array)
        self.lines.append(
            f"{value[0]} = elemops.{op} {', '.join(v[0] for v in operands)}{suffix}"
            f" : ({', '.join(v[1] for v in operands)}) -> {value[1]}"
        )
        if array.dtype == "u2":
            self.values.append(value)
        return value

    def extents(self, shape):
        """Spells a shape, reading some extents off values that have them."""
        spelled = []
        for n in shape:
            axes = [
                (v, i) for v in self.values for i, m in enumerate(v[2].shape) if m == n
            ]
            if axes and self.random.random() < self.dynamic:
                (name, type, _), axis = self.random.choice(axes)
                n = f"%{len(self.lines)}"
                self.lines.append(f"{n} = tensor.dim {name}, %c{axis} : {type}")
            spelled.append(str(n))
        return f"[{', '.join(spelled)}]"

    def like(self, value, shape):
        others = [v for v in self.values if v[2].shape == tuple(shape)]
        if others and self.random.random() < 0.6:
            return self.random.choice(others)
        return self.argument(shape)

    def add(self, value):
        shape = [self.random.choice([1, n, n, n]) for n in value[2].shape]
        other = self.like(value, shape[self.random.choice([0, 0, 1]) :])
        self.emit("add", [value, other], "", np.add(value[2], other[2]))

    def permute(self, value):
        order = self.random.sample(range(value[2].ndim), value[2].ndim)
        self.emit("permute", [value], f" {order}", value[2].transpose(order))

    def slice(self, value):
        subscripts, spelled = [], []
        for n in value[2].shape:
            if n > 0 and self.random.random() < 0.2:
                subscripts.append(self.random.randrange(-n, n))
                spelled.append(str(subscripts[-1]))
                continue
            start = self.random.choice([None, None, None, 1, 2, -1, -3, 9])
            stop = self.random.choice([None, None, None, None, 3, -1, -9])
            step = self.random.choice([1, 1, 1, 2, 3, -1, -2])
            subscripts.append(slice(start, stop, step))
            spelled.append(f"{start or ''}:{stop or ''}:{step}")
        array = value[2][tuple(subscripts)]
        self.emit("slice", [value], f"[{', '.join(spelled)}]", array)

    def reshape(self, value):
        shape, rest = [], value[2].size
        for _ in range(self.random.randint(0, 2)):
            shape.append(self.random.choice([d for d in range(1, 7) if rest % d == 0]))
            rest //= shape[-1]
        place = self.random.randint(0, len(shape))
        shape.insert(place, self.random.choice([-1, -1, rest]))
        suffix = f" to {self.extents(shape)}"
        self.emit("reshape", [value], suffix, value[2].reshape(shape))

    def stack(self, value):
        count = self.random.randint(0, 2)
        operands = [value, *(self.like(value, value[2].shape) for _ in range(count))]
        axis = self.random.choice([0, value[2].ndim, value[2].ndim])
        array = np.stack([v[2] for v in operands], axis)
        self.emit("stack", operands, f" axis {axis}", array)

    def broadcast(self, value):
        shape = [2, *(self.extent() if n == 1 else n for n in value[2].shape)]
        suffix = f" to {self.extents(shape)}"
        self.emit("broadcast", [value], suffix, np.broadcast_to(value[2], shape))

    def bitcast(self, value):
        if value[2].ndim == 0:
            return
        other = self.random.choice(["u1", "u1" if value[2].shape[-1] % 2 else "u4"])
        value = self.emit("bitcast", [value], "", value[2].copy("C").view(other))
        value = self.emit("mul", [value, value], "", value[2] * value[2])
        if other == "u1" and self.random.random() < 0.5:
            self.emit("cast", [value], "", value[2].astype("u2"))
        else:
            self.emit("bitcast", [value], "", value[2].view("u2"))

    def iota(self, value):
        shape = value[2].shape
        if shape:
            axis = self.random.randrange(len(shape))
            suffix = f"{self.extents(shape)} axis {axis}"
            indices = self.emit("iota", [], suffix, np.indices(shape, "u2")[axis])
            self.emit("xor", [value, indices], "", value[2] ^ indices[2])

    def render(self):
        signature = ", ".join(f"{name}: {type}" for name, type, _ in self.arguments)
        types = ", ".join(v[1] for v in self.results)
        lines = [f"%c{i} = arith.constant {i} : index" for i in range(8)]
        lines += self.lines
        lines.append(f"return {', '.join(v[0] for v in self.results)} : {types}")
        body = "".join(f"  {line}\n" for line in lines)
        return f"func.func @random({signature}) -> ({types}) {{\n{body}}}\n"


@pytest.mark.parametrize("seed", range(40))
def test_random_program(device, seed):
    program = Program(seed)
    inputs = [array for _, _, array in program.arguments]
    outputs = device.run(program.render(), *inputs, outputs=len(program.results))
    for output, (_, _, expected) in zip(outputs, program.results, strict=True):
        assert_same(output, expected)
