"""Mutation testing of the kernel: does a test fail when its source is changed in one place?

The changes are mutmut's, and a few that drop a condition. mutmut's own runner passes over decorated
functions and module-level code, which is the normal form and every axiom, so this runs them itself.
Each mutant gets a forked process, which imports the kernel anew and stops at the first failure.
"""

import argparse
import gc
import importlib
import itertools
import json
import multiprocessing
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from multiprocessing.connection import Connection
from pathlib import Path
from types import CodeType, ModuleType

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.mutators import mutation_operators

from benchmarks.caps import OutOfTime, cap_memory, capped_time
from benchmarks.tables import head, row

ROOT = Path(__file__).resolve().parents[1]
# Only the tables of examples are run, the nearest first. The random tests could only kill more.
ALGEBRA = ["normal_form", "sums", "calculus"]
LOGIC = ["rules", "refusals"]
TESTS = {
    "axioms": ["axioms", "refusals"],
    "calculus": ["calculus"],
    "errors": [*LOGIC, "normal_form"],
    "facts": [*LOGIC, "axioms"],
    "normal": ALGEBRA,
    "polynomials": ALGEBRA,
    "rules": [*LOGIC, "calculus"],
    "solver": ["solver"],
    "sums": ["sums"],
}
MOST_SECONDS, MOST_BYTES = 5, 2 << 30


def forced(node: cst.If | cst.CompIf) -> Iterator[cst.CSTNode]:
    for truth in ("True", "False"):
        yield node.with_changes(test=cst.Name(truth))


def unguarded(node: cst.MatchCase) -> Iterator[cst.CSTNode]:
    if node.guard:
        yield node.with_changes(guard=cst.Name("True"))


def halved(node: cst.BooleanOperation) -> Iterator[cst.CSTNode]:
    for side in (node.left, node.right):
        yield side.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])


def skipped(node: cst.Expr | cst.Raise | cst.AugAssign) -> Iterator[cst.CSTNode]:
    if not (isinstance(node, cst.Expr) and isinstance(node.value, cst.SimpleString)):
        yield cst.Pass()


def shortened(node: cst.List | cst.Set) -> Iterator[cst.CSTNode]:
    for place in range(len(node.elements) if len(node.elements) > 1 else 0):
        yield node.with_changes(elements=[*node.elements[:place], *node.elements[place + 1 :]])


OPERATORS = [
    *((kind, "mutmut", change) for kind, _, change in mutation_operators),
    (cst.If | cst.CompIf, "dropping", forced),
    (cst.MatchCase, "dropping", unguarded),
    (cst.BooleanOperation, "dropping", halved),
    (cst.Expr | cst.Raise | cst.AugAssign, "dropping", skipped),
    (cst.List | cst.Set, "dropping", shortened),
]


@dataclass(frozen=True)
class Mutant:
    module: str
    line: int
    family: str
    tree: cst.Module
    statement: cst.CSTNode
    """The function, class or other statement of the module that holds the change."""
    old: cst.CSTNode
    new: cst.CSTNode

    def __str__(self) -> str:
        old, new = (self.tree.code_for_node(node).splitlines() for node in (self.old, self.new))
        gone, come = (
            " ".join(line.strip() for line in these if line not in those)
            for these, those in ((old, new), (new, old))
        )
        place = getattr(getattr(self.statement, "name", None), "value", "")
        return f"{self.module}.{place}: {gone}  ⟶  {come}"

    def source(self, texts: list[str]) -> str:
        """`texts` are the module's statements as they stand."""
        changed = self.tree.code_for_node(self.statement.deep_replace(self.old, self.new))
        pairs = zip(self.tree.body, texts, strict=True)
        return "".join(changed if part is self.statement else text for part, text in pairs)


def nodes(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    if not isinstance(node, cst.Annotation):
        yield node
        for child in node.children:
            yield from nodes(child)


def mutants(module: str, wrapper: MetadataWrapper) -> dict[str, Mutant]:
    """By names that stay the same when other lines move."""
    tree, positions = wrapper.module, wrapper.resolve(PositionProvider)
    found, seen = {}, Counter[str]()
    for statement in tree.body:
        for old, (kind, family, change) in itertools.product(nodes(statement), OPERATORS):
            for new in change(old) if isinstance(old, kind) else ():
                mutant = Mutant(
                    module, positions[old].start.line, family, tree, statement, old, new
                )
                seen[name := str(mutant)] += 1
                found[name if seen[name] == 1 else f"{name} ({seen[name]})"] = mutant
    return found


class Replacement(SourceFileLoader):
    """Imports one module from the given source."""

    def __init__(self, name: str, source: str) -> None:
        super().__init__(name, name)
        self.source = source

    def find_spec(self, name: str, path: list[str] | None, _: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == self.name else None
        if spec:
            spec.loader = self
        return spec

    def get_code(self, name: str) -> CodeType:
        return compile(self.source, self.path, "exec")


def tests_of(files: list[str]) -> list[str]:
    return [
        f"{file}.{name}" for file in files for name in vars(loaded(file)) if name[:5] == "test_"
    ]


def loaded(file: str) -> ModuleType:
    return importlib.import_module(f"tests.kernel.test_{file}")


def run(test: str) -> None:
    """As pytest would, whose start alone takes longer than most mutants live."""
    file, name = test.split(".")
    function: Callable[..., None] = getattr(loaded(file), name)
    marks = [mark.args for mark in getattr(function, "pytestmark", [])]
    ((names, cases),) = marks or [((), [()])]
    for case in cases:
        function(*([case] if isinstance(names, str) else case))


def fails(test: str) -> bool:
    try:
        run(test)
    except BaseException as error:  # pytest's failures are no `Exception`
        if isinstance(error, OutOfTime):
            raise
        return True
    return False


def attempt(module: str, source: Callable[[], str], tests: list[str], report: Connection) -> None:
    cap_memory(MOST_BYTES)
    sys.meta_path.insert(0, Replacement(f"verify.kernel.{module}", source()))
    for name in list(sys.modules):
        if name.startswith(("verify.kernel", "tests.kernel.test_", "tests.kernel.checks")):
            del sys.modules[name]
    with suppress(OutOfTime), capped_time(MOST_SECONDS):
        report.send(next(filter(fails, tests), "survived"))


def fate(module: str, source: Callable[[], str], tests: list[str]) -> str:
    """The test that failed, or "survived", or "stopped" for a loop or a crash."""
    context = multiprocessing.get_context("fork")
    results, report = context.Pipe(duplex=False)
    process = context.Process(target=attempt, args=(module, source, tests, report))
    process.start()
    report.close()
    with results:
        try:
            return str(results.recv())
        except EOFError:
            return "stopped"
        finally:
            process.join()


def try_module(module: str, known: dict[str, str], again: bool) -> Counter[tuple[str, str]]:
    text = (ROOT / "verify" / "kernel" / f"{module}.py").read_text("utf-8")
    wrapper = MetadataWrapper(cst.parse_module(text))
    texts = [wrapper.module.code_for_node(statement) for statement in wrapper.module.body]
    tests, found = tests_of(TESTS[module]), mutants(module, wrapper)
    for test in tests:
        run(test)  # also fills the caches of the language and the model
    gc.freeze()
    if (failed := fate(module, lambda: text, tests)) != "survived":
        sys.exit(f"{failed} fails with no mutant")
    tally, last = Counter[tuple[str, str]](), ""
    for name, mutant in found.items():
        if not again or known.get(name, "survived") == "survived":
            order = sorted(tests, key=lambda test: (test != known.get(name), test != last))
            last = known[name] = fate(module, lambda m=mutant: m.source(texts), order)
        outcome = known[name] if known[name] in ("survived", "stopped") else "failed"
        tally[mutant.family, outcome] += 1
        if outcome != "failed":
            print(f"{outcome}, line {mutant.line} of {name}", flush=True)
    return tally


def scores(title: str, tally: Counter[tuple[str, str]]) -> str:
    survived, stopped = (
        sum(count for (_, outcome), count in tally.items() if outcome == wanted)
        for wanted in ("survived", "stopped")
    )
    killed = 1 - survived / tally.total()
    return row(title, tally.total(), stopped, survived, f"{killed:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="*", default=list(TESTS), help=", ".join(TESTS))
    parser.add_argument("--record", type=Path, help="a JSON file of fates, which speeds later runs")
    parser.add_argument("--again", action="store_true", help="skip what the record has as killed")
    options = parser.parse_args()
    if unknown := set(options.modules) - TESTS.keys():
        parser.error(f"the kernel has no module {min(unknown)}")
    record = options.record
    known = json.loads(record.read_text("utf-8")) if record and record.exists() else {}
    tallies = {}
    for module in options.modules:
        tallies[f"`{module}.py`"] = try_module(module, known, options.again)
        if record:
            record.write_text(json.dumps(known, indent=0), "utf-8")
    total = sum(tallies.values(), Counter[tuple[str, str]]())
    for family in sorted({family for family, _ in total}):
        tallies[f"All, by {family}"] = Counter({k: n for k, n in total.items() if k[0] == family})
    print("\n" + head("Mutants of", "Count", "Stopped", "Survived", "Killed"))
    print(*itertools.starmap(scores, {**tallies, "All": total}.items()), sep="\n")


if __name__ == "__main__":
    main()
