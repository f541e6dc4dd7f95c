"""Each ordinary way to save or type a worksheet reads the same."""

import json

import pytest

from verify.reader import Claim, FileError, Problem, read, read_file

LET = r"Let $a, b \in \mathbb{R}$ and $c > 0$."
CHAIN = r"c(a + b) = ca + cb \le |ca + cb|"
ROWS = "c(a + b) &= ca + cb \\\\\n&\\le |ca + cb|"
STEPS = ["c(a + b) = ca + cb", "ca + cb ≤ |ca + cb|"]


def readings(document):
    steps = [item for item in document.items if isinstance(item, Claim | Problem)]
    return [str(step.claim) if isinstance(step, Claim) else step.kind for step in steps]


def within(name, body):
    return f"\\begin{{{name}}}\n{body}\n\\end{{{name}}}"


@pytest.mark.parametrize("format", ["markdown", "latex"])
@pytest.mark.parametrize(
    "display",
    [
        f"$${CHAIN}$$",
        rf"\[ {CHAIN}. \]",
        rf"Voilà, naïvely \({CHAIN}\).",
        within("equation", CHAIN + r"\label{eq:a}"),
        within("align*", ROWS + r" && \text{(since $x \le |x|$)}"),
        within("equation", within("split", ROWS)),
        within("gather", ROWS.replace("&", "")),
        within("eqnarray", r"c(a + b) &=& ca \nonumber \\[2pt] && + cb \\ &\leq& |ca + cb|"),
        r"$$c\left(a + b\right) = \underbrace{ca}_{=x} + cb$$ $$\leqslant \bigl|ca+cb\bigr|$$",
        r"\newcommand{\abs}[1]{\left|#1\right|}" + "\n$$c(a + b) = ca + cb ≤ \\abs{ca + cb}$$",
    ],
)
def test_displays(display, format):
    document = read(f"{LET}\n\n{display}\n", format)
    assert readings(document) == STEPS
    assert all(str(claim.given) == "(c > 0,)" for claim in document.claims)


@pytest.mark.parametrize(
    "text",
    [
        f"- {LET}\n- $${CHAIN}$$",
        f"1. {LET}\n\n    $${CHAIN}$$",
        f"> {LET}\n> $$\n> c(a + b)\n> =\n> ca\n> + cb \\le |ca + cb|\n> $$",
        f"{LET}\n```math\n{CHAIN}\n```",
        f"{LET[:-1]}\n\n$${CHAIN}$$",
        f"{LET} It costs $5 or $10.\n\n$${CHAIN}$$",
        f"{LET} `$$1=2$$` <!-- $$1=2$$ -->\n```\n$$1=2$$\n```\n\n    $$1=2$$\n\n$${CHAIN}$$",
    ],
)
def test_markdown(text):
    assert readings(read(text)) == STEPS


@pytest.mark.parametrize("suffix", [".md", ".tex", ".ipynb"])
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_files(tmp_path, suffix, encoding, newline):
    text = f"{LET}\n\n{within('align', ROWS)}\n"
    if suffix == ".tex":
        text = within("document", text + "% $$1=2$$\n" + within("verbatim", "$$1=2$$"))
    if suffix == ".ipynb":
        cells = [("code", "'$$1=2$$'"), ("markdown", text.splitlines(keepends=True))]
        text = json.dumps({"cells": [{"cell_type": k, "source": s} for k, s in cells]})
    path = tmp_path / f"sheet{suffix}"
    path.write_text(text, encoding, newline=newline)
    document = read_file(path)
    assert readings(document) == STEPS
    last = document.claims[-1].position
    assert (last.cell, last.line) == {".md": (None, 5), ".tex": (None, 6), ".ipynb": (2, 5)}[suffix]


@pytest.mark.parametrize("format", ["markdown", "latex"])
@pytest.mark.parametrize(
    "broken",
    [
        "$$a = (b$$",
        r"$$a = \frac{b}{$$",
        r"$$a = \unknown b$$",
        "$$a = b",
        r"\[a = b",
        "Then $a = b and so on.",
        "\\begin{align} a &= b",
        "\\def\\loop{a\\loop}\n$$a = \\loop$$",
        "$$a = " + "(" * 200 + "b" + ")" * 200 + "$$",
        "$$a = 9^{9^{9^9}}$$",
    ],
)
def test_a_broken_formula_costs_itself_alone(broken, format):
    document = read(f"{LET}\n\n{broken}\n\n$${CHAIN}$$", format)
    assert readings(document) == ["unreadable", *STEPS]


def test_only_files_in_the_folder_are_included(tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "outside.tex").write_text("$$1 = 1$$")
    (tmp_path / "notes/mine.sty").write_text(r"\newcommand{\two}{2}")
    (tmp_path / "notes/part.tex").write_text(r"$$\two = 2$$")
    (tmp_path / "notes/main.tex").write_text(r"\usepackage{mine}\input{part} \input{../outside}")
    assert readings(read_file(tmp_path / "notes/main.tex")) == ["2 = 2", "unreadable"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.md", b"\n\xe9", "line 2 is not UTF-8"), ("a.ipynb", b"[]", "not a notebook")],
)
def test_files_that_cannot_be_read(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(FileError, match=cause):
        read_file(tmp_path / name)
