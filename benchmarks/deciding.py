"""Time `decide` against the baseline file, side by side and in CPU time.

python benchmarks/deciding.py [CASES.jsonl]
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import chain
from pathlib import Path

from verify import decide
from verify.reader import Claim, read

ROOT = Path(__file__).parents[1]
SHEET_CLAIMS = 10


def cpu_seconds(*command: str) -> float:
    """Of a new Python process."""

    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = so_far()
    subprocess.run([sys.executable, *command], cwd=ROOT, capture_output=True, check=False)
    return so_far() - before


def claims_of(worksheet: str) -> list[Claim]:
    return [item for item in read(worksheet).items if isinstance(item, Claim)]


def seconds_by_verdict(worksheets: list[str]) -> dict[str, list[float]]:
    seconds = defaultdict(list)
    for claim in (claim for worksheet in worksheets for claim in claims_of(worksheet)):
        started = time.process_time()
        kind = decide(claim.claim, claim.given).kind
        seconds[kind].append(time.process_time() - started)
    return seconds


def cold_sheet(worksheets: list[str]) -> float:
    """Ten claims from all over the file, each under a heading of its own."""
    single = [worksheet for worksheet in worksheets if len(claims_of(worksheet)) == 1]
    chosen = single[:: max(len(single) // SHEET_CLAIMS, 1)][:SHEET_CLAIMS]
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "sheet.md")
        sheet.write_text("".join(f"# Part\n\n{worksheet}\n" for worksheet in chosen), "utf-8")
        return cpu_seconds("-c", "from verify.cli import main; main()", "check", str(sheet))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = ROOT / "tests/worksheets/textbook.jsonl"
    parser.add_argument("cases", nargs="?", type=Path, default=default)
    lines = parser.parse_args().cases.read_text("utf-8").splitlines()
    worksheets = [json.loads(line)["worksheet"] for line in lines]
    baseline = cpu_seconds("-m", "pytest", "benchmarks/baseline.py")
    print(f"baseline B: {baseline:.2f} s")
    print(f"ten claims from a cold start: {cold_sheet(worksheets) / baseline:.2f} B")
    seconds = seconds_by_verdict(worksheets)
    for kind, times in [*sorted(seconds.items()), ("all", [*chain(*seconds.values())])]:
        median, total = statistics.median(times), sum(times) / baseline
        print(
            f"{kind:12}{len(times):4} claims, median B/{baseline / median:.0f}, total {total:.1f} B"
        )


if __name__ == "__main__":
    main()
