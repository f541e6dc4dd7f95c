"""How numbers, matrices and functions print, and which brackets they need."""

import re
from dataclasses import dataclass, replace
from string import Formatter

from verify.language.analysis import is_everything
from verify.language.binding import applied, body_at
from verify.language.names import script, text_name, typeset_name
from verify.language.sorts import INTEGER, OUTCOME, REAL
from verify.language.terms import OPERATIONS, Term, variable

# From the loosest binding to the tightest.
LEVELS = (
    *("quantifier", "implication", "connective", "relation", "sum"),
    *("operator", "fraction", "product", "power", "atom"),
)
_BIG_SIGNS = {"sum": ("Σ", r"\sum"), "product": ("Π", r"\prod"), "range_max": ("max", r"\max")}
_NUMERAL = re.compile(r"\d|\\frac")
_BRACKETED = re.compile(r"(?:\\left)?\(\s*\\frac\{\d+\}\{\d+\}\s*(?:\\right)?\)")
Printed = tuple[str, str]
"""The characters, and how tightly they bind."""


@dataclass(frozen=True)
class ValuePrinter:
    """A term prints by the method named after its operation, or else by its template."""

    latex: bool
    indices: frozenset[str] = frozenset()
    """Those of the sums around. Typeset, an inner sum does not take one of them again."""

    def show(self, term: Term, at_least: str = LEVELS[0]) -> str:
        method = getattr(self, f"_{term.op}", self._from_template)
        characters, level = method(term)
        if LEVELS.index(level) >= LEVELS.index(at_least):
            return str(characters)
        return rf"\left({characters}\right)" if self.latex else f"({characters})"

    def _pick(self, plain: str, latex: str) -> str:
        return latex if self.latex else plain

    def _words(self, words: str) -> str:
        return rf"\text{{{words}}}".replace("…", r"\ldots") if self.latex and words else words

    def _script(self, mark: str, content: str) -> str:
        return f"{mark}{{{content}}}" if self.latex else script(mark, content)

    def _open(self, function: Term, within: Term | None = None) -> tuple[Term, Term]:
        """A function's variable and its value there, with a name that nothing inside has."""
        hint = function.label if function.op == "lambda" else ""
        hint = hint.partition("#")[0] or ("omega" if function.sort.argument == OUTCOME else "")
        hint = hint or ("i" if function.sort.argument == INTEGER else "u")
        nearby = (function if within is None else within).subterms()
        taken = {text_name(p.label) for p in nearby if p.op in ("variable", "named")}
        while text_name(hint) in taken | self.indices:
            hint += "'"
        name = variable(hint, function.sort.argument)
        return name, applied(function, name)

    def _from_template(self, term: Term) -> Printed:
        operation = OPERATIONS[term.op]
        is_sentence = not operation.tex
        template = operation.tex if self.latex and not is_sentence else operation.text
        pieces = []
        for literal, position, spec, _ in Formatter().parse(template):
            pieces.append(self._words(literal) if is_sentence else literal)
            if position is None:
                continue
            arg = term.args[int(position)]
            if spec == "on":
                pieces.append("" if is_everything(arg) else self._words(" on ") + self.show(arg))
            elif spec == "among":
                is_named = arg.op != "lambda"
                pieces.append(
                    self._words(" with ") + self.show(self._open(arg)[1]) if is_named else ""
                )
            elif spec == "members":
                pieces.append(self.show(self._open(arg)[1]))
            elif spec == "variable":
                pieces.append(self.show(self._open(arg)[0]))
            elif spec == "sub":
                pieces.append(self._script("_", self.show(arg)))
            else:
                pieces.append(self.show(arg, spec or LEVELS[0]))
        return "".join(pieces), operation.level

    def _variable(self, term: Term) -> Printed:
        return (typeset_name if self.latex else text_name)(term.label), "atom"

    _named = _variable

    def _bound(self, term: Term) -> Printed:
        return self._pick("·", r"\cdot"), "atom"

    def _number(self, term: Term) -> Printed:
        top, bottom = abs(term.label.numerator), term.label.denominator
        digits, level = str(top), "atom"
        if bottom != 1:
            digits, level = (
                self._pick(f"{top}/{bottom}", rf"\frac{{{top}}}{{{bottom}}}"),
                "fraction",
            )
        return (self._pick("−", "-") + digits, "sum") if term.label < 0 else (digits, level)

    def _neg(self, term: Term) -> Printed:
        return self._pick("−", "-") + self.show(term.args[0], "operator"), "sum"

    def _add(self, term: Term) -> Printed:
        pieces = [self.show(term.args[0], "sum")]
        for part in term.args[1:]:
            if part.op == "neg":
                pieces.append(self._pick("−", "-") + " " + self.show(part.args[0], "operator"))
            else:
                pieces.append("+ " + self.show(part, "operator"))
        return " ".join(pieces), "sum"

    def _mul(self, term: Term) -> Printed:
        left, right = term.args
        if self.latex and left.op == "mul":
            # A dot binds less than juxtaposition, and a sum would take in what follows it.
            is_loose = left.args[1].op in _BIG_SIGNS or self._has_dot(left)
            first = self.show(left, "atom" if is_loose else "sum")
        elif left.op == "neg" or (left.op == "number" and left.label < 0):
            first = self.show(left)
        else:
            first = self.show(left, self._pick("product", "fraction"))
        second = self._factor(right)
        if self._has_dot(term, second):
            gap = self._pick("·", r" \cdot ")
        else:
            has_words = re.match(r"Σ|Π|max|λm|[a-z]{2,}\(|E\[", second) or re.search(
                r"[_√]\w+$", first
            )
            gap = " " if self.latex or has_words else ""
        level = "operator" if right.op in _BIG_SIGNS else self._pick("product", "fraction")
        negative = first.startswith(("−", "-"))
        return first + gap + second, "sum" if negative else level

    def _has_dot(self, product: Term, second: str = "") -> bool:
        """Two numbers side by side would read as one, even in 2(¾)ᵗ."""
        left, right = product.args
        second = second or self._factor(right)
        last = left.args[1] if left.op == "mul" else left
        return bool(_NUMERAL.match(second) or (last.op == "number" and _BRACKETED.match(second)))

    def _factor(self, term: Term) -> str:
        """Typeset, Xᵀ(Xw) keeps its brackets, and so reads back as the same term."""
        if term.op in _BIG_SIGNS:
            return self.show(term)
        return self.show(term, self._pick("product", "power" if term.op == "mul" else "fraction"))

    def _base(self, term: Term, mark: str) -> str:
        """What a script is put on. TeX needs braces if it may have such a script already."""
        base = self.show(term, "atom")
        is_open = self.latex and not base.endswith((")", "]", "ert", r"\rangle"))
        end = base.rpartition(r"\rVert")[2] if base.startswith(r"\lVert") else base
        return f"{{{base}}}" if is_open and (mark in end or "'_" in end) else base

    def _power(self, term: Term) -> Printed:
        return self._base(term.args[0], "^") + self._script("^", self.show(term.args[1])), "power"

    _real_power = _power

    def _transpose(self, term: Term) -> Printed:
        return self._base(term.args[0], "^") + self._pick("ᵀ", r"^\top"), "power"

    def _inverse(self, term: Term) -> Printed:
        return self._base(term.args[0], "^") + self._pick("⁻¹", "^{-1}"), "power"

    def _norm(self, term: Term) -> Printed:
        inside = self.show(term.args[0])
        if term.args[0].sort.is_scalar:
            return self._pick(f"|{inside}|", rf"\lvert {inside} \rvert"), "atom"
        mark = "" if 1 in term.args[0].shape else self._script("_", "F")
        return self._pick(f"‖{inside}‖", rf"\lVert {inside} \rVert") + mark, "atom"

    def _subscripted(self, base: Term, *indices: Term) -> Printed:
        return self._base(base, "_") + self._script("_", ",".join(map(self.show, indices))), "atom"

    def _entry(self, term: Term) -> Printed:
        return self._subscripted(*term.args)

    def _apply(self, term: Term) -> Printed:
        function, point = term.args
        if function.op == "lambda" and not term.loose:
            body = body_at(function, point)
            printed: Printed = getattr(self, f"_{body.op}", self._from_template)(body)
            return printed
        if function.op == "restricted" and function.args[0].op == "lambda" and not term.loose:
            return self._apply(function.args[0](point))
        if point.sort == OUTCOME and str(point) == "ω":
            return self.show(function, "atom"), "atom"
        if function.sort.argument == INTEGER:
            return self._subscripted(function, point)
        return f"{self.show(function, 'atom')}({self.show(point)})", "atom"

    def _mapped(self, term: Term) -> Printed:
        """σ(Wx), as if the matrix were a number."""
        slot = variable("⟦⟧", REAL)
        call = self.show(term.args[0](slot), "atom")
        return call.replace(self.show(slot), self.show(term.args[1])), "atom"

    def _lambda(self, term: Term) -> Printed:
        name, body = self._open(term)
        if name.sort == OUTCOME:
            return self.show(body, "atom"), "atom"
        return self.show(name) + self._pick(" ↦ ", r" \mapsto ") + self.show(body), "quantifier"

    def _derivative(self, term: Term, nabla: str, primes: str) -> Printed:
        function, point = term.args
        if function.op == "lambda" and point.op == "variable" and point not in function.free:
            body = self.show(body_at(function, point), "atom")
            return nabla + self._script("_", self.show(point)) + " " + body, "operator"
        name = self.show(function, "atom")
        derived = name + primes if point.sort.is_scalar else nabla + self._pick("", " ") + name
        return f"{derived}({self.show(point)})", "atom"

    def _gradient(self, term: Term) -> Printed:
        return self._derivative(term, self._pick("∇", r"\nabla"), self._pick("′", "'"))

    def _hessian(self, term: Term) -> Printed:
        return self._derivative(term, self._pick("∇²", r"\nabla^2"), self._pick("″", "''"))

    def _sum(self, term: Term) -> Printed:
        name, body = self._open(term.args[2], term)
        start = f"{self.show(name)}={self.show(term.args[0])}"
        limits = self._script("_", start) + self._script("^", self.show(term.args[1]))
        sign = self._pick(*_BIG_SIGNS[term.op])
        inside = replace(self, indices=self.indices | {str(name)}) if self.latex else self
        # Πᵢ xᵢ Πⱼ yⱼ would read as two products.
        has_another = term.op != "sum" and body.op == "mul" and body.args[1].op in _BIG_SIGNS
        shown = inside.show(body, "atom" if has_another else "operator")
        return f"{sign}{limits} {shown}", "operator"

    _product = _range_max = _sum

    def _literal(self, term: Term) -> Printed:
        entries, width = list(map(self.show, term.args[2:])), term.args[1].label
        rows = [entries[start : start + width] for start in range(0, len(entries), width)]
        if self.latex:
            body = r" \\ ".join(" & ".join(row) for row in rows)
            return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}", "atom"
        return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]", "atom"

    def _expectation(self, term: Term) -> Printed:
        body = self._open(term.args[0])[1]
        if body.op == "indicator":
            return self._pick("P", r"\mathbb{P}") + f"({self.show(body.args[0])})", "atom"
        return self._pick("E", r"\mathbb{E}") + f"[{self.show(body)}]", "atom"
