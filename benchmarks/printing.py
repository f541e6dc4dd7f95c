"""What printing the course adds to checking it, beside the wall time of `baseline.py`."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
VERIFY = [sys.executable, "-c", "import sys, verify.cli; sys.exit(verify.cli.main())"]
BASELINE = [
    sys.executable,
    "-m",
    "pytest",
    "-q",
    "-p",
    "no:cacheprovider",
    "benchmarks/baseline.py",
]


def seconds(command):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def main(folder):
    baselines = [seconds(BASELINE)]
    checking = seconds([*VERIFY, "list", "--json"])
    times = {}
    for name in ("course.pdf", "course.html"):
        baselines.append(seconds(BASELINE))
        times[name] = seconds([*VERIFY, "print", "-o", str(Path(folder, name))])
    baseline = median(baselines)
    print("| Command | Wall time | More than checking, in baselines |\n| --- | --- | --- |")
    print(f"| `pytest benchmarks/baseline.py` | {baseline:.1f} s | |")
    print(f"| `verify list --json`, which checks each result | {checking:.1f} s | |")
    for name, spent in times.items():
        print(
            f"| `verify print -o {name}` | {spent:.1f} s | {(spent - checking) / baseline:+.1f}× |"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(folder)
