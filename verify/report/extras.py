"""The libraries of the extra `print`, and the command that installs them."""

import json
import os
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

_DISTRIBUTION = "theory-verifier"


class MissingExtra(Exception):
    """Its message gives the command to run."""


def require(module: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise MissingExtra(f"{purpose} needs {module}. Install it with\n    {install_command()}")


def install_command() -> str:
    """By the project's path or git URL: the name alone would be looked up on PyPI."""
    installer = [sys.executable, "-m", "pip", "install"]
    if find_spec("pip") is None:  # as in an environment that uv made
        installer = ["uv", "pip", "install", "--python", sys.executable]
    words = [*installer, *_requirement()]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _requirement() -> list[str]:
    from importlib.metadata import PackageNotFoundError, distribution

    root = Path(__file__).resolve().parents[2]
    if (root / "pyproject.toml").is_file():
        return ["-e", f"{root}[print]"]
    try:
        origin = json.loads(distribution(_DISTRIBUTION).read_text("direct_url.json") or "{}")
    except PackageNotFoundError:
        origin = {}
    if "url" not in origin:
        return ["path/to/clone[print]"]
    url, checkout = origin["url"], origin.get("vcs_info")
    url = f"{checkout['vcs']}+{url}@{checkout['commit_id']}" if checkout else url
    return [f"{_DISTRIBUTION}[print] @ {url}"]
