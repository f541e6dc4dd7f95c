"""How long `verify grade` takes on a made-up class, beside the baseline file.

    python3 run.py python benchmarks/marking.py [SUBMISSIONS]

Each submission has 20 steps, in an order and with coefficients of its own, so that few steps are
shared. One in three has a slip, and one in ten only restates a goal.
"""

import csv
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

import psutil

from benchmarks.tables import row

ROOT = Path(__file__).resolve().parents[1]
VERIFY = [sys.executable, "-m", "verify"]
ERROR, BOUND = r"\|v - \hat w\|", r"\|I - \eta X^\top X\| \|w - \hat w\|"
THIRD = r"w_t - \eta (X^\top X w_t - X^\top y) - \hat w"


def chain(start, *lines):
    rows = " \\\\\n".join(f"&{line}" for line in lines)
    return f"$$\n\\begin{{aligned}}\n{start} {rows}\n\\end{{aligned}}\n$$"


def submission(rng, has_slip, restates):
    """Answers to examples/descent.md, and the total that they should earn."""

    def summed(*parts):
        return " + ".join(rng.sample(parts, len(parts))).replace("+ -", "- ")

    def split(term):
        share = rng.randrange(2, 999)
        return f"{share} {term}", f"-{share - 1} {term}"

    penalty, gram = rf"{rng.choice([2, 8, -4]) if has_slip else 4} \lambda w", r"X^\top X w"
    gradient = chain(
        r"\nabla R(w)",
        "= " + summed(r"\nabla L(w)", penalty),
        "= " + summed(r"\nabla_w (\frac12 (Xw - y)^\top (Xw - y))", penalty),
        "= " + summed(r"\nabla_w (\frac12 w^\top X^\top X w - y^\top X w)", penalty),
        "= " + summed(*split(gram), r"-X^\top y", penalty),
        "= " + summed(gram, r"-X^\top y", penalty),
        "= " + summed(r"X^\top (Xw - y)", penalty),
    )
    bound = chain(
        ERROR,
        r"= \|" + summed("w", r"-\eta \nabla L(w)", r"-\hat w") + r"\|",
        r"= \|" + summed(*split("w"), r"-\eta X^\top (Xw - y)", r"-\hat w") + r"\|",
        r"= \|" + summed(*split("w"), r"-\eta X^\top X (w - \hat w)", r"-\hat w") + r"\|",
        r"= \|" + summed(r"(I - \eta X^\top X) w", r"-(I - \eta X^\top X) \hat w") + r"\|",
        r"= \|(I - \eta X^\top X)(w - \hat w)\|",
        rf"\le {BOUND}",
    )
    recurrence = chain(
        r"w_{t+1} - \hat w",
        "= " + summed(*split("w_t"), r"-\eta \nabla L(w_t)", r"-\hat w"),
        "= " + summed("w_t", r"-\eta X^\top (X w_t - y)", r"-\hat w"),
        f"= {THIRD}",
        "= " + summed(*split("w_t"), r"-\eta X^\top X (w_t - \hat w)", r"-\hat w"),
        r"= (I - \eta X^\top X)(w_t - \hat w)",
    )
    scale = rng.randrange(1, 999)
    answers = [
        gradient,
        rf"$${ERROR} \le {BOUND}$$" if restates else bound,
        recurrence,
        r"Line 2: $\frac12 \|X(w - \hat w) + "
        + summed(*split(r"X \hat w"), "-y")
        + r"\|^2 - L(\hat w)$",
        rf"$\eta_{{\mathrm{{opt}}}} = {2 * scale}/{11 * scale}$ and $\rho_{{\min}} = 7/11$",
    ]
    text = "\n\n".join(f"## Answer {k}\n\n{answer}" for k, answer in enumerate(answers, 1))
    return text, 12 - has_slip - 3 * restates


def seconds(*command, cores=None):
    """Confined to that many cores, where the system allows it."""
    start = time.perf_counter()
    with psutil.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        if cores and hasattr(process, "cpu_affinity"):
            process.cpu_affinity(process.cpu_affinity()[:cores])
        assert process.wait() == 0, command
    return time.perf_counter() - start


def main(count):
    baseline = seconds(sys.executable, "-m", "pytest", "-q", "benchmarks/baseline.py")
    print(row("`pytest benchmarks/baseline.py`", f"{baseline:.1f} s", "1.0×"), flush=True)
    with tempfile.TemporaryDirectory() as name:
        folder, rng = Path(name), Random(0)
        seconds(*VERIFY, "assign", "examples/descent.md", "--no-pdf", "-o", folder / "dist")
        made = [submission(rng, k % 3 == 0, k % 10 == 0) for k in range(count)]
        assert len({text for text, _ in made}) == count
        (folder / "class").mkdir()
        for k, (text, _) in enumerate(made):
            (folder / "class" / f"made-up-{k:04}.md").write_text(text, "utf-8")
        taken = {}
        for cores in (2, 1):
            grade = ["grade", folder / "dist", folder / "class", "-o", folder / str(cores)]
            wall = taken[cores] = seconds(*VERIFY, *grade, "-j", str(cores), cores=cores)
            work = f"`verify grade`, {count} submissions, {cores} of the cores"
            print(row(work, f"{wall:.1f} s", f"{wall / baseline:.1f}×"), flush=True)
            with (folder / str(cores) / "grades.csv").open(encoding="utf-8-sig") as file:
                totals = [float(line["total"]) for line in csv.DictReader(file)]
            assert totals == [total for _, total in made], Counter(totals)
        print(f"Two cores are {taken[1] / taken[2]:.2f}× as fast as one. Every total is right.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
