"""Who handed in what."""

import os
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import file_digest
from pathlib import Path

from verify.assignments.errors import AssignmentError
from verify.assignments.storing import digest
from verify.assignments.texts import SUFFIXES
from verify.reader.limits import MOST_FILE_BYTES


@dataclass(frozen=True)
class Student:
    name: str
    path: Path
    obstacle: str = ""
    """Why there is no file to mark."""

    @cached_property
    def fingerprint(self) -> str:
        try:
            size = self.path.stat().st_size
            if self.obstacle or size > MOST_FILE_BYTES:
                return digest(self.obstacle, size if self.path.is_file() else 0)
            with self.path.open("rb") as file:
                return digest(self.path.suffix, file_digest(file, "sha256").hexdigest())
        except OSError as error:
            return digest(error.errno)


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in path.parts)


def _as_text(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))


def student_at(path: Path, sheet_name: str) -> Student:
    """From a file, or from a folder with one worksheet in or below it."""
    name = _as_text(path.name if path.is_dir() else path.stem)
    if path.is_dir() and not path.is_symlink():
        inside = (p for p in sorted(path.rglob("*")) if not _is_hidden(p.relative_to(path)))
        files = [file for file in inside if file.suffix.lower() in SUFFIXES and not file.is_dir()]
        files = [file for file in files if _as_text(file.stem) == sheet_name] or files
        if len(files) != 1:
            found = ", ".join(_as_text(file.name) for file in files[:5]) or "none"
            return Student(name, path, f"one .md, .tex or .ipynb file is due, but there is {found}")
        path = files[0]
    # A link could lead to the key, or to a classmate's file.
    is_plain = path.is_file() and not path.is_symlink()
    return Student(name, path, "" if is_plain else f"{_as_text(path.name)} is no ordinary file")


def students_in(folder: Path, sheet_name: str) -> list[Student]:
    try:
        paths = [path for path in sorted(folder.iterdir()) if not _is_hidden(Path(path.name))]
    except OSError as error:
        raise AssignmentError(f"cannot read {folder}: {str(error.strerror).lower()}") from error
    if not paths:
        raise AssignmentError(f"{folder} holds no submission")
    students = [student_at(path, sheet_name) for path in paths]
    uses = Counter(student.name.casefold() for student in students)
    seen = Counter[str]()
    for index, (student, path) in enumerate(zip(students, paths, strict=True)):
        name = _as_text(path.name) if uses[student.name.casefold()] > 1 else student.name
        seen[name.casefold()] += 1
        again = f" ({seen[name.casefold()]})" * (seen[name.casefold()] > 1)
        students[index] = replace(student, name=name + again)
    return students
