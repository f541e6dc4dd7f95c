"""What a marked worksheet says of guesses, provisos, faults, and links that are no claims."""

from html import unescape

from verify.cli import main

RIDGE = r"""The ridge loss is $$L(w) = \|Xw - y\|^2 + \lambda \|w\|^2.$$ Set its gradient to zero:

$$\nabla L(w) = 2X^\top (Xw - y) + 2\lambda w = 0$$
$$(X^\top X - \lambda I) w = X^\top y$$
"""
REALS = r"Let $a, b \in \mathbb{R}$." + "\n\n"


def report(here, source, suffix=".md"):
    (here / "sheet.md").write_text(source)
    main(["check", "sheet.md", "-o", f"report{suffix}"])
    return (here / f"report{suffix}").read_text("utf-8")


def test_each_step_shows_its_guesses_typeset(here):
    text = report(here, RIDGE)
    assert text.count(r"**Guessed:** $`X \in \mathbb R^{n \times d}`$; ") == 2


def test_the_line_that_settles_a_guess_is_given_once(here):
    text = unescape(report(here, RIDGE, ".html"))
    for line in (r"Let $X \in \mathbb{R}^{n \times d}$.", r"Let $\lambda \in \mathbb{R}$."):
        assert text.count(line) == 1
        assert f"<code>{line}</code> (for lines 3, 4)" in text


def test_a_proviso_is_shown_and_is_no_guess(here):
    text = report(here, REALS + r"$$\frac{a}{b} \cdot b = a$$")
    assert "**Provided that:** b ≠ 0" in text
    assert "guess" not in text.lower()


def test_a_verdict_does_not_cover_a_link_that_is_no_claim(here):
    chain = r"a(a + 1) = a^2 + a \approx 1"
    text = report(here, f"{REALS}$${chain}$$\n\nThen ${chain}$.")
    assert r"= a^2 + a && \text{proved}" in text
    assert r"\approx 1 && \text{unchecked}" in text
    assert "proved** **unchecked**" in text


def test_an_unreadable_formula_keeps_its_carets_and_shows_the_place(here):
    text = report(here, REALS + r"$$a^2 + \frac{b}{ = 3$$", ".html")
    assert r'\frac{b}</code> <span class="mark doubtful">here</span> <code>{ = 3' in text
    assert r"\text{a} {{}^\wedge} \text{2" in report(here, REALS + r"$$a^2 + \frac{b}{ = 3$$")
