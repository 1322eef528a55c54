"""A run's table and chart. Times are in microseconds."""

from pathlib import Path
from statistics import geometric_mean
from typing import Any

INTO_OUTPUT = "ElemOps out="
ALLOCATING = "ElemOps"


def best_peer(run: dict[str, Any], row: dict[str, float]) -> float | None:
    return min((row[peer] for peer in run["peers"] if peer in row), default=None)


def table(run: dict[str, Any]) -> str:
    rows, peers = run["cases"], run["peers"]
    columns = ["floor", INTO_OUTPUT, *([ALLOCATING, *peers] if peers else [])]
    header = [
        "Case",
        *columns,
        "out= / floor",
        *(["best peer / ElemOps"] if peers else []),
    ]
    lines, ratios, speedups = [header, ["---"] + ["---:"] * (len(header) - 1)], [], []
    for name, row in rows.items():
        ratios.append(row[INTO_OUTPUT] / row["floor"])
        cells = [
            name,
            *(f"{row[c]:.0f}" if c in row else "" for c in columns),
            f"{ratios[-1]:.2f}",
        ]
        if best := best_peer(run, row):
            speedups.append(best / row[ALLOCATING])
            cells.append(f"{speedups[-1]:.2f}")
        lines.append(cells)

    summary = (
        f"{run['machine']}: copy {run['copy'] / 1e9:.0f} GB/s,"
        f" fill {run['fill'] / 1e9:.0f} GB/s. "
        f"Over the floor: geomean {geometric_mean(ratios):.2f},"
        f" worst {max(ratios):.2f}."
    )
    if speedups:
        summary += (
            f" Speed-up over each case's best peer:"
            f" geomean {geometric_mean(speedups):.2f},"
            f" worst {min(speedups):.2f}."
        )
    if run["failures"]:
        summary += f" Failed or wrong, and left out: {', '.join(run['failures'])}."
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) + f"\n{summary}\n"


def chart(run: dict[str, Any], path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    rows = run["cases"]
    series = {
        ALLOCATING: (
            "#0072b2",
            "o",
            [row.get(ALLOCATING, row[INTO_OUTPUT]) for row in rows.values()],
        )
    }
    if run["peers"]:
        first = run["peers"][0]
        series["best peer"] = (
            "#e69f00",
            "x",
            [best_peer(run, row) for row in rows.values()],
        )
        series[first] = "#777777", "|", [row.get(first) for row in rows.values()]

    figure = Figure(figsize=(8, 1.2 + 0.2 * len(rows)), layout="constrained")
    axes = figure.subplots()
    axes.axvline(1, color="black", linewidth=0.8)
    for label, (color, marker, times) in series.items():
        points = [
            (time / rows[name]["floor"], name)
            for name, time in zip(rows, times, strict=True)
            if time
        ]
        axes.plot(*zip(*points, strict=True), marker, color=color, label=label)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set(title=run["machine"], xlabel="time / memory floor (lower is better)")
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.grid(axis="y", alpha=0.25)
    axes.legend()
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})
