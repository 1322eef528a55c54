"""Runs a page's examples: examples.py transcripts|excerpts|recipes PAGE

In what a page shows, `...` stands for anything.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert found, f"the page has no {language} block"
    return found


def assert_shown(shown, actual):
    """Each line of `shown` is in `actual`, in order, whatever its SSA names."""

    def normal(text):
        return re.sub(r"[ \t]+", " ", re.sub(r"%[\w#]+", "%", text))

    actual, position = normal(actual), 0
    for line in normal(shown).splitlines():
        pattern = ".*".join(re.escape(part.strip()) for part in line.split("..."))
        match = re.compile(pattern).search(actual, position)
        assert match, f"not in the output: {line}"
        position = match.end()


def run(command, text=None, folder=ROOT):
    done = subprocess.run(
        command, shell=True, cwd=folder, input=text, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def transcripts(page):
    for block in blocks(page, "console"):
        for entry in block.replace("\\\n", "").split("$ ")[1:]:
            command, shown = entry.split("\n", 1)
            assert_shown(shown, run(command.replace("build/bin/", "")))


def excerpts(page):
    """The first block is a program. Each other one is IR after a heading's pass."""
    dumps = run(
        "elemops-opt --elemops-lower-to-nvvm=chip=sm_90 --mlir-print-ir-after-all"
        " --mlir-disable-threading",
        blocks(page, "mlir")[0],
    ).split("// -----//")
    for section in page.split("\n## ")[1:]:
        if "```mlir" in section:
            name = re.findall(r"`--([\w-]+)`", section.splitlines()[0])[-1]
            dump = next(dump for dump in dumps if f"({name})" in dump)
            assert_shown("".join(blocks(section, "mlir")), dump)


def recipes(page):
    """Runs the scripts that compile f.mlir, which is in the current folder."""
    scripts = [block for block in blocks(page, "sh") if "f.mlir" in block]
    assert scripts, "the page has no recipe"
    for script in scripts:
        run(f"bash -eo pipefail -c {shlex.quote(script)}", folder=Path.cwd())


check = {"transcripts": transcripts, "excerpts": excerpts, "recipes": recipes}[
    sys.argv[1]
]
check(Path(ROOT, sys.argv[2]).read_text())
