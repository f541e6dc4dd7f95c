"""Opening files, and keeping a document to its own folder."""

from dataclasses import dataclass, field
from pathlib import Path

from verify.reader.limits import MOST_CHARACTERS, MOST_FILE_BYTES, MOST_INCLUDED_FILES
from verify.reader.tokens import Source


class FileError(Exception):
    """A file that cannot be read at all. The message does not name it."""


def text_of(path: Path) -> str:
    try:
        if path.stat().st_size > MOST_FILE_BYTES:
            raise FileError(f"it is larger than {MOST_FILE_BYTES // 10**6} MB")
        if not path.is_file():
            raise FileError("it is a folder" if path.is_dir() else "it is not an ordinary file")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise FileError(str(error.strerror).lower()) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(f"line {line} is not UTF-8: save the file as UTF-8") from error


@dataclass
class Folder:
    path: Path | None = None
    opened: list[Path] = field(default_factory=list)
    _characters: int = 0

    def find(self, name: str, suffix: str) -> Path | None:
        """Links are followed first, so that none leads out of the folder."""
        if self.path is None:
            return None
        for candidate in (name + suffix, name):
            try:
                path = (self.path / candidate).resolve()
                if path.is_relative_to(self.path.resolve()) and path.is_file():
                    return path if path.suffix in (".tex", ".sty") else None
            except (OSError, ValueError, RuntimeError):
                continue
        return None

    def open(self, path: Path) -> Source:
        assert self.path is not None
        if len(self.opened) >= MOST_INCLUDED_FILES:
            raise FileError(f"a document may include {MOST_INCLUDED_FILES} files at most")
        self.opened.append(path)
        text = text_of(path)
        self._characters += len(text)
        if self._characters > MOST_CHARACTERS:
            raise FileError(f"included files may have {MOST_CHARACTERS:,} characters in all")
        return Source(text, file=str(self.path / path.relative_to(self.path.resolve())))
