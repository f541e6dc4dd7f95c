"""From the names and folders on the command line to results."""

import os
from collections.abc import Sequence
from pathlib import Path

from verify.catalogue import SHIPPED, CatalogueError, called, find
from verify.proof.results import Result


def _is_path(target: str) -> bool:
    return not target.isidentifier() or os.path.isdir(target)


def chosen(targets: Sequence[str]) -> tuple[list[Result], bool]:
    """The results, in the order asked for, and whether a whole folder is among them.

    As in `verify show NAME FOLDER`, a folder that holds one of the names is only looked in.
    """
    if not targets:
        return find(), True
    folders: dict[str, list[Result]] = {}
    for target in filter(_is_path, targets):
        try:
            folders[target] = find([Path(target)])
        except CatalogueError:
            # A folder without results, such as one for handouts, does not hide a name.
            if not (target.isidentifier() and _shipped(target)):
                raise
    own = list(dict.fromkeys(result for results in folders.values() for result in results))
    results, is_course = list[Result](), False
    for target in targets:
        if target in folders:
            if not any(result.name in targets for result in folders[target]):
                results, is_course = [*results, *folders[target]], True
        elif any(result.name == target for result in own):
            results.append(called(target, own))
        else:
            found = _shipped(target) or [called(target, [*own, *find()])]
            results, is_course = [*results, *found], is_course or found[0].name != target
    return list(dict.fromkeys(results)), is_course


def _shipped(name: str) -> list[Result]:
    """The catalogue's result of this name, or else its topic."""
    results = find()
    return [result for result in results if result.name == name] or [
        result for result in results if result.module.startswith(f"{SHIPPED}.{name}.")
    ]
