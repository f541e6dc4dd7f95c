"""`verify assign`, and the students' self-check."""

import json
import re
from typing import get_args

import pytest
from pypdf import PdfReader

from verify.assignments.answers import PLACEHOLDER
from verify.assignments.exercises import Kind, load
from verify.assignments.marking.submissions import mark_file
from verify.cli import main

pytestmark = pytest.mark.xdist_group("assignments")

SOURCE = r"""# Squares

<!-- secret remark -->
Let $a, b \in \mathbb{R}$. Define $g(a) = \vary{c}{2, 3, 4, 5} a^2 + ab$.

## Exercise 1 (2 points)

Find $g'(a)$ in terms of $a$ and $b$.

### Solution

By a secret method, $$g'(a) = 2 \cdot \vary{c} a + b + 7777 - 7777$$

## Exercise 2 (2 points)

Find the mistake.

### Solution

$$(a + b)^2 - b^2 = (a + b)a + (a + b)b - b^2 = a^2 + 2ab + b^2 - b^2 = a(a + 2b)$$
"""


def test_the_examples_have_every_kind(descent, convexity):
    exercises = [*descent.key.exercises, *convexity.key.exercises]
    assert {exercise.kind for exercise in exercises} == set(get_args(Kind))
    pages = PdfReader(descent.student / "descent.pdf").pages
    assert "Exercise 5: The best step size" in "".join(page.extract_text() for page in pages)


@pytest.mark.parametrize("format", ["md", "tex", "ipynb"])
def test_students_get_nothing_of_the_key_and_can_answer_in_their_file(assign, format):
    made = assign(SOURCE, "--format", format, "--seed", "987654")
    for file in made.student.iterdir():
        assert not re.search("secret|7777|987654|Line . should", file.read_text("utf-8")), file
    public = load(made.student / "sheet.json")
    assert [(e.solution, e.slip) for e in public.exercises] == [("", 0)] * 2
    own = made.student / f"sheet.{format}"
    marks = mark_file(made.key.exercises, own)
    assert [(mark.score, mark.needs_review) for mark in marks] == [(0, False)] * 2
    text = own.read_text("utf-8")
    for exercise in made.key.exercises:
        typed = json.dumps(exercise.solution)[1:-1] if format == "ipynb" else exercise.solution
        text = text.replace(PLACEHOLDER, typed, 1)
    own.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert [mark.score for mark in mark_file(made.key.exercises, own)] == [2, 2]


def test_an_answer_written_into_the_question_is_not_taken_for_none(assign):
    made = assign(SOURCE)
    own = made.student / "sheet.md"
    own.write_text(own.read_text("utf-8").replace("One line has", "It is line 2. One"), "utf-8")
    assert [mark.needs_review for mark in mark_file(made.key.exercises, own)] == [False, True]


def test_a_seed_gives_a_reproducible_variant(assign, variant):
    first, again = assign(SOURCE, "--seed", "1"), assign(SOURCE, "--seed", "1")
    for file in first.folder.glob("*/*"):
        assert file.read_bytes() == (again.folder / file.relative_to(first.folder)).read_bytes()
    variants = [variant(first.folder.parent / "sheet.md", seed) for seed in range(5)]
    assert len({each.introduction for each in variants}) > 1
    assert {each.exercises[1].slip for each in variants} == {2, 3}


def test_a_notebook_is_a_source_too(assign):
    cells = [{"cell_type": "markdown", "source": part} for part in re.split("\n(?=##)", SOURCE)]
    made = assign(json.dumps({"cells": cells}), name="sheet.ipynb")
    assert (made.student / "sheet.ipynb").exists()
    assert made.key.exercises[1].lines == assign(SOURCE).key.exercises[1].lines


@pytest.mark.parametrize(("kind", "made"), [("mistake", "mistake"), ("derive", "show")])
def test_names_from_the_catalogue(tmp_path, kind, made):
    names = ["gd_error_recurrence", "sgd_unbiased"]
    assert main(["assign", *names, "--kind", kind, "--no-pdf", "-o", str(tmp_path)]) == 0
    assert [e.kind for e in load(tmp_path / "autograder/key.json").exercises] == [made] * 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("+ b + 7777", "- b + 7777", "line 6: exercise 1: its model solution earns 0"),
        ("a(a + 2b)", "a(a + b)", "exercise 2: the step"),
        ("Find $g'(a)$", "Look for $g'(a)$", "it has 0 tasks"),
        ("Find $g'(a)$", "Find $g(a)$", "is a closed form already"),
        ("Find $g'(a)$", "Find $h'(a)$", "rests on a guess"),
        ("1 (2 points)", "1", "line 6: an exercise's heading reads"),
        (
            "## Exercise 2",
            "## Part B\n\n## Exercise 2",
            "line 14: this part belongs to no exercise",
        ),
        ("Exercise 2", "Exercise 1", "a number of its own"),
        ("### Solution\n\nBy", "**Solution.** By", "line 10: students would see this solution"),
        ("and $b$.", "and $b$. **Answer:** twice", "line 8: students would see this solution"),
        ("and $b$.", "and $b$.\n\n### Rubric\n\nHalf", "would see “**Rubric** Half”"),
        ("and $b$.", "and $b$. It is linear.", "would see “It is linear.”"),
        ("<!-- secret remark -->", "<details>So</details>", "line 3: students would see <details>"),
        ("Find the mistake.", "Find the mistake in `level_sets`.", "has no chain of 3 lines"),
        ("{2, 3, 4, 5}", "", r"line 4: write \vary{c}{2, 3}"),
        ("and $b$.", "and $b$. You may cite `jensn`.", "Did you mean jensen?"),
        ("Find the mistake.", "Find the mistake in `nothing_at_all`.", "no result is called"),
        ("Find $g", "Assume $a^2 < 0$. Find $g", "they may conflict"),
    ],
)
def test_a_sheet_that_cannot_be_marked_is_refused(tmp_path, capsys, old, new, message):
    assert old in SOURCE
    (tmp_path / "sheet.md").write_text(SOURCE.replace(old, new), "utf-8")
    assert main(["assign", str(tmp_path / "sheet.md"), "-o", str(tmp_path / "dist")]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "dist").exists()


LATEX = r"""\documentclass{article}
\title{Sheet 4: \emph{Squares}}
\begin{document}
\noindent Half, or 50\%, will do.
\section*{Exercise 1: The value of $\eta$ (1 point)}
Define $\eta = 3$. Compute $\eta^2$.

\textit{Hint:} multiply.
\end{document}
"""


def test_the_prose_of_latex_is_set_as_text_and_hides_nothing(assign, capsys):
    key = assign(LATEX, name="sheet.tex").key
    assert (key.title, key.introduction) == ("Sheet 4: Squares", "Half, or 50%, will do.")
    assert key.exercises[0].title == "The value of η"
    with pytest.raises(AssertionError):
        assign(LATEX.replace("multiply.", r"\iffalse 9 \fi"), name="sheet.tex")
    assert r"line 8: students would see \iffalse" in capsys.readouterr().err


def test_an_environment_that_latex_may_hide_is_refused(assign, capsys):
    with pytest.raises(AssertionError):
        assign(LATEX.replace("will do.", r"\begin{staff} It is 9. \end{staff}"), name="sheet.tex")
    assert r"line 4: students would see \begin{staff}" in capsys.readouterr().err


def test_a_paragraph_lies_within_a_subsection(assign):
    source = LATEX.replace(r"\section", r"\subsection")
    source = source.replace("multiply.", r"multiply. \paragraph{Solution} $\eta^2 = 3 \cdot 3 = 9$")
    assert r"3 \cdot 3" in assign(source, name="sheet.tex").key.exercises[0].solution


MACROS = r"""$\newcommand{\R}{\mathbb{R}}$
# Macros
\def\two{2} \let\e=\eta
Let $a \in \R$.
## Exercise 1 (1 point)
Define $\e = 3$. Compute $\e^\two$.
### Solution
$\newcommand{\nine}{9}$ The secret is $\e^2 = \nine$.
## Exercise 2 (1 point)
Define $\e = \nine$. Compute $\e^\two$.
"""


def test_a_macro_is_carried_on_without_the_rest_of_its_line(assign, tmp_path):
    made = assign(MACROS)
    assert (made.key.title, made.key.introduction) == ("Macros", r"Let $a \in \mathbb{R}$.")
    assert made.key.exercises[1].wording == r"Define $\eta = 9$. Compute $\eta^2$."
    (own := tmp_path / "own.tex").write_text(
        "\\section{Answer 1}\n\\newcommand{\\sq}[1]{%\n#1^{2}} $\\sq\\eta = 9$\n"
        "\\section{Answer 2}\n$\\sq\\eta = 81$"
    )
    marks = mark_file(made.key.exercises, own)
    assert [(mark.score, mark.notes[0].place) for mark in marks] == [(1, "line 3"), (1, "line 5")]


def test_another_variant_does_not_replace_a_key(assign, capsys):
    made = assign(SOURCE)
    source = made.folder.parent / "sheet.md"
    assert main(["assign", str(source), "-o", str(made.folder), "--seed", "2"]) == 2
    assert "holds the key of sheet with the seed 0" in capsys.readouterr().err


def test_the_self_check_gives_hints_and_no_answer(descent, examples, capsys):
    (file,) = examples.glob("made-up-class/*B*")
    outputs = []
    for sheet in (descent.student / "sheet.json", descent.folder / "autograder/key.json"):
        assert main(["self-check", str(file), "--sheet", str(sheet)]) == 1
        outputs.append(capsys.readouterr().out)
    assert outputs[0] == outputs[1]
    assert "Exercise 1: 2 of 3" in outputs[0]
    assert "check the constant factors" in " ".join(outputs[0].split())
    assert not re.search("4λ|2·2|/11|line 2\\b|left side|operator_norm", outputs[0])
