"""Times ElemOps beside its peers, and writes a table, JSON and a chart."""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import Any

import elemops
import report
from cases import SUITES, Case
from machine import Machine, as_tuple, dtype_name, get_machine
from peers import PEERS, Prepared, Problem


def time_checked(problem: Problem, prepared: Prepared) -> float:
    """Microseconds per call."""
    machine = problem.machine
    results = prepared.call()
    if prepared.wait:
        prepared.wait(results)
    for result, expected in zip(as_tuple(results), problem.expected, strict=True):
        if not machine.equal(machine.adopt(result), expected):
            raise ValueError("wrong result")
    del results
    return machine.time(prepared.call, prepared.wait) * 1e6


def measure(machine: Machine, case: Case, run: dict[str, Any]) -> dict[str, Any]:
    peers, copy, fill, failures = (
        run[key] for key in ("peers", "copy", "fill", "failures")
    )
    arrays = [given.make(machine) for given in case.inputs]
    problem = Problem(machine, case, arrays, as_tuple(case.function(*arrays)))
    written = sum(x.nbytes for x in problem.expected)
    floor = (
        written / fill
        if case.only_writes
        else (case.bytes_read(machine) + written) / copy
    )

    function = elemops.jit(case.function)
    outputs = tuple(machine.empty(x.shape, dtype_name(x)) for x in problem.expected)
    out = outputs if len(outputs) > 1 else outputs[0]
    row = {
        "floor": floor * 1e6,
        report.INTO_OUTPUT: time_checked(
            problem, Prepared(lambda: function(*arrays, out=out))
        ),
    }
    if peers:
        row[report.ALLOCATING] = time_checked(
            problem, Prepared(lambda: function(*arrays))
        )
    for name in peers:
        try:
            if prepared := PEERS[machine.name][name](problem):
                row[name] = time_checked(problem, prepared)
        except Exception as error:  # One peer's failure should not end the run.
            failures.append(f"{name} on {case.name}")
            print(f"  {name} failed: {error!r:.200}", file=sys.stderr)
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", choices=PEERS)
    parser.add_argument("--suite", choices=SUITES, default="headline")
    parser.add_argument(
        "--cases", default="", help="a regular expression for their names"
    )
    parser.add_argument(
        "--peers", nargs="*", help="by default, all for the headline suite"
    )
    parser.add_argument("--output", type=Path, default=Path("build/benchmarks"))
    options = parser.parse_args()
    peers = options.peers
    if peers is None:
        peers = list(PEERS[options.device]) if options.suite == "headline" else []
    if unknown := set(peers) - set(PEERS[options.device]):
        parser.error(f"no such peer on this device: {', '.join(unknown)}")

    machine = get_machine(options.device)
    copy, fill = machine.measure_bandwidth()
    cases = [
        c for c in SUITES[options.suite](machine) if re.search(options.cases, c.name)
    ]
    if not cases:
        parser.error("no case has such a name")
    rows: dict[str, Any] = {}
    run = {
        "machine": machine.describe(),
        "copy": copy,
        "fill": fill,
        "peers": peers,
        "failures": [],
        "cases": rows,
    }
    options.output.mkdir(parents=True, exist_ok=True)
    stem = options.output / f"{options.suite}-{options.device}"
    for number, case in enumerate(cases, 1):
        rows[case.name] = measure(machine, case, run)
        times = ", ".join(
            f"{name} {time:.0f}" for name, time in rows[case.name].items()
        )
        print(f"[{number}/{len(cases)}] {case.name}: {times} us", file=sys.stderr)
        stem.with_suffix(".json").write_text(json.dumps(run, indent=1))

    table = report.table(run)
    stem.with_suffix(".md").write_text(table)
    print(table)
    report.chart(run, stem.with_suffix(".svg"))


if __name__ == "__main__":
    main()
