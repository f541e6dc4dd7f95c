"""The zip that Gradescope builds its image from. It holds the engine, which is on no index."""

import io
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

from verify.assignments.exercises import KEY, Assignment
from verify.catalogue import SHIPPED

_HERE = Path(__file__).resolve().parent
_SCRIPTS = ("setup.sh", "run_autograder")
_LIBRARIES = (
    *("hypothesis", "markdown-it-py", "numpy", "psutil"),
    *("python-flint", "rich", "sympy", "z3-solver"),
)


def engine_files() -> dict[str, bytes]:
    root = _HERE.parents[2]
    files = (file for package in ("verify", SHIPPED) for file in (root / package).rglob("*.py"))
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in sorted(files)}


def autograder_zip(assignment: Assignment) -> bytes:
    """With the versions that set the sheet, so that the container gives the same marks."""
    files = {name: (_HERE / name).read_text("utf-8").encode() for name in _SCRIPTS}
    files[KEY] = assignment.stored()
    files["python-version"] = f"{sys.version_info.major}.{sys.version_info.minor}\n".encode()
    files["requirements.txt"] = "".join(f"{n}=={version(n)}\n" for n in _LIBRARIES).encode()
    files |= {f"engine/{name}": content for name, content in engine_files().items()}
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # with a fixed date, so that a rerun gives the same bytes
            entry.create_system = 3  # Unix, or the permissions are ignored
            entry.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
