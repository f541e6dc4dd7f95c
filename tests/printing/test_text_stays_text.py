"""Markup or commands in a title, a remark, a name or a student's file come out as text."""

import json
import random
import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

import verify as v
from verify.printing.gathering import gathered
from verify.report import document as model
from verify.report.printouts.course import Options, handout
from verify.report.printouts.worksheets import marked
from verify.report.saving import save
from verify.typeset.parsing import is_typesettable, parse_or_quote
from verify.typeset.symbols import CHARACTERS
from verify.worksheets.checking import Options as CheckOptions
from verify.worksheets.checking import check_file

MARKUP = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(2)>",
    r"\input{secret}",
    r"\immediate\write18{ls}^^5crelax",
    '#read("secret.tex")]#panic()',
    '"); panic("',
    "**bold** _slanted_ [link](page.html) ![image](x.png) `code`",
    "&amp; &#60; ~ }{ | @label <label> // /*",
]
IN_PROSE = " ".join(MARKUP)
WITH_MATHS = IN_PROSE + r" $x^2$ \(y\) 100% \end{document}"


@pytest.fixture(scope="module", params=["theorem", "worksheet"])
def case(request, tmp_path_factory):
    """A document, the markup in it, and how many times that must be seen."""
    if request.param == "worksheet":
        sheet = tmp_path_factory.mktemp("student") / "sheet.md"
        formulas = r"$$a = \input{secret}$$ $$a = a \text{ <b>b</b> #panic() }$$ $\href{x}{y}$"
        sheet.write_text(
            f"# {IN_PROSE}\n\n{IN_PROSE}\n\nLet $a > 0$. {formulas}\n```\n{IN_PROSE}\n```"
        )
        return marked([check_file(str(sheet), CheckOptions())]), IN_PROSE, 3
    a, b = v.real(r"\input{secret}"), v.real("<b>$}%")
    claim = v.Eq(a + b, b + a)

    def prove(proof):
        proof.have(claim)

    prove.__doc__ = WITH_MATHS
    theorem = v.theorem(WITH_MATHS, source=WITH_MATHS, claim=claim)(prove)
    return handout(gathered([theorem]), Options(title=WITH_MATHS, is_course=True)), WITH_MATHS, 5


def printed(document, path):
    (path.parent / "secret.tex").write_text("LEAKED")
    save(document, path)
    return path


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text)


def assert_is_text(html, markup, times):
    tags = set(re.findall(r"<(\w+)", html))
    assert not tags & {"script", "img", "b", "em", "label"}
    assert all("#" in target for target in re.findall(r'<a href="([^"]*)"', html))
    assert squeezed(unescape(re.sub(r"<[^<>]*>", "", html))).count(squeezed(markup)) >= times


def test_in_html(case, tmp_path):
    page = printed(case[0], tmp_path / "out.html").read_text("utf-8")
    assert_is_text(page.partition("</style>")[2], *case[1:])
    assert "<script" not in page


@pytest.mark.parametrize("suffix", [".md", ".ipynb"])
def test_in_markdown_and_notebooks(case, tmp_path, suffix):
    text = printed(case[0], tmp_path / f"out{suffix}").read_text("utf-8")
    if suffix == ".ipynb":
        cells = json.loads(text)["cells"]
        text = "\n\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
    maths = re.compile(r"```math\n.*?```|\$\$.*?\$\$|\$.*?\$", re.DOTALL)
    assert not re.search(r"\\input|\\href|<\w", " ".join(maths.findall(text)))
    assert_is_text(MarkdownIt("commonmark").enable("table").render(maths.sub("", text)), *case[1:])


def test_in_pdf(case, tmp_path, text_of_pdf):
    text = squeezed(text_of_pdf(printed(case[0], tmp_path / "out.pdf").read_bytes()))
    assert "LEAKED" not in text
    assert text.count(squeezed(case[1])) >= case[2]


def test_in_tex(case, tmp_path, pdflatex, text_of_pdf):
    path = printed(case[0], tmp_path / "out.tex")
    assert not re.search(r"\\input|\\write|\\href|\^\^", path.read_text("utf-8"))
    pdflatex(path)
    text = squeezed(text_of_pdf(path.with_suffix(".pdf").read_bytes()))
    assert "LEAKED" not in text
    assert text.count(r"\input{secret}") >= case[2]


def test_code_keeps_its_indentation_in_tex(tmp_path):
    document = model.Document("Code", [model.Listing("if a:\n    b")])
    assert r"\mbox{} ~~~b\par" in printed(document, tmp_path / "out.tex").read_text("utf-8")


@pytest.fixture(scope="module")
def soup():
    """Formulas that nobody would write, and text in which each character means something."""
    rng = random.Random(0)
    structure = r"""^ _ ' { } ( ) [ ] \{ \} \frac \sqrt \hat \mathbb \mathbf \text \mathrm \left(
        \right) \left\| \right| \lVert \rVert \underbrace \overset \binom \max \operatorname \quad
        \unknown \mathop \underset \begin{array}{c}1\end{array} \begin{cases}1&2\end{cases}
        x y 1 2 . é 中 ² ₜ ŵ \text{"`$a$\%\#<&é中😀~^} \begin{pmatrix}1&[\\\sum\end{pmatrix}"""
    tokens = [*structure.split() * 6, *CHARACTERS]
    formulas = [" ".join(rng.choices(tokens, k=rng.randrange(1, 7))) for _ in range(900)]
    formulas += [r"\frac{1}{" * depth + "x" + "}" * depth for depth in (25, 500)]
    formulas += [r"\left(\frac12" * 28 + r"\right)" * 28, "x" * 300, r"\text{" + "y" * 300 + "}"]
    assert sum(map(is_typesettable, formulas)) > 200
    rows = list(map(parse_or_quote, formulas))
    text = "".join(map(chr, [*range(0x250), 0x202E, 0x2028, 0xD800, 0xFFFF, 0x1F600, 0x4E2D]))
    blocks = [model.Steps([model.Step([model.Line(row)]) for row in rows])]
    blocks += [model.Paragraph([text, model.Maths(rows[0])]), model.Listing(text)]
    return model.Document(text[:130], [*blocks, model.Heading(1, text[:130], anchor="a")])


@pytest.mark.parametrize("suffix", [".html", ".pdf", ".md", ".ipynb"])
def test_any_formula_and_any_text_can_be_written(soup, tmp_path, suffix):
    written = printed(soup, tmp_path / f"out{suffix}").read_bytes()
    assert written.startswith(b"%PDF") or not re.search("[\0\x1b\u202e]", written.decode())


def test_any_formula_and_any_text_compile_with_pdflatex(soup, tmp_path, pdflatex):
    assert "Output written" in pdflatex(printed(soup, tmp_path / "out.tex"))
