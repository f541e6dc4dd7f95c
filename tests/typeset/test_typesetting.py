import re

import pytest

from verify.typeset.breaking import lines, width
from verify.typeset.latex import latex
from verify.typeset.parsing import Untypesettable, parse, parse_or_quote


def broken(formula, room):
    return [latex(row).removeprefix("{} ") for row in lines(parse(formula), room)]


@pytest.mark.parametrize(
    ("written", "tidy"),
    [
        (r"\left\|x\right\|_2^2", r"\lVert x \rVert_2^2"),
        (r"(\tfrac12 a)^T", r"\left( \frac{1}{2} a \right)^T"),
        (r"\operatorname{tr}(A)<b", r"\mathop{\mathrm{tr}} ( A ) < b"),
        (r"x^23", "x^2 3"),
        (r"x^{23}", "x^{23}"),
        (r"f''(x_i')", "f'' ( x'_i )"),
        (r"{w^*}^2", r"{w^\ast}^2"),
        ("ŵₜ₊₁ ∈ ℝᵈ", r"\hat w_{t + 1} \in \mathbb R^d"),
        (r"[0, 1)", "[ 0 , 1 )"),
    ],
)
def test_each_spelling_gives_the_one_that_every_renderer_takes(written, tidy):
    assert latex(parse(written)) == tidy
    assert parse(tidy) == parse(written)


@pytest.mark.parametrize(
    "formula",
    [
        r"\input{x}",
        r"\text{\input{x}}",
        r"\phantom{-}1",
        "{a",
        "a}",
        "a%b",
        "a$b",
        r"\frac{a}",
        "a^",
    ],
)
def test_what_is_not_known_is_refused_and_never_dropped(formula):
    with pytest.raises(Untypesettable):
        parse(formula)


def test_a_students_unknown_command_is_shown_by_its_name():
    shown = latex(parse_or_quote(r"x^2 + \input{y}"))
    assert shown == r"x^2 + \backslash \text{input} \lbrace y \rbrace \,"


def test_a_formula_breaks_at_its_weakest_joint():
    assert broken(r"a + b = c + d \implies e + f = g + h", 14) == [
        "a + b = c + d",
        r"\implies e + f = g + h",
    ]
    assert broken("(a + b)(c + d) + (e + f)(g + h)", 11) == [
        "( a + b ) ( c + d )",
        "+ ( e + f ) ( g + h )",
    ]


def test_brackets_that_are_split_keep_their_size_and_their_exponent():
    first, last = broken(r"\lVert \frac{a}{b} + c + d + e + f \rVert^2", 7)
    assert first.startswith(r"\biggl\lVert")
    assert last.endswith(r"\biggr\rVert^2")


@pytest.mark.parametrize("room", range(9, 40, 5))
def test_breaking_keeps_every_sign_and_fits_the_room(room):
    formula = r"f(x) \le " + " + ".join(rf"\langle a_{k} - b, (c + d) e \rangle" for k in range(7))
    assert max(map(width, lines(parse(formula), room))) <= room
    assert re.sub(r"\s", "", "".join(broken(formula, room))) == re.sub(r"\s", "", formula)
