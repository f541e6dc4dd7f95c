"""From a formula to its use."""

from collections import deque

from verify.reader.guessing.kinds import Kinds
from verify.reader.guessing.uses import ANYTHING, NUMBER, Usage, Use, shape_use, size_in
from verify.reader.parsing import syntax
from verify.reader.parsing.keys import in_bold, letter_of
from verify.reader.parsing.syntax import (
    Bracketed,
    Chain,
    Mark,
    Name,
    Node,
    Scripted,
    factors_of,
    is_mark,
    items_of,
    name_of,
    scripted,
    spelling,
)
from verify.reader.parsing.units import (
    is_leibniz,
    is_transpose,
    letters_bound_by,
    mentions_of,
    operator_of,
    pair_in,
)
from verify.reader.parsing.vocabulary import IDENTITIES, INFIX, ONES, ORDERING
from verify.reader.resolving.ranges import stated_range
from verify.reader.resolving.scope import Scope

_OF_SQUARES = {r"\tr": "trace", r"\det": "determinant", r"\diag": "diagonal", "λ": "determinant"}


class Translator:
    def __init__(self, kinds: Kinds, scope: Scope) -> None:
        self._kinds, self._scope = kinds, scope
        self.usage = Usage()
        self._ranges: dict[str, str | None] = {}
        self._inside, self._outside = 0, set[str]()
        self._has_average = False

    def link(self, link: Chain) -> Use:
        self._outside, self._has_average = set(), False
        left, right = (("same", *map(self.of, items_of(side))) for side in link.sides)
        if self._has_average:
            self.usage.beside_averages |= self._outside
        sign = link.relations
        if sign == "⊥":
            return ("same", ("column", None), left, right)
        return (
            "ordered" if sign in ORDERING else "definite" if sign in "⪯≺⪰≻" else "same",
            left,
            right,
        )

    def of(self, node: Node) -> Use:
        match node:
            case syntax.Sum(terms=terms):
                return ("same", *map(self.of, terms))
            case syntax.Negated(body=body):
                return self.of(body)
            case syntax.Listing() | Chain():
                return ("anything", *map(self.of, node.children))
        return self._product(deque(factors_of(node)))

    def named(self, key: str) -> Use:
        self.usage.names[key] = None
        (self.usage.averaged if self._inside else self._outside).add(key)
        if key not in self._scope.symbols:
            return ("name", key)
        return shape_use(self._scope.symbols[key].term.sort.uncurried()[1])

    def _product(self, factors: deque[Node], until_operator: bool = False) -> Use:
        parts: list[Use] = []
        while factors and not (parts and until_operator and operator_of(factors[0])):
            if not (isinstance(mark := factors[0], Mark) and mark.text in INFIX):
                parts.append(self._operand(factors))
                continue
            factors.popleft()
            if mark.text == "/" and factors:
                parts.append(("number", self._operand(factors)))
            elif mark.text in "·⊙":
                right = self._product(factors)
                parts = [("dot" if mark.text == "·" else "same", ("product", *parts), right)]
        if len(parts) == 2 and parts[0][0] == "transpose" and parts[1][0] == "name":
            parts[1] = ("no_number", parts[1])  # nobody writes xᵀc for cxᵀ
        is_applied = len(parts) == 2 and parts[1][0] == "name" and parts[1][1].islower()
        if is_applied and parts[0] in (("name", "X"), ("name", "W")) and not self._inside:
            parts[0] = ("no_number", parts[0])  # nor Xw for a multiple of w
        return parts[0] if len(parts) == 1 else ("product", *parts)

    def _operand(self, factors: deque[Node]) -> Use:
        if not factors:
            return ANYTHING
        node = scripted(factors.popleft())
        following = scripted(factors[0]) if factors else None
        brackets = following.base if following and isinstance(following.base, Bracketed) else None
        name, operator = name_of(node.base), operator_of(node)
        if brackets and name in ("E", r"\mathbf{E}") and name not in self._scope.symbols:
            operator = r"\E"
        if (
            brackets
            and name == r"\lambda"
            and spelling(node.sub) in ("min", "max")
            and brackets.brackets == "()"
        ):
            operator = (
                None
                if name_of(Scripted(node.at, node.base, node.sub)) in self._scope.symbols
                else "λ"
            )
        if operator:
            return self._operator(operator, node, factors)
        if is_leibniz(node):
            return self._leibniz(node, factors)
        if name is None:
            return self._scripts(self._atom(node), node)
        is_round = brackets is not None and brackets.brackets == "()"
        unit = self._kinds.unit(node, is_round)
        key, index, rest = unit.key, unit.index, unit.rest
        if built_in := self._built_in(key, node):
            return built_in
        use = self.named(key) if key not in self._ranges else NUMBER
        if index is not None:
            use = ("member", use, key, self._index(index, key))
        if key not in self._kinds.functions:
            return self._scripts(use, rest)
        if node.primes:
            self.usage.differentiated.add(key)
        if brackets is None or not is_round or following is None:
            return ("call", use, key)
        factors.popleft()
        self.usage.calls.setdefault(key, brackets.items)
        if key in self._kinds.activations and len(brackets.items) == 1:
            of_a_number = ("number", ("call", use, key, NUMBER))
            return self._scripts(("after", of_a_number, self.of(brackets.items[0])), following)
        call = ("call", use, key, *map(self.of, brackets.items))
        derived = ("gradient", call, None, node.primes, False) if node.primes else call
        return self._scripts(derived, following)

    def _built_in(self, key: str, node: Scripted) -> Use | None:
        name = name_of(node.base)
        if (
            key in self._scope.symbols
            or name in self._scope.symbols
            or key in self._kinds.functions
        ):
            return None
        size = None if node.sub is None else size_in(node.sub)
        rest = Scripted(node.at, node.base, sup=node.sup)
        if name in IDENTITIES or name in ONES:
            if isinstance(node.sub, Name):
                self.usage.names[node.sub.text] = None
                self.usage.sizes.add(node.sub.text)
            return self._scripts(("identity" if name in IDENTITIES else "column", size), rest)
        if name == r"\mathbf{0}":
            return ANYTHING
        if name == "e" and node.sub is None and node.sup is not None and not is_transpose(node.sup):
            return ("number", self.of(node.sup))
        is_basis = (
            name in ("e", r"\mathbf{e}")
            and node.sub is not None
            and (spelling(node.sub) or "?") in "12ijk"
        )
        if is_basis and node.sub is not None and not isinstance(node.sup, syntax.Number):
            return self._scripts(("column", self._index(node.sub)), rest)
        return NUMBER if key == r"\pi" else None

    def _index(self, index: Node, family: str | None = None) -> str | None:
        """The size that it runs up to, if a sum shows one."""
        letters = {part.text for part in index.walk() if isinstance(part, Name)}
        self.usage.indices |= letters
        self.usage.names |= dict.fromkeys(sorted(letters - self._ranges.keys()))
        end = self._ranges.get(name_of(index) or "")
        is_plain = (
            name_of(index) in self._ranges
            or (name_of(index) or "t") in "ijkln"
            or spelling(index) == "1"
        )
        if family is not None and (end or not is_plain or name_of(index) in self._ranges):
            self.usage.counts.setdefault(family, set()).add(end)
        return end or (f"#{name_of(index)}" if name_of(index) else None)

    def _scripts(self, use: Use, node: Scripted) -> Use:
        is_norm = isinstance(node.base, Bracketed) and node.base.brackets == "‖‖"
        if node.sub is not None and not is_norm:
            indices = pair_in(node.sub, self._kinds.letters) or (node.sub,)
            use = ("entry", use, *map(self._index, indices))
        if node.sup is None:
            return use
        if is_transpose(node.sup):
            self.usage.whole_numbers |= (
                {"T"} if spelling(node.sup) == "T" and not name_of(node.base) else set()
            )  # of a number, it is a power
            return (
                "transpose",
                ("power", use)
                if isinstance(node.sup, syntax.Negated) or spelling(node.sup) == "-⊤"
                else use,
            )
        self.usage.whole_numbers |= {
            p.text for p in node.sup.walk() if isinstance(p, Name) and p.text in "tkT"
        }
        is_inverse = isinstance(node.sup, syntax.Negated) and spelling(node.sup.body) == "1"
        return (
            "product",
            ("inverse" if is_inverse else "power", use),
            ("number", self.of(node.sup)),
        )

    def _atom(self, node: Scripted) -> Use:
        match base := node.base:
            case syntax.Number(value=value):
                return NUMBER if value else ANYTHING
            case syntax.Quotient(top=top, bottom=bottom):
                return ("product", ("number", self.of(bottom)), self.of(top))
            case syntax.Root(body=body):
                return ("number", self.of(body))
            case Bracketed(brackets="‖‖", items=(item,)):
                return ("norm", self.of(item), spelling(node.sub))
            case Bracketed(brackets="||", items=(item,)):
                return ("bars", self.of(item))
            case Bracketed(brackets="⟨⟩", items=(left, right)):
                return ("inner", self.of(left), self.of(right))
            case Bracketed(items=(item,)):
                return self.of(item)
            case syntax.Opaque(parts=parts):
                return ("after", ("anything", *map(self.of, parts)), self.named(base.key))
            case syntax.Grid(rows=rows):
                return self._grid(rows)
            case syntax.Product() | syntax.Sum() | syntax.Negated() | Scripted():
                return self.of(base)
        return ("anything", *map(self.of, base.children))

    def _grid(self, rows: tuple[tuple[Node, ...], ...]) -> Use:
        cells = [cell for row in rows for cell in row]
        uses = [self.of(cell) for cell in cells if not is_mark(cell, "…")]
        if len(uses) == len(cells):
            if any("mathbf" in key for cell in cells for key in mentions_of(cell)):
                return ("anything", *uses)  # they may be blocks
            return ("after", ("same", NUMBER, *uses), ("shape", len(rows), len(rows[0])))
        ends = [p.text for p in cells[-1].walk() if isinstance(p, Name) and p.text in "nmdpNK"]
        column = ("after", ("same", NUMBER, *uses), ("column", ends[-1] if ends else None))
        if len(rows) == 1:
            return ("transpose", column)
        corner = scripted(cells[-1])
        if len(rows[0]) > 1 and (sizes := pair_in(corner.sub, self._kinds.letters)):
            return ("same", ("shape", *map(size_in, sizes)), self.of(corner.base))
        return column if len(rows[0]) == 1 else ("anything", *uses)

    def _operator(self, name: str, node: Scripted, factors: deque[Node]) -> Use:
        if name in (r"\nabla", r"\partial"):
            order = 2 if node.sup is not None else 1
            variable = None if node.sub is None else self._variable(node.sub)
            return self._derivative(factors, variable, order, name == r"\nabla")
        if bound := letters_bound_by(node):
            return self._fold(node, bound, factors)
        is_average = name in (r"\E", r"\Var", r"\Cov")
        self._inside += is_average
        self._has_average |= is_average
        following = scripted(factors[0]) if factors else node
        if isinstance(following.base, Bracketed) and following.base.brackets in "() [] {}":
            factors.popleft()
            written_items = following.base.items
            items = list(map(self.of, written_items))
        else:
            written_items, following = (
                (following,) if len(factors) == 1 else (),
                Scripted(node.at, node),
            )
            items = [self._product(factors, until_operator=True)]
        self._inside -= is_average
        alone = [scripted(item) for item in written_items if is_average]
        self.usage.averaged_alone |= {
            self._kinds.unit(n).key for n in alone if isinstance(n.base, Name)
        }
        if name in (r"\Var", r"\Cov"):
            use: Use = ("covariance", items[0], items[-1])
        elif name in _OF_SQUARES:
            use = (_OF_SQUARES[name], items[0])
        else:
            use = items[0] if name == r"\E" else ("entrywise", ("same", *items))
        return self._scripts(
            use, Scripted(following.at, following.base, following.sub, following.sup)
        )

    def _fold(self, node: Scripted, letters: frozenset[str], factors: deque[Node]) -> Use:
        stated = stated_range(node.sub) if node.sub else None
        last = items_of(node.sub)[-1] if node.sub else node
        start = last.sides[-1] if isinstance(last, Chain) and last.relations == "=" else None
        low, high = stated[1:] if stated else (start, node.sup)
        for end in filter(None, (low, high)):
            ends = {part.text for part in end.walk() if isinstance(part, Name)}
            self.usage.whole_numbers |= ends
            self.usage.names |= dict.fromkeys(sorted(ends - self._ranges.keys()))
        is_whole = low is None or spelling(low) == "1"
        count = (name_of(high) if high else "") if is_whole else None
        outer, self._ranges = self._ranges, self._ranges | dict.fromkeys(letters, count)
        body = self._product(factors)
        self._ranges = outer
        return body if operator_of(node) == r"\sum" else ("number", body)

    def _variable(self, node: Node) -> Use:
        """A derivative by an entry is one by the vector that it is in."""
        self.usage.differentiated |= self._kinds.activations
        key = self._kinds.unit(scripted(node)).key if isinstance(scripted(node).base, Name) else ""
        if not key or key != letter_of(key) + "_" or key in self._scope.symbols:
            return self.of(node)
        bold = in_bold(key[:-1])
        entry, whole = self.of(node), self.named(bold if bold in self._kinds.keys else key[:-1])
        return ("after", ("entry_of", entry, whole), entry)

    def _derivative(
        self, factors: deque[Node], variable: Use | None, order: int, is_nabla: bool
    ) -> Use:
        head = scripted(factors[0]) if factors else None
        key = self._kinds.unit(head).key if head and isinstance(head.base, Name) else None
        if key is None or key not in self._kinds.functions:
            is_closed = head is not None and isinstance(head.base, Bracketed) and head.sup is None
            operand = self._operand(factors) if is_closed else self._product(factors)
            return ("gradient", operand, variable, order, is_nabla)
        self.usage.differentiated.add(key)
        call = deque([factors.popleft()])
        scripts = Scripted(call[0].at, call[0])
        if factors and isinstance((following := scripted(factors[0])).base, Bracketed):
            factors.popleft()
            call.append(following.base)
            scripts = following
        return self._scripts(("gradient", self._operand(call), variable, order, is_nabla), scripts)

    def _leibniz(self, node: Scripted, factors: deque[Node]) -> Use:
        assert isinstance(node.base, syntax.Quotient)
        (sign, *top), (_, variable, *more) = factors_of(node.base.top), factors_of(node.base.bottom)
        whole = scripted(variable)
        by = self._variable(
            Scripted(
                whole.at,
                whole.base,
                whole.sub,
                None if is_transpose(whole.sup) or scripted(sign).sup else whole.sup,
            )
        )
        order = 1 if scripted(sign).sup is None else 2
        if not top:
            return self._derivative(factors, by, order, False)
        operand = deque(top)
        is_called = len(top) == 1 and factors and isinstance(scripted(factors[0]).base, Bracketed)
        if is_called and name_of(top[0]) in self._kinds.functions:
            operand.append(factors.popleft())
        if isinstance(scripted(top[0]).base, Name):
            self.usage.differentiated |= {
                self._kinds.unit(scripted(top[0])).key
            } & self._kinds.functions
        others = ("anything", *(self._variable(part) for part in more[1:]))
        use = ("after", others, ("gradient", self._product(operand), by, order, False))
        return self._scripts(
            ("across", use) if is_transpose(whole.sup) and order == 1 else use, node
        )
