"""What one printed result holds."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

import verify as v
from verify.catalogue import called, find
from verify.language.printing import tex
from verify.language.statements import statement
from verify.language.terms import number
from verify.printing import gathering
from verify.printing.gathering import gathered
from verify.report.document import Strong
from verify.report.printouts.course import Options, handout
from verify.report.printouts.statements import stated
from verify.report.printouts.values import value
from verify.report.saving import save
from verify.report.writers import github
from verify.report.writers.layout import in_text
from verify.typeset.latex import latex

d = v.dimension("d")
x, y = v.vector("x", d), v.vector("y", d)


def markdown(*results, **options):
    results = [called(r, find()) if isinstance(r, str) else r for r in results]
    written = github.write(handout(gathered(results), Options(**options)), "files")
    return written.content.decode()


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.DOTALL)


def test_a_theorem_has_all_its_parts_in_order():
    assert in_order(
        markdown("gd_converges"),
        "# Convergence of gradient descent",
        "proved** ETH IML, Lecture 4, Theorem 5.7",
        r"X \in \mathbb R^{n \times d}",
        r"\lVert y - X w \rVert^2",
        r"\text{(H4)} && \eta > 0",
        r"\rho < 1",
        "**Proof**",
        "[Lemma A2](#lemma-2) (The contraction factor)",
        "**Foundations.** [F1](#foundation-1) (The spectral theorem)",
        "**Property test.** The claim held on",
        r"No sample can fully test that $`w_t \to \hat w`$",
        "**Without** [(H4)](#result-1-h4) the claim is false",
        '<a id="lemma-2"></a>**Lemma A2.** The contraction factor',
        '<a id="foundation-1"></a>**F1.** The spectral theorem',
    )


def test_an_erratum_is_worked_out_and_repaired():
    assert in_order(
        markdown("loss_gap_as_printed"),
        *("false as printed", r"H = X^\top X", "**Counterexample.** Take $`X = 1`$"),
        *("L ( w_t ) = 1", "H = 1", "the claim would say $`1 = 1 / 2`$"),
        *("**Repair.**", r"H = 2 X^\top X"),
    )


def test_a_reason_is_one_that_the_kernel_used_and_not_one_that_was_only_cited():
    schwarz = called("cauchy_schwarz", find())

    @v.theorem("Needless", claim=v.Eq(v.inner(x, y), v.inner(y, x)))
    def needless(proof):
        proof.have(v.Eq(v.inner(x, y), v.inner(y, x)), by=schwarz)

    assert "by algebra" in markdown(needless)
    assert "Schwarz" not in markdown(needless)


def test_a_lemma_is_not_confused_with_another_of_its_name():
    theirs = called("cauchy_schwarz", find())

    @v.theorem("Ours", claim=v.inner(x, y) <= v.norm(x) * v.norm(y))
    def cauchy_schwarz(proof):
        proof.have(v.inner(x, y) <= v.norm(x) * v.norm(y), by=theirs)

    assert "[Lemma A1](#lemma-1) (The Cauchy–Schwarz inequality)" in markdown(cauchy_schwarz)


def test_a_condition_that_is_a_hypothesis_in_other_words_leaves_no_dead_link(tmp_path):
    a, b = v.real("a"), v.real("b")

    @v.theorem("Quotient", given=[v.Eq(b / a, 2), v.Ne(0, a)], claim=v.Eq(b, 2 * a))
    def quotient(proof):
        proof.have(v.Eq(b, 2 * a))

    save(handout(gathered([quotient]), Options()), tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall('id="(.*?)"', page))
    assert "by <a" in page


def test_routine_algebra_is_folded_until_detail_is_asked_for():
    @v.theorem("A square", claim=v.norm(x + y) ** 2 >= 2 * v.inner(x, y))
    def square(proof):
        (
            proof.chain(v.norm(x + y) ** 2)
            .eq(v.inner(x + y, x + y))
            .eq(v.norm(x) ** 2 + 2 * v.inner(x, y) + v.norm(y) ** 2)
            .ge(2 * v.inner(x, y))
        )

    folded, unfolded = markdown(square), markdown(square, detail=True)
    middle = r"\langle x + y , x + y \rangle"
    expanded = "as both sides come to"
    assert "by algebra, in 2 steps" in folded
    assert (middle in folded, middle in unfolded) == (False, True)
    assert (expanded in folded, expanded in unfolded) == (False, True)


def test_a_proved_claim_that_fails_its_property_test_is_not_printed_as_proved(monkeypatch):
    tested = gathering._tested
    monkeypatch.setattr(gathering, "_tested", lambda *a: replace(tested(*a), problem="no sample"))
    text = markdown("triangle_inequality")
    assert "fails its check" in text
    assert "✓" not in text
    assert "Proof" not in text


@pytest.fixture(scope="module")
def shown():
    from IPython.core.formatters import DisplayFormatter

    return lambda thing: DisplayFormatter().format(thing)[0]


def test_jupyter_typesets_a_term_a_theorem_and_a_verdict(shown):
    assert shown(v.norm(y - x) ** 2)["text/latex"] == r"$\displaystyle \lVert y - x \rVert^2$"
    theorem = shown(called("gd_error_bound", find()))["text/markdown"]
    assert in_order(theorem, "proved", r"\begin{aligned}", r"\rho^t", "**Proof**", "Each step")
    verdict = shown(v.decide(v.inner(x, y) >= 0))["text/markdown"]
    assert in_order(verdict, r"\langle x , y \rangle \ge 0", "refuted", "would say $- 1 \\ge 0$")


def test_jupyter_does_not_show_a_failing_theorem_as_proved(shown):
    @v.theorem("Wrong", claim=v.inner(x, y) >= 0)
    def wrong(proof):
        proof.have(v.inner(x, y) >= 0)

    assert in_order(shown(wrong)["text/markdown"], "fails its check", "this step is false")
    assert "✓" not in shown(wrong)["text/markdown"]


def test_a_number_before_a_fraction_does_not_read_as_a_mixed_number():
    t, c = v.natural("t"), v.real("c")
    power = number(Fraction(3, 4))
    assert r"2 \cdot" in tex(2 * power**t)
    assert r"\cdot" not in tex(c * power**t)


@pytest.mark.parametrize(
    ("found", "shown"), [("{w : 1 > 0}", r"\text{the whole space}"), ("{w : 0 > 0}", r"\emptyset")]
)
def test_a_set_with_a_constant_condition_is_named(found, shown):
    assert latex(value(found)) == shown


def test_a_formula_in_running_text_keeps_the_space_after_a_comma():
    written = in_text(value("max(−4w − 1 − 2w − 3w, 0)"), latex, "|", "~")
    assert ",~0" in written


def test_foundations_are_listed_by_number():
    text = markdown("gd_error_bound", "gd_converges")
    for line in re.findall(r"\*\*Foundations\.\*\*.*", text):
        numbers = list(map(int, re.findall(r"\[F(\d+)\]", line)))
        assert numbers == sorted(numbers)


def test_a_claim_with_nothing_before_it_does_not_start_with_then():
    assert stated(statement(v.Eq(number(2), 2)))[0].text == [Strong("Claim")]
