"""The examples, against independent implementations and published test vectors."""

import numpy as np
import pytest
from harness import EXAMPLES, assert_same

WORD = 2**32 - 1


@pytest.fixture
def random():
    generator = np.random.default_rng(0)

    def integers(dtype, *shape):
        limits = np.iinfo(dtype)
        return generator.integers(limits.min, limits.max, shape, dtype, endpoint=True)

    return integers


def check(device, name, inputs, *expected):
    outputs = device.run(EXAMPLES / f"{name}.mlir", *inputs, outputs=len(expected))
    for output, array in zip(outputs, expected, strict=True):
        assert_same(output, array)


def test_int4_dequantize(device, random):
    packed = random("u1", 7, 1061)
    scales = (random("i2", 7) / 1000).astype("f2")
    codes = np.empty((7, 2122), "i1")
    codes[:, 0::2], codes[:, 1::2] = packed % 16, packed // 16
    weights = (codes - 8).astype("f2") * scales[:, None]
    check(device, "int4_dequantize", [packed, scales], weights)


def test_token_bitmask(device, random):
    logits, mask = random("i2", 3, 32 * 67).astype("f4"), random("i4", 3, 67)
    allowed = np.unpackbits(mask.view("u1"), axis=1, bitorder="little")
    masked = np.where(allowed, logits, np.float32("-inf"))
    check(device, "token_bitmask", [logits, mask], masked)


def test_hamming(device, random):
    queries, keys = random("u4", 2, 3, 37), random("u4", 2, 3, 131)
    rows = np.unpackbits(queries[..., None, None].view("u1"), axis=-1)
    columns = np.unpackbits(keys[..., None, :, None].view("u1"), axis=-1)
    distances = np.sum(rows != columns, axis=-1, dtype="u1")
    check(device, "hamming", [queries, keys], distances)


def test_morton(device, random):
    points = random("u4", 2111, 3)
    codes = np.zeros(len(points), "u8")
    for bit in range(63):
        codes |= (points[:, bit % 3].astype("u8") >> bit // 3 & 1) << bit
    check(device, "morton", [points], codes)


def murmur3(key, seed):
    def rotate(x, count):
        return (x << count | x >> 32 - count) & WORD

    block = rotate(key * 0xCC9E2D51 & WORD, 15) * 0x1B873593 & WORD
    state = (rotate(seed ^ block, 13) * 5 + 0xE6546B64 & WORD) ^ 4
    for shift, factor in [(16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1)]:
        state = (state ^ state >> shift) * factor & WORD
    return state


def test_murmur3_known_hashes(device):
    keys = np.array([0, 0x87654321, WORD], "u4")
    hashes = np.array([0x2362F9DE, 0xF55B516B, 0x76293B50], "u4")
    check(device, "murmur3_bucket", [keys, 0, WORD], hashes)


@pytest.mark.parametrize("count", [1, 1024, 1000003])
def test_murmur3_bucket(device, random, count):
    keys = random("u4", 2111)
    buckets = np.array([murmur3(key, 42) % count for key in keys.tolist()], "u4")
    check(device, "murmur3_bucket", [keys, 42, count], buckets)


def philox(counter, key):
    a, b, c, d = counter
    for step in range(10):
        high0, low0 = divmod(a * 0xD2511F53, 2**32)
        high1, low1 = divmod(c * 0xCD9E8D57, 2**32)
        a = high1 ^ b ^ (key[0] + step * 0x9E3779B9 & WORD)
        c = high0 ^ d ^ (key[1] + step * 0xBB67AE85 & WORD)
        b, d = low1, low0
    return a, b, c, d


@pytest.mark.parametrize(
    ("counter", "key", "answer"),
    [
        ([0] * 4, [0] * 2, [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]),
        ([WORD] * 4, [WORD] * 2, [0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD]),
        (
            [0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344],
            [0xA4093822, 0x299F31D0],
            [0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1],
        ),
    ],
)
def test_philox(device, random, counter, key, answer):
    """The first row is a known answer, and the rest are computed."""
    counters = [counter, *random("u4", 1100, 4).tolist()]
    words = [answer, *(philox(counter, key) for counter in counters[1:])]
    check(device, "philox", [np.array(counters, "u4"), *key], np.array(words, "u4"))


@pytest.mark.parametrize("extents", [(37, 1021, 333), (1, 2**32 + 1, 64)])
def test_unravel_index(device, random, extents):
    flat = random("i8", 2111) & 2**50 - 1
    indices = np.unravel_index(flat, (2**50 // np.prod(extents) + 1, *extents))
    check(device, "unravel_index", [flat, *extents], *indices)


def test_civil_date(device, random):
    day = 86400 * 10**9
    midnights = np.arange(10500, 11500) * day
    ns = np.concatenate([random("i8", 2111), midnights, midnights - 1, [-1, 2**63 - 1]])
    dates = (ns // day).astype("M8[D]").tolist()
    years, months, days = np.array([(d.year, d.month, d.day) for d in dates]).T
    expected = years.astype("i2"), months.astype("i1"), days.astype("i1")
    check(device, "civil_date", [ns], *expected)


def test_requantize(device, random):
    sums, multipliers = random("i4", 9, 263), random("i4", 263)
    exact = sums.astype(object) * multipliers.astype(object)
    result = np.clip((2 * exact + 2**54) // 2**55 - 3, -128, 127).astype("i1")
    check(device, "requantize", [sums, multipliers, 54, -3], result)


def test_unpack_12bit(device, random):
    pixels = random("u2", 2 * 2111) % 4096
    packed = np.empty(3 * 2111, "u1")
    packed[0::3], packed[1::3] = pixels[0::2] // 16, pixels[1::2] // 16
    packed[2::3] = pixels[0::2] % 16 + pixels[1::2] % 16 * 16
    check(device, "unpack_12bit", [packed], pixels)
