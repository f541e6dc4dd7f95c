"""Find results at run time: those that ship in `theorems`, or those in a lecturer's folder."""

import importlib
import re
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from types import ModuleType

from verify.proof.errors import Place, explained
from verify.proof.results import STATED, Result

SHIPPED = "theorems"
_DRAWS_FIGURES = re.compile(rb"^@(verify\.)?figure\(", re.MULTILINE)


class CatalogueError(Exception):
    """A folder or a name that cannot be used."""


def defined_in(module: ModuleType) -> list[Result]:
    """The results that a module states, in order, without those that it imports."""
    named = [
        r for r in vars(module).values() if isinstance(r, Result) and r.module == module.__name__
    ]
    return list(dict.fromkeys([*vars(module).get(STATED, ()), *named]))


def position(result: Result) -> tuple[tuple[int, str], ...]:
    """Where a result comes in its course: by each package's `ORDER`, then by name and line."""
    parts, key = result.module.split("."), []
    for depth, part in enumerate(parts):
        order = list(getattr(sys.modules.get(".".join(parts[:depth])), "ORDER", ()))
        key.append((order.index(part) if part in order else len(order), part))
    return (*key, (result.place.line, result.name))


def find(paths: Sequence[Path] = ()) -> list[Result]:
    """The results in some files or folders, by default the shipped ones. Imports those files."""
    files = [file for path in paths for file in _files(path)] if paths else _shipped_files()
    results = [result for file in dict.fromkeys(files) for result in defined_in(_imported(file))]
    if not results:
        raise CatalogueError(f"no theorem is stated in {', '.join(map(str, paths))}")
    return sorted(results, key=position)


def called(name: str, results: Sequence[Result]) -> Result:
    matching = [result for result in results if result.name == name]
    if len(matching) > 1:
        raise CatalogueError(f"{name} is stated at {' and '.join(str(r.place) for r in matching)}")
    if not matching:
        close = get_close_matches(name, [result.name for result in results])
        hint = f"Did you mean {' or '.join(close)}?" if close else "`verify list` has the names."
        raise CatalogueError(f"no result is called {name}. {hint}")
    return matching[0]


def is_shipped(result: Result) -> bool:
    return (
        Path(result.place.file)
        .resolve()
        .is_relative_to(Path(__file__).resolve().parents[1] / SHIPPED)
    )


def _shipped_files() -> list[Path]:
    return sorted(Path(str(importlib.import_module(SHIPPED).__file__)).parent.rglob("*.py"))


def _files(path: Path) -> list[Path]:
    from pytest_theory_verifier import uses_verify  # imports pytest, which is slow

    if not path.exists():
        raise CatalogueError(f"{path} does not exist")
    inside = sorted(path.rglob("*.py")) if path.is_dir() else [path]
    hidden = ("site-packages", "node_modules")
    return [
        file.resolve()
        for file in inside
        if not any(p.startswith(".") or p in hidden for p in file.relative_to(path).parts)
        and (uses_verify(file) or uses_verify(file, _DRAWS_FIGURES))
    ]


def _imported(file: Path) -> ModuleType:
    """Import a file as pytest does by default: from the folder above its outermost package."""
    root = file.parent
    while (root / "__init__.py").exists():
        root = root.parent
    name = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    if str(root) not in sys.path:
        sys.path.insert(0, str(root))
    try:
        module = importlib.import_module(name)
    except Exception as error:
        raise explained(error, Place(str(file), 1)) from error
    if Path(getattr(module, "__file__", None) or "").resolve() != file.resolve():
        raise CatalogueError(f"{file} has the same name as the module {name}: rename it")
    return module
