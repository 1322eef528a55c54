"""Casts from each type to each type, and bitcasts."""

from functools import cache

import numpy as np
import pytest
from builder import Function
from harness import assert_same
from oracle import FLOATS, INTEGERS, TYPES
from samples import BODY_AND_TAIL, cast_sources


@cache
def casts_from(t):
    f = Function()
    a = f.repeated(t, cast_sources(t))
    f.returns(*(f.apply("cast", a, to=to) for to in TYPES))
    if t not in FLOATS:
        f.returns(*(f.apply("cast saturate", a, to=to) for to in INTEGERS))
    return f


@pytest.mark.parametrize("t", TYPES, ids=str)
def test_cast(device_or_folder, t):
    device_or_folder.check(casts_from(t))


@pytest.mark.parametrize("name", ["ui8", "i16", "f32", "i64", "ui128"])
def test_bitcast(device, name):
    numbers = {t.name: t for t in INTEGERS + FLOATS}
    t = numbers[name]
    targets = [numbers[to] for to in ("i8", "bf16", "ui32", "f64", "i128")]
    results = ", ".join(f"tensor<?x?x{to}>" for to in targets)
    casts = "".join(
        f"%{to} = elemops.bitcast %a : (tensor<?x?x{t}>) -> tensor<?x?x{to}>\n"
        for to in targets
    )
    source = f"""
    func.func @main(%a: tensor<?x?x{t}>) -> ({results}) {{
      {casts}
      return {", ".join(f"%{to}" for to in targets)} : {results}
    }}"""
    # No byte has the bit that every NaN has, whose payload might change.
    shape = 3, BODY_AND_TAIL // 16 * 16
    a = (np.random.default_rng(0).integers(0, 256, shape, "u1") & 0xBF).view(t.dtype)
    for output, to in zip(device.run(source, a, outputs=5), targets, strict=True):
        assert_same(output, a.view(to.dtype))
