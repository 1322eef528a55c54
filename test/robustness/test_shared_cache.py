"""Several processes share a cache that is in a bad way, and all must be right."""

import os

import programs
import pytest

SOURCES = [programs.divisions(size) for size in (1, 2, 3)]


@pytest.fixture(params=["cpu", "cuda-sim"])
def race(request, tools):
    def run():
        flags = [f"--device={request.param}", "--check"]
        processes = [
            tools.start(source, *flags, inputs=["random:999"] * 3)
            for source in SOURCES * 2
        ]
        for process in processes:
            tools.finish(process)
        return {path: path.read_bytes() for path in tools.cache.glob("llvmcache-*")}

    return run


def test_empty(race):
    assert len(race()) == len(SOURCES)


@pytest.mark.parametrize("damage", ["truncate", "flip", "swap"])
def test_damaged(race, damage):
    entries = race()
    intact = list(entries.values())
    for number, (path, data) in enumerate(entries.items()):
        damaged = {
            "truncate": data[: len(data) // 2],
            "flip": data[:-100] + bytes([data[-100] ^ 1]) + data[-99:],
            "swap": intact[number - 1],
        }
        path.write_bytes(damaged[damage])
    assert race() == entries


def test_full(race, tools):
    # As on a full disk, each write gets part of the way.
    tools.wrapper = ["prlimit", "--fsize=100"]
    assert race() == {}


def test_read_only(race, tools):
    entries = race()
    entries.popitem()[0].unlink()
    tools.cache.chmod(0o500)
    if os.geteuid() == 0:
        # Root would write regardless.
        tools.wrapper = ["setpriv", "--bounding-set=-dac_override"]
    assert race() == entries
