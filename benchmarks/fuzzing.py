"""Look for a document that gives a traceback, an internal error or a hang.

    python3 run.py python benchmarks/fuzzing.py [--start SEED] [--count N] [--check-every N]
    python3 run.py python benchmarks/fuzzing.py --show SEED

Every document is read, with all its further readings. Some are also checked, and reported for the
terminal, as JSON and as HTML. `--show` prints one document, and does all of that to it.
"""

import argparse
import gc
import io
import json
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

from benchmarks.caps import OutOfTime, capped_process, capped_time
from benchmarks.fuzz_documents import fuzzed
from verify.collector import rare_collections
from verify.reader import Context, Document, FileError, read_file
from verify.report.findings import Sheet, sheet_data
from verify.report.printouts.worksheets import marked
from verify.report.saving import written
from verify.worksheets.checking import check_file
from verify.worksheets.command import options_for, print_report

SECONDS_TO_READ = 10
SECONDS_A_CLAIM = 30
CHUNK = 2_500


def read_in_full(path: Path) -> Document | None:
    try:
        document = read_file(path)
    except FileError:
        return None
    for item in document.items:
        if not isinstance(item, Context):
            list(item.others)
    return document


def check_and_report(path: Path, seconds: float, explain: bool = False) -> Sheet:
    # Cutting the font down would take most of a page's time, whatever the page says.
    no_font = patch("verify.report.writers.html.font_face", lambda page: "")
    with capped_time(seconds), no_font, redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")):
        sheet = check_file(str(path), options_for(explain))
        print_report([sheet], explain)
        print(json.dumps(sheet_data(sheet)))
        written(marked([sheet]), path.with_suffix(".html"))
    for finding in sheet.findings:
        if "an internal error" in finding.reason:
            raise AssertionError(f"{finding.position}: {finding.reason}")
    return sheet


def _exercise(seed: int, folder: Path, is_checked: bool, counts: Counter[str]) -> None:
    origin, suffix, content = fuzzed(seed)
    path = folder / f"sheet{suffix}"
    path.write_bytes(content)
    counts.update(["documents", origin, suffix])
    with capped_time(SECONDS_TO_READ):
        document = read_in_full(path)
    claims = len(document.claims) if document else 0
    counts.update({"claims read": claims, "files refused": int(document is None)})
    if is_checked:
        counts["checked"] += 1
        sheet = check_and_report(path, SECONDS_A_CLAIM * max(claims, 1), explain=seed % 4 < 2)
        counts.update(finding.verdict for finding in sheet.findings)


@rare_collections()
def _chunk(seeds: range, check_every: int) -> tuple[Counter[str], dict[int, str]]:
    gc.freeze()  # searching the libraries for garbage would take much of the time
    counts, failures, start = Counter(), {}, time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            try:
                _exercise(seed, Path(folder), seed % check_every == 0, counts)
            except (Exception, OutOfTime) as error:
                where = traceback.extract_tb(error.__traceback__)[-1]
                failures[seed] = f"{error!r:.200} at {Path(where.filename).name}:{where.lineno}"
    counts["processor seconds"] = round(time.process_time() - start)
    return counts, failures


def fuzz(seeds: range, check_every: int) -> tuple[Counter[str], dict[int, str]]:
    """The counts, and what failed at each seed. It all runs in a new process, under the caps."""
    try:
        with capped_process() as pool:
            return pool.submit(_chunk, seeds, check_every).result()
    except BrokenProcessPool:
        if len(seeds) == 1:
            return Counter(documents=1), {seeds[0]: "the process died"}
    middle = len(seeds) // 2
    first, second = fuzz(seeds[:middle], check_every), fuzz(seeds[middle:], check_every)
    return first[0] + second[0], first[1] | second[1] or {seeds[0]: f"{seeds} died as a whole"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--start", type=int, default=0)
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument(
        "--check-every", type=int, default=49, help="no multiple of 2 or 3, to reach every kind"
    )
    parser.add_argument("--show", type=int, metavar="SEED")
    arguments = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8")
    if arguments.show is not None:
        print(fuzzed(arguments.show).content.decode(errors="replace"), flush=True)
        with tempfile.TemporaryDirectory() as folder:
            _exercise(arguments.show, Path(folder), True, Counter())
        return 0
    seeds, total = range(arguments.start, arguments.start + arguments.count), Counter(failures=0)
    for first in range(0, len(seeds), CHUNK):
        counts, failures = fuzz(seeds[first : first + CHUNK], arguments.check_every)
        total.update(counts, failures=len(failures))
        for seed, failure in failures.items():
            print(f"seed {seed}: {failure}")
        print(", ".join(f"{name}: {count:,}" for name, count in sorted(total.items())), flush=True)
    return int(total["failures"] > 0)


if __name__ == "__main__":
    sys.exit(main())
