"""The examples in the docs run, and print what the docs say."""

import re
import shlex
from pathlib import Path

import pytest

import verify
from verify.kernel import axioms, rules

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:#|<!--) (\S+\.(?:py|md))(?: -->)?\n")


def squeezed(text):
    """Spacing depends on the terminal, and the number of samples on the seed."""
    return re.sub(r"[\d,]+ samples", "samples", " ".join(text.replace("\\", "/").split()))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, empty):
    """A block that starts by naming a file is saved there. Other Python runs as one script."""
    namespace = {"__name__": "__main__"}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if named := FILE_NAME.match(code):
            empty.write(named[1], code)
        elif language == "python":
            exec(code, namespace)
        elif language == "console":
            command, _, expected = code.removeprefix("$ ").partition("\n")
            program, *options = shlex.split(command)
            run = getattr(empty, program)(*options)
            for part in expected.split("…\n"):
                assert squeezed(part) in squeezed(run.stdout + run.stderr)


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([\w./-]+\.(?:md|py))", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_reference_has_every_public_name():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [name for name in verify.__all__ if not re.search(rf"`[^`\n]*\b{name}\b", text)] == []


def test_the_docs_list_all_that_is_trusted():
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    section = text.partition("## Foundations")[2].partition("\n## ")[0]
    assert re.findall(r"^\| `(\w+)`", section, re.MULTILINE) == list(axioms.FOUNDATIONS)
    own = [n for n, r in vars(rules).items() if getattr(r, "__module__", "") == rules.__name__]
    assert [n for n in [*own, *axioms.AXIOMS] if n[0] != "_" and f"`{n}`" not in text] == []
