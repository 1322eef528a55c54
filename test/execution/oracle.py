"""What each op means, in Python's exact arithmetic. Shares no code with ElemOps.

An integer or a Boolean is a Python `int`, and a float of any width a Python `float`.
"""

import math
import operator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np


@dataclass(frozen=True)
class Type:
    name: str
    bits: int

    def __str__(self):
        return self.name


@dataclass(frozen=True)
class Integer(Type):
    signed: bool

    @property
    def min(self):
        return -(1 << (self.bits - 1)) if self.signed else 0

    @property
    def max(self):
        return self.min + (1 << self.bits) - 1

    @property
    def dtype(self):
        special = {1: "?", 128: "V16"}
        kind = "i" if self.signed else "u"
        return np.dtype(special.get(self.bits, f"{kind}{self.bits // 8}"))

    def wrap(self, x):
        return (x - self.min) % (1 << self.bits) + self.min

    def clamp(self, x):
        return max(self.min, min(self.max, x))

    def encode(self, values):
        """Exact values, as the runner's .npy files hold them."""
        if self.bits < 128:
            return values.astype(self.dtype)
        items = (x.to_bytes(16, "little", signed=self.signed) for x in values.flat)
        return np.frombuffer(b"".join(items), self.dtype).reshape(values.shape)

    def decode(self, array):
        if self.bits == 1:
            return array.view("u1")
        if self.bits < 128:
            return array
        return elementwise(
            lambda item: int.from_bytes(item, "little", signed=self.signed), array
        )


@dataclass(frozen=True)
class Float(Type):
    precision: int

    @property
    def max_exponent(self):
        return (1 << (self.bits - self.precision - 1)) - 1

    @property
    def max(self):
        return math.ldexp(2 - 2.0 ** (1 - self.precision), self.max_exponent)

    @property
    def dtype(self):
        return np.dtype("V2" if self.name == "bf16" else f"f{self.bits // 8}")

    def round(self, x):
        """The nearest value to an integer or a float, ties to even."""
        if x == 0 or not math.isfinite(x):
            return float(x)
        exponent = abs(x).bit_length() if isinstance(x, int) else math.frexp(x)[1]
        unit = Fraction(2) ** (max(exponent, 2 - self.max_exponent) - self.precision)
        magnitude = round(abs(Fraction(x)) / unit) * unit
        return math.copysign(magnitude if magnitude <= self.max else math.inf, x)

    def encode(self, values):
        if self.name != "bf16":
            return values.astype(self.dtype)
        high_half = values.astype("f4").view("u4") >> 16
        return np.asarray(high_half, "u2").view(self.dtype)

    def decode(self, array):
        if self.name != "bf16":
            return array
        return np.asarray(array.view("u2").astype("u4") << 16, "u4").view("f4")


WIDTHS = (8, 16, 32, 64, 128)
I1 = Integer("i1", 1, signed=False)
SIGNED = I8, I16, I32, I64, I128 = [Integer(f"i{n}", n, True) for n in WIDTHS]
UNSIGNED = UI8, UI16, UI32, UI64, UI128 = [Integer(f"ui{n}", n, False) for n in WIDTHS]
INTEGERS = SIGNED + UNSIGNED
FLOATS = F16, BF16, F32, F64 = [
    Float("f16", 16, 11),
    Float("bf16", 16, 8),
    Float("f32", 32, 24),
    Float("f64", 64, 53),
]
TYPES = [I1, *INTEGERS, *FLOATS]


def elementwise(function, *arrays):
    with np.errstate(all="ignore"):
        results = np.frompyfunc(function, len(arrays), 1)(*arrays)
    return np.asarray(results, object)


def _truncdiv(a, b):
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


def _bits(t, a):
    return a % (1 << t.bits)


def _rotl(t, a, count):
    shifted = _bits(t, a) << count % t.bits
    return shifted | shifted >> t.bits


# Each takes the type and the operands. `evaluate` wraps what it returns.
DIVISIONS = {
    "floordiv": lambda t, a, b: b and a // b,
    "remainder": lambda t, a, b: b and a % b,
    "truncdiv": lambda t, a, b: b and _truncdiv(a, b),
    "truncrem": lambda t, a, b: b and a - b * _truncdiv(a, b),
    "ceildiv": lambda t, a, b: b and -(-a // b),
}
LOGIC = {
    "and": lambda t, a, b: a & b,
    "or": lambda t, a, b: a | b,
    "xor": lambda t, a, b: a ^ b,
    "min": lambda t, a, b: min(a, b),
    "max": lambda t, a, b: max(a, b),
}
# For floats, rounding to f64 first is harmless: it has more than twice the digits of
# any narrower type.
ARITHMETIC = {
    "add": lambda t, a, b: a + b,
    "sub": lambda t, a, b: a - b,
    "mul": lambda t, a, b: a * b,
}
INTEGER_ONLY = {
    "mulhi": lambda t, a, b: a * b >> t.bits,
    "shl": lambda t, a, b: a << b if 0 <= b < t.bits else 0,
    "shr": lambda t, a, b: a >> (b if 0 <= b < t.bits else t.bits),
    "rotl": _rotl,
    "rotr": lambda t, a, b: _rotl(t, a, -b),
}
UNARY = {
    "not": lambda t, a: ~a,
    "neg": lambda t, a: -a,
    "abs": lambda t, a: abs(a),
    "popcount": lambda t, a: _bits(t, a).bit_count(),
    "clz": lambda t, a: t.bits - _bits(t, a).bit_length(),
    "ctz": lambda t, a: (a & -a).bit_length() - 1 if a else t.bits,
}
COMPARISONS = {
    f"cmp {name}": getattr(operator, name)
    for name in ("eq", "ne", "lt", "le", "gt", "ge")
}
_OPS = {
    **DIVISIONS,
    **LOGIC,
    **ARITHMETIC,
    **INTEGER_ONLY,
    **UNARY,
    "select": lambda t, condition, a, b: a if condition else b,
}


def _cast(x, to, saturate):
    if to == I1:
        return int(x != 0)
    if isinstance(to, Float):
        return to.round(x)
    if isinstance(x, float):
        return 0 if math.isnan(x) else int(to.clamp(x))
    return to.clamp(x) if saturate else to.wrap(x)


def evaluate(op, result_type, *operands):
    """Applies `op`, spelled as in MLIR, to arrays of exact values."""
    t = result_type
    if op in ("cast", "cast saturate"):
        return elementwise(lambda x: _cast(x, t, op != "cast"), *operands)
    if op in COMPARISONS:
        return elementwise(lambda a, b: int(COMPARISONS[op](a, b)), *operands)
    fit, function = t.round if isinstance(t, Float) else t.wrap, _OPS[op]
    return elementwise(lambda *values: fit(function(t, *values)), *operands)
