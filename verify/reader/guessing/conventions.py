"""What readers take a name to mean when the author does not say. Each is a guess."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import pairwise

from verify.reader.document import Role
from verify.reader.parsing.keys import letter_of, member_key
from verify.reader.parsing.layout import Formula, laid_out
from verify.reader.parsing.syntax import (
    Chain,
    Node,
    Quotient,
    Root,
    factors_of,
    is_mark,
    name_of,
    scripted,
)
from verify.reader.parsing.units import (
    free_letters,
    has_average,
    index_letters,
    is_leibniz,
    is_transpose,
    letters_bound_by,
    mentions_of,
    occurrences,
    operator_of,
    pair_in,
    unit_of,
)
from verify.reader.parsing.vocabulary import INDEX_LETTERS
from verify.reader.parsing.writing import with_replaced, written
from verify.reader.roles.descriptions import Trait
from verify.reader.roles.ledger import Ledger
from verify.reader.roles.notes import Note, Place
from verify.reader.scanning.pieces import Maths
from verify.reader.tokens import Source, Token

_GREEK = ("mu", "lambda", "sigma", "epsilon", "varepsilon", "gamma", "alpha", "kappa", "delta")
_CONSTANTS = ("L", "m", *(f"\\{name}" for name in _GREEK))
_SAMPLED = ("x", "y", "z", r"\epsilon", r"\varepsilon")
_OBJECTIVES = (*"fFghJLRE", r"\ell", r"\mathcal{L}", r"\phi")
_STYLES = ("_", "^()")
_TAME = ("convex", "strictly convex", "strongly convex", "smooth")


@cache
def _parsed(latex: str) -> Node:
    source = Source(latex)
    (formula,) = laid_out(Maths(Token("$", source, 0), source.tokens(0, len(latex)), False))
    assert isinstance(formula, Formula)
    return formula.node


def _formula(role: Role, latex: str, place: Place) -> Note:
    remedy = f"{'Assume' if role == 'hypothesis' else 'Define'} ${latex}$."
    return Note(role, _parsed(latex), place, "passing", guess=f"${latex}$", remedy=remedy)


class Conventions:
    def __init__(
        self,
        ledger: Ledger,
        place: Place,
        claim: Node,
        notes: Sequence[Note],
        known: Collection[str],
    ) -> None:
        self._ledger, self._place, self._claim, self._notes = ledger, place, claim, notes
        self._nodes = [claim, *(note.node for note in notes if note.role != "declaration")]
        self._occurrences = [found for node in self._nodes for found in occurrences(node)]
        self._names = frozenset().union(*map(mentions_of, self._nodes))
        self._around = self._names.union(*map(mentions_of, ledger.neighbours(self._names, place)))
        self._defined = {*known, *(note.head.unit.key for note in notes if note.head)}
        self._defined |= {k for k in self._names if "no convention" in ledger.nouns.get(k, ())}
        self._open = sorted(self._names - self._defined)

    def notes(self) -> Iterator[Note]:
        yield from self._means()
        yield from self._optima()
        yield from self._sigmoid()
        yield from self._signs()
        yield from self._covariances()
        yield from self._factors()
        yield from self._steps()
        yield from self._samples()
        yield from self._draws()

    def _property(self, key: str, trait: str, words: str, of: str | None = None) -> Note:
        node = _parsed(key + "t" * key.endswith("_"))
        traits = (Trait(node.at, trait, None if of is None else _parsed(of)),)
        said = f"${written(node)}$ {words}"
        return Note(
            "declaration",
            node,
            self._place,
            "passing",
            traits=traits,
            guess=said,
            remedy=f"Assume {said}.",
        )

    def _has(self, key: str, *traits: str) -> bool:
        said = (trait.name for note in self._notes if key in note.subjects for trait in note.traits)
        return any(name in traits for name in said)

    def _count(self, family: str) -> str | None:
        """The end of a sum over the family."""
        nodes = [*self._nodes, *self._ledger.neighbours([family], self._place)]
        products = (p for node in nodes for p in node.walk() if family in mentions_of(p))
        sums = [
            scripted(f) for p in products for f in factors_of(p)[:-1] if operator_of(f) == r"\sum"
        ]
        ends = (s.sup for letter in "itj" for s in sums if letter in letters_bound_by(s))
        return next(filter(None, (name_of(end) for end in ends if end)), None)

    def _means(self) -> Iterator[Note]:
        """x̄ is the mean of the x_i, and x̄_j that of the x_ij."""
        for key in self._open:
            name = key.removesuffix("_")
            plain = name.replace(rf"\bar{{{letter_of(key)}}}", letter_of(key))
            members = {plain + style: member_key(plain + style, "i") for style in _STYLES}
            if name != key:
                has_entries = any(pair_in(f.node.sub, INDEX_LETTERS) for f in self._occurrences)
                name, members = f"{key}j", {plain: plain + "_{ij}"} if has_entries else {}
            for family in members if r"\bar" in key and r"\bar" not in plain else ():
                if family in self._around and (count := self._count(family)):
                    mean = rf"\frac{{1}}{{{count}}} \sum_{{i=1}}^{count} {members[family]}"
                    yield _formula("definition", f"{name} = {mean}", self._place)
                    break

    def _optima(self) -> Iterator[Note]:
        """x* minimises the function that is taken at x, and f* is its value there."""
        letters: dict[str, set[str]] = {}
        for node, _, brackets in self._occurrences:
            if brackets and len(brackets.items) == 1 and not unit_of(node).key.endswith("_"):
                keys = mentions_of(brackets) - set("ijkt")
                letters.setdefault(unit_of(node).key, set()).update(map(letter_of, keys))
        has_lipschitz = any(trait.name == "lipschitz" for n in self._notes for trait in n.traits)
        for function in sorted(filter(letters.get, letters)):
            value = f"{function}^{{*}}"
            starred = (key for key in self._names - {value} if key.endswith("^{*}"))
            point = min(
                (key for key in starred if letter_of(key) in letters[function]), default=None
            )
            if value in self._open and letter_of(function) in _OBJECTIVES:
                point = point or f"{min(letters[function])}^{{*}}"
                yield _formula("definition", f"{value} = {function}({point})", self._place)
            elif point is None or not (has_lipschitz or self._has(function, *_TAME)):
                continue
            is_described = self._has(point, "minimiser", "unique minimiser", "stationary")
            if point not in self._defined and not is_described:
                yield self._property(
                    point, "minimiser", f"is a minimiser of ${function}$", function
                )

    def _sigmoid(self) -> Iterator[Note]:
        uses = [found for found in self._occurrences if name_of(found.node.base) == r"\sigma"]
        is_called = all(u.brackets and len(u.brackets.items) == 1 and not u.node.sub for u in uses)
        if r"\sigma" in self._open and is_called and "logistic" in self._ledger.topics:
            yield _formula("definition", r"\sigma(z) = \frac{1}{1 + e^{-z}}", self._place)

    def _signs(self) -> Iterator[Note]:
        """Step sizes are positive, and so are the usual constants below a bar or a root."""
        parts = [part for node in self._nodes for part in node.walk()]
        below = [p.bottom for p in parts if isinstance(p, Quotient) and not is_leibniz(scripted(p))]
        pairs = (pair for part in parts for pair in pairwise(factors_of(part)))
        below += [divisor for mark, divisor in pairs if is_mark(mark, "/")]
        radicands = [factors_of(part.body) for part in parts if isinstance(part, Root)]
        means = {
            name_of(f) for run in radicands if len(run) > 1 and all(map(name_of, run)) for f in run
        }
        needed = frozenset().union(
            *map(mentions_of, below + [p for p in parts if isinstance(p, Root)])
        )
        if {r"\mu", "L"}.issubset(self._open) and not any(note.traits for note in self._notes):
            yield _formula("hypothesis", r"\mu \le L", self._place)
        for key in (key for key in self._open if "{" not in key):
            nouns = self._ledger.nouns.get(key, set())
            is_a_constant = key in _CONSTANTS and key in needed and not nouns & {"vector", "matrix"}
            is_called = any(f.brackets and name_of(f.node.base) == key for f in self._occurrences)
            is_a_constant = is_a_constant or (
                key == r"\sigma" and not is_called and bool(radicands)
            )
            if is_a_constant or key in means or key in (r"\eta", r"\eta_") or "step size" in nouns:
                yield _formula("hypothesis", f"{key}{'t' * key.endswith('_')} > 0", self._place)

    def _covariances(self) -> Iterator[Note]:
        for key in self._open:
            is_usual = letter_of(key) == r"\Sigma" and "singular values" not in self._ledger.topics
            is_described = self._has(key, "symmetric", "positive definite", "positive semidefinite")
            if (is_usual or "symmetric" in self._ledger.nouns.get(key, ())) and not is_described:
                yield self._property(key, "symmetric", "is symmetric")

    def _bodies(self, notes: Iterator[Note] | Sequence[Note]) -> Iterator[tuple[str, Node]]:
        for note in notes:
            if note.head and not note.head.parameters and isinstance(note.node, Chain):
                yield note.head.unit.key, note.node.sides[1]

    def _factors(self) -> Iterator[Note]:
        """Those of X = UDVᵀ, in a text on singular values or eigenvalues."""
        for factors in (factors_of(body) for _, body in self._bodies(self._notes)):
            last = scripted(factors[-1])
            names = [name_of(factor) or "" for factor in (*factors[:-1], last.base)]
            topic = "eigenvalues" if names[0] == names[-1] else "singular values"
            if (
                len(names) == 3
                and all(names)
                and is_transpose(last.sup)
                and topic in self._ledger.topics
            ):
                for key, trait in zip(names, ("orthogonal", "diagonal", "orthogonal"), strict=True):
                    if not self._has(key, trait, "orthonormal columns"):
                        yield self._property(key, trait, f"is {trait}")

    def _families(self) -> Iterator[tuple[str, str]]:
        """The undefined ones, each as its name and the way that it is indexed."""
        for key in self._open:
            yield from ((key.removesuffix(s), s) for s in _STYLES if key.endswith(s))

    def _steps(self) -> Iterator[Note]:
        """The iterates follow the step that is written from x to x⁺."""
        for name, style in self._families():
            steps = self._bodies(self._ledger.active(key := f"{name}^{{+}}", self._place))
            if body := next((body for other, body in steps if other == key), None):
                this, following = (member_key(name + style, index) for index in ("k", "k+1"))
                step = with_replaced(body, _parsed(name), _parsed(this))
                yield _formula("update", f"{following} = {written(step)}", self._place)

    def _samples(self) -> Iterator[Note]:
        """After ŷ = wᵀx + b, the same holds of ŷ_i and x_i."""
        bodies = dict(self._bodies(self._notes))
        for name, style in (family for family in self._families() if family[0] in bodies):
            body = bodies[name]
            for key in sorted(mentions_of(body)):
                if key + style in self._around and letter_of(key) in _SAMPLED:
                    body = with_replaced(body, _parsed(key), _parsed(member_key(key + style, "i")))
            if body is not bodies[name]:
                member = member_key(name + style, "i")
                yield _formula("definition", f"{member} = {written(body)}", self._place)

    def _draws(self) -> Iterator[Note]:
        """The index of a function, if only an expectation has it, is drawn uniformly."""
        sides = self._claim.children
        for letter in ("i", "j") if any(map(has_average, sides)) else ():
            calls = (found.node for found in self._occurrences if found.brackets)
            function = next((node for node in calls if name_of(node.sub or node) == letter), None)
            is_free = any(letter in free_letters(node) for node in self._nodes)
            if (
                function is None
                or not is_free
                or letter in self._defined
                or self._has(letter, "uniform")
            ):
                continue
            is_used = letter in self._names or letter in index_letters(self._claim)
            if all(has_average(side) for side in sides if is_used and letter in free_letters(side)):
                among = rf"\{{1, \dots, {self._count(unit_of(function).key) or 'n'}\}}"
                yield self._property(letter, "uniform", f"is uniform on ${among}$", among)


def _starts_at_one(family: str, ledger: Ledger) -> bool:
    return ledger.has_seen(member_key(family, 1)) and not ledger.has_seen(member_key(family, 0))


def late_starts(link: Node, ledger: Ledger, place: Place) -> Iterator[Note]:
    """Where a file has x_1 and x_t but never x_0, t counts from 1."""
    letters = set[str]()
    for unit in (unit_of(found.node) for found in occurrences(link)):
        key, notes = unit.key, ledger.notes_on.before(unit.key, place)
        has_steps = any(note.role == "update" and key in note.subjects for note in notes)
        if unit.index and has_steps and _starts_at_one(key, ledger):
            letters |= mentions_of(unit.index) & free_letters(link)
    return (_formula("hypothesis", rf"{letter} \ge 1", place) for letter in sorted(letters))
