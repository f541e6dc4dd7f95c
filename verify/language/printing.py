"""Terms as Unicode text and as LaTeX, in the author's order and with the author's names."""

from functools import lru_cache

from verify.language.analysis import is_everything
from verify.language.binding import CACHE_SIZE, fresh
from verify.language.printing_values import Printed, ValuePrinter
from verify.language.sorts import FORMULA, INTEGER, OUTCOME, Sort
from verify.language.terms import OPERATIONS, Term
from verify.typeset.nodes import Row
from verify.typeset.parsing import parse_or_quote


def text(term: Term) -> str:
    return Printer(latex=False).show(term)


def tex(term: Term) -> str:
    return Printer(latex=True).show(term)


def typeset(term: Term) -> Row:
    """Every printed format is written from this, and so from the LaTeX that our reader reads."""
    return parse_or_quote(tex(term))


class Printer(ValuePrinter):
    """Adds declarations, abbreviations, connectives and quantifiers."""

    def space(self, sort: Sort) -> str:
        """The set that a number, vector or matrix of this sort ranges over."""
        letter = {"real": "R", "integer": "Z"}.get(sort.kind, "N")
        base = self._pick({"R": "ℝ", "Z": "ℤ", "N": "ℕ"}[letter], rf"\mathbb{{{letter}}}")
        if sort.is_scalar:
            return base + (self._script("_", "+") if sort.kind == "dimension" else "")
        sizes = [sort.rows] if sort.cols == 1 else [sort.rows, sort.cols]
        shown = [self.show(size) if isinstance(size, Term) else str(size) for size in sizes]
        return base + self._script("^", self._pick("×", r" \times ").join(shown))

    def declaration(self, name: Term) -> tuple[str, str]:
        """A variable, or its typical member, and what it is: `xᵢ` and ` ∈ ℝᵈ`."""
        random = ""
        while name.sort.is_function and name.sort.argument in (INTEGER, OUTCOME):
            random = self._words(", random") if name.sort.argument == OUTCOME else random
            name = self._open(name)[1]
        sort = name.sort
        if sort.is_value:
            return self.show(name), self._pick(" ∈ ", r" \in ") + self.space(sort) + random
        if not sort.is_function:
            return self.show(name), ""
        if sort.result == FORMULA:
            return self.show(name), self._pick(" ⊆ ", r" \subseteq ") + self.space(sort.argument)
        arrow = self._pick(" → ", r" \to ")
        return self.show(name), f": {self.space(sort.argument)}{arrow}{self.space(sort.result)}"

    def abbreviations(self, term: Term) -> list[Term]:
        """The `named` terms in a term, each after those that it uses."""
        if not _has_names(term):
            return []
        inside = [self._open(term)[1]] if term.op == "lambda" else term.args
        found = [name for part in inside for name in self.abbreviations(part)]
        return list(dict.fromkeys([*found, term] if term.op == "named" else found))

    def definition(self, name: Term) -> str:
        """What a `named` term stands for, as an equation."""
        left, right = name, name.args[0]
        while right.op == "lambda":
            point, right = self._open(right)
            is_set = self.latex and right.sort == FORMULA
            left = left.contains(point) if is_set else left(point)
        sign = self._pick(" ⇔ ", r" \iff ") if right.sort == FORMULA else " = "
        return self.show(left) + sign + self.show(right)

    def _near(self, term: Term) -> Printed:
        name, body = self._open(term.args[1], term)
        if body.op == "apply" and body.args[0].op == "variable":
            body = body.args[0].contains(name)
        where = self._words(" for all ") + self.show(name) + self._words(" near ")
        return self.show(body, "connective") + where + self.show(term.args[0]), "quantifier"

    def _tends_to(self, term: Term) -> Printed:
        sequence = term.args[0]
        if sequence.op == "lambda":
            body = self._open(sequence)[1]
        else:
            body = sequence(fresh("t", INTEGER, sequence.free))
        return self.show(body) + self._pick(" → ", r" \to ") + self.show(term.args[1]), "relation"

    def _not(self, term: Term) -> Printed:
        if not self.latex:
            return self._from_template(term)
        (denied,) = term.args
        shown = self.show(denied, "relation")
        if OPERATIONS[denied.op].text.startswith("{0} is ") and shown.count(" is ") == 1:
            return shown.replace(" is ", " is not "), "relation"
        return self._words("not ") + self.show(denied, "atom"), "relation"

    def _and(self, term: Term) -> Printed:
        if not term.args:
            return self._words("true"), "atom"
        parts = [
            self.show(part, "connective" if part.op == "and" else "relation") for part in term.args
        ]
        return self._words(" and ").join(parts), "connective"

    def _forall(self, term: Term) -> Printed:
        name, scope, body = self._quantified(term)
        universal = term.op.startswith("forall")
        if name.sort == OUTCOME and universal:
            return self.show(body, "connective") + self._words(" surely"), "implication"
        names = [name]
        while self.latex and body.op == term.op and len(term.args) == 1:
            inner, inner_scope, rest = self._quantified(body)
            if inner_scope != scope or inner in names:
                break
            names, body = [*names, inner], rest
        opening = self._words("for all " if universal else "for some ")
        bound = ", ".join(map(self.show, names)) + scope
        return opening + bound + self._pick(": ", r":\ ") + self.show(body), "quantifier"

    def _quantified(self, term: Term) -> tuple[Term, str, Term]:
        """A quantifier's variable, where that ranges, and what is said of it."""
        name, body = self._open(term.args[-1], term)
        if len(term.args) == 3:
            dots = self._pick(", …, ", r", \ldots, ")
            return name, " = " + self.show(term.args[0]) + dots + self.show(term.args[1]), body
        if term.op == "forall" and _is_membership_guard(body, name):
            domain = body.args[0].args[1]
            shown = self.space(name.sort) if is_everything(domain) else self.show(domain)
            return name, self._pick(" ∈ ", r" \in ") + shown, body.args[1]
        return name, self.declaration(name)[1], body

    _exists = _forall_range = _exists_range = _forall


def _is_membership_guard(body: Term, name: Term) -> bool:
    return body.op == "implies" and body.args[0].op == "member" and body.args[0].args[0] is name


@lru_cache(CACHE_SIZE)
def _has_names(term: Term) -> bool:
    return term.op == "named" or any(map(_has_names, term.args))
