"""The whole catalogue, in all five formats."""

import re

import hypothesis
import nbformat
import pytest
from nbclient import NotebookClient

from verify.catalogue import find
from verify.kernel.axioms import AXIOMS
from verify.language.terms import OPERATIONS
from verify.printing.gathering import gathered
from verify.report import document as model
from verify.report.drawing import panels
from verify.report.printouts.course import Options, handout
from verify.report.saving import save

pytestmark = pytest.mark.xdist_group("course")  # so that it is checked once

# GitHub's own list, and the packages that it takes out of MathJax.
REFUSED_BY_GITHUB = re.compile(
    r"\\(DeclareMathOperator|DeclarePairedDelimiters|(re)?newtagform|f?colorbox|[hv]?phantom"
    r"|operatorname|Newextarrow|definecolor|mathchoice|unicode|mmlToken|newcommand|def\b|href|bbox)"
)
OVERFLOWING = """() => {
    const found = [];
    for (const part of document.querySelectorAll("math, img, table, .note, .mark")) {
        const own = part.getBoundingClientRect();
        const room = part.closest(".line, .start, p, main").getBoundingClientRect();
        const inside = [...part.children].map(child => child.getBoundingClientRect().right);
        if (Math.max(own.right, ...inside) > room.right + 1 || own.left < room.left - 1)
            found.push(part.textContent);
    }
    const page = document.documentElement;
    return page.scrollWidth > page.clientWidth ? [...found, "the page"] : found;
}"""


@pytest.fixture(scope="module")
def checked():
    """With a quarter of the samples, since `pytest theorems` draws them all."""
    before = hypothesis.settings.get_current_profile_name()
    hypothesis.settings.register_profile("printing", hypothesis.settings(max_examples=25))
    hypothesis.settings.load_profile("printing")
    try:
        return gathered(find())
    finally:
        hypothesis.settings.load_profile(before)


@pytest.fixture(scope="module")
def course(checked):
    return handout(checked, Options(is_course=True, draw=panels))


@pytest.fixture(scope="module")
def printed(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")

    def path(suffix):
        if not (file := folder / f"course{suffix}").exists():
            save(course, file)
        return file

    return path


def test_it_has_every_result_and_figure_with_contents_and_checklist(course, checked):
    assert {evidence.entry.status for evidence in checked.values()} == {"proved", "erratum"}
    titles = [result.title for result in checked]
    assert [heading.text for heading in course.contents if heading.level == 2] == titles
    assert model.Contents() in course.blocks
    assert [row[1][0] for row in course.blocks[-1].rows] == titles
    assert sum(isinstance(block, model.Picture) for block in course.blocks) >= 10


def test_every_formula_is_typeset_in_detail_too(checked, tmp_path):
    save(handout(checked, Options(detail=True)), tmp_path / "detail.html")
    page = (tmp_path / "detail.html").read_text("utf-8").partition("<body>")[2]
    assert not re.search(r"<code>|<merror|\\|∖", page)


def test_the_pdf_shows_every_title_and_no_internal_name(printed, checked, text_of_pdf):
    text = text_of_pdf(printed(".pdf").read_bytes())
    assert len(re.findall(r"^\s*Proof$", text, re.MULTILINE)) == sum(
        result.kind != "erratum" for result in checked
    )
    names = [*(result.name for result in checked), *AXIOMS, *OPERATIONS]
    assert [name for name in names if "_" in name and name in text] == []
    assert not re.search(r"[#\\_]|None\b(?!:)|\x00", text)


def test_the_tex_compiles_and_nothing_overflows(printed, pdflatex):
    log = pdflatex(printed(".tex"))
    assert not re.search(r"Overfull \\hbox|Missing character|has been referenced but does", log)
    assert "[U+" not in printed(".tex").read_text("utf-8")


def test_the_notebook_validates_and_runs(printed):
    path = printed(".ipynb")
    notebook = nbformat.read(path, as_version=nbformat.NO_CONVERT)
    nbformat.validate(notebook)

    def outputs():
        return [
            "".join(out.get("text") or "▣" * ("image/png" in out.data) for out in cell.outputs)
            for cell in notebook.cells
        ]

    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert outputs().count("proved\n") > 100
    # A cell that checks a result differs from the others in its name alone.
    alike = [
        cell for cell, text in zip(notebook.cells, outputs(), strict=True) if text == "proved\n"
    ]
    notebook.cells = [cell for cell in notebook.cells if cell not in alike or cell in alike[::15]]
    stored = outputs()
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    assert outputs() == stored


def test_the_markdown_keeps_to_what_github_renders(printed):
    whole = printed(".md")
    parts = sorted(whole.parent.glob("course-files/part-*.md"))
    formulas = {}
    for page in [whole, *parts]:
        text = page.read_text("utf-8")
        pattern = re.compile(r"(?<![^\s(])\$`[^`\n]+`\$(?!\w)|^```math\n[^`]+^```$", re.MULTILINE)
        formulas[page] = pattern.findall(text)
        assert "$" not in pattern.sub("", text)
        for target, anchor in re.findall(r"\]\(([^()#]*)#?([^()]*)\)", pattern.sub("", text)):
            linked = page.parent / target if target else page
            assert f'id="{anchor}"' in linked.read_text("utf-8") if anchor else linked.exists()
    for formula in formulas[whole]:
        assert not REFUSED_BY_GITHUB.search(formula)
        assert not re.search(r"<\S", formula)
        assert formula.count("{") < 1000
        assert len(formula) < 5120
    assert [formula for part in parts for formula in formulas[part]] == formulas[whole]
    assert all(sum(1 + f.count("{") for f in formulas[part]) <= 2000 for part in parts)


def test_in_a_browser_links_lead_somewhere_and_nothing_overflows(printed, browser):
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(printed(".html").as_uri())
    assert page.evaluate("document.fonts.ready.then(f => [...f].map(x => x.status))") == ["loaded"]
    for width, scheme in [(360, "dark"), (768, "light"), (1280, "light")]:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(OVERFLOWING) == [], width
        paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (paper == "rgb(255, 255, 255)") == (scheme == "light")

    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(part => '#' + part.id)")
    targets = page.evaluate("[...document.links].map(link => link.getAttribute('href'))")
    assert len(ids) == len(set(ids))
    assert len(targets) > 1000
    assert set(targets) <= set(ids)

    cited = page.locator(".note", has_text=re.compile(r"^by \w+ [\d.]+ \(The contraction factor"))
    cited.locator("a").first.dispatch_event("click")
    assert page.locator("h3:target").inner_text().endswith("The contraction factor")
    assert 0 <= page.locator("h3:target").bounding_box()["y"] < 800
    assert [url for url in requests if not url.startswith("data:")] == [printed(".html").as_uri()]
    page.close()
