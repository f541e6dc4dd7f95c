"""How processor time and memory grow with ten times the work. It needs Linux or macOS.

    python3 run.py python benchmarks/scaling.py [PATTERN]

The smaller size runs three times, and each run is a new process. That first does a few items of the
same kind, which counts as start-up. No two items are alike, so none is answered from a cache.
"""

import io
import re
import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.marking import ROOT, chain, submission
from benchmarks.tables import head, row
from verify.cli import main as verify

MOST_GROWTH = 12
_FEW = 3
LET = r"Let $x, y \in \mathbb{R}$, $w \in \mathbb{R}^d$ and $A \in \mathbb{R}^{d \times d}$."
CLAIMS = [
    r"$$(x + @y)^2 = x^2 + 2 \cdot @xy + @^2 y^2$$",
    r"$$\nabla_w \|Aw - @w\|^2 = 2(A - @I)^\top (A - @I) w$$",
    r"$$x^2 + @^2 \ge 2 \cdot @x$$",
    r"$$(x + @)^2 = x^2 + @^2$$",
    r"$$w^\top (A^\top A + @I) w \ge 0$$",
]
THEOREM = """from verify import dimension, matrix, norm, theorem, vector

d = dimension("d")
A, v = matrix("A", d, d), vector("v", d)


@theorem("Made up", source="None", claim=norm(A * v + {k} * v) ** 2 >= 4 * {k} * v.T * A * v)
def made_up_{k}(proof):
    proof.have(norm(A * v - {k} * v) ** 2 >= 0)
"""


def _paragraphs(patterns, numbers):
    """In a pattern, @ stands for the number, and # for the one before it."""
    filled = (
        patterns[k % len(patterns)].translate({ord("@"): str(k), ord("#"): str(k - 1)})
        for k in numbers
    )
    return "\n\n".join(filled)


def _steps(numbers):
    return chain("(x + y)^2", *(f"= (x + {k})^2 + (y - {k})(2x + y + {k})" for k in numbers))


def _worksheet(opening, body, folder, numbers):
    (folder / "sheet.md").write_text(f"{opening}\n\n{body(numbers)}\n", "utf-8")
    return ["check", folder / "sheet.md"]


def _sheet_of(opening, *patterns):
    return partial(_worksheet, opening, partial(_paragraphs, patterns))


def _theorems(folder, numbers):
    for k in numbers:
        (folder / f"made_up_{k}.py").write_text(THEOREM.format(k=k), "utf-8")
    return ["list", "--json", folder]


def _class(folder, numbers):
    sheet = folder.parent / "sheet"
    if not sheet.exists():
        _run(["assign", ROOT / "examples/descent.md", "--no-pdf", "-o", sheet])
    (folder / "class").mkdir()
    for k in numbers:
        text, _ = submission(Random(k), k % 5 == 0, False)
        (folder / "class" / f"made-up-{k}.md").write_text(text, "utf-8")
    return ["grade", sheet, folder / "class", "-o", folder / "marks", "--jobs", 1]


WORK = {
    "Claims in a file": (20, _sheet_of(LET, *CLAIMS)),
    "Claims, nothing declared": (20, _sheet_of("", *CLAIMS)),
    "Steps in a chain": (20, partial(_worksheet, LET, _steps)),
    "Steps, nothing declared": (20, partial(_worksheet, "", _steps)),
    "Paragraphs with Since": (20, _sheet_of("", "Since $x + y > @$, we get $$x + y + 1 > @$$")),
    "Definitions with Define": (20, _sheet_of(LET, "Define $z_{@} = @x + y$. $$z_{@} - y = @x$$")),
    "Definitions in displays": (20, _sheet_of("", "$$z_{@} = @x + y$$ $$z_{@} - y = @x$$")),
    "Definitions, each from the last": (
        20,
        _sheet_of("", "$$z_{@} = z_{#} + x$$ $$z_{@} - x = z_{#}$$"),
    ),
    "Assumptions": (20, _sheet_of(LET, "Let $c_{@} > @$. Then $c_{@}^2 + x^2 > @$.")),
    "Theorems in a folder": (5, _theorems),
    "Submissions in a class": (5, _class),
}


def _used():
    """Processor seconds so far, and the most megabytes in any one process."""
    usage = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return sum(u.ru_utime + u.ru_stime for u in usage), max(u.ru_maxrss for u in usage) / unit


def _run(arguments):
    start = _used()[0]
    with redirect_stdout(io.StringIO()) as output:
        status = verify(list(map(str, arguments)))
    assert status != 2, output.getvalue()
    return _used()[0] - start


class Measured(NamedTuple):
    start_up: float
    seconds: float
    """Those that the items add to start-up."""
    megabytes: float


def _measured(name, count):
    with tempfile.TemporaryDirectory() as root:

        def seconds(first, items):
            folder = Path(root, str(first))
            folder.mkdir()
            return _run(WORK[name][1](folder, range(first, first + items)))

        seconds(110, 5)
        start = _used()[0]
        if WORK[name][1] is not _class:
            return Measured(start, seconds(200, count), _used()[1])
        # Each run starts its own workers.
        again = seconds(120, _FEW)
        return Measured(start, seconds(200, count + _FEW) - again, _used()[1])


def main(pattern=""):
    print(head("Work", "Sizes", "Start-up", "Time after it", "Growth", "Peak memory", "Growth"))
    worst = 0
    for name, (size, _) in WORK.items():
        if not re.search(pattern, name):
            continue
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            *short, large = pool.map(_measured, [name] * 4, [size] * 3 + [10 * size])
        small = Measured(*map(median, zip(*short, strict=True)))
        slower, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
        worst = max(worst, slower, larger)
        times = f"{small.seconds:.2f} → {large.seconds:.2f} s", f"{slower:.1f}×"
        peaks = f"{small.megabytes:.0f} → {large.megabytes:.0f} MB", f"{larger:.1f}×"
        print(
            row(name, f"{size} → {10 * size}", f"{small.start_up:.1f} s", *times, *peaks),
            flush=True,
        )
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
