"""What printing the course adds to checking it, beside the time of `baseline.py`."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
VERIFY = [sys.executable, "-c", "import sys, verify.cli; sys.exit(verify.cli.main())"]
BASELINE = [sys.executable, "-m", "pytest", "-qp", "no:cacheprovider", "benchmarks/baseline.py"]


def clocks():
    """Wall time, and the processor time of finished child processes."""
    return np.array([time.perf_counter(), sum(os.times()[2:4])])


def seconds(command):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    start = clocks()
    subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)
    return clocks() - start


def main(folder):
    baselines, times = [seconds(BASELINE)], {}
    checking = seconds([*VERIFY, "list", "--json"])
    for name in ("course.pdf", "course.html"):
        baselines.append(seconds(BASELINE))
        times[name] = seconds([*VERIFY, "print", "-o", str(Path(folder, name))])
    baseline = np.median(baselines, axis=0)
    print("| Command | Wall time | Adds | Processor time | Adds |" + "\n" + "| --- " * 5 + "|")
    print("| `pytest benchmarks/baseline.py` | {:.1f} s | | {:.1f} s | |".format(*baseline))
    print("| `verify list --json` | {:.1f} s | | {:.1f} s | |".format(*checking))
    for name, spent in times.items():
        pairs = zip(spent, (spent - checking) / baseline, strict=True)
        cells = " | ".join(f"{total:.1f} s | {added:+.1f}×" for total, added in pairs)
        print(f"| `verify print -o {name}` | {cells} |")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(folder)
