"""Each name gets its meaning at first need: a definition, a part of another, or an unknown."""

from collections.abc import Callable, Iterable, Mapping

from verify.language.analysis import differentiable
from verify.language.operands import essence
from verify.language.terms import Term, variable
from verify.reader.document import Guess
from verify.reader.guessing.inference import Inference
from verify.reader.guessing.parts import Part
from verify.reader.guessing.unknowns import Unknowns, guess_about
from verify.reader.parsing.keys import letter_of, shown
from verify.reader.parsing.syntax import Opaque
from verify.reader.parsing.writing import written
from verify.reader.resolving.scope import Scope, Symbol


class Meanings:
    def __init__(
        self,
        scope: Scope,
        inference: Inference,
        define: Callable[[str], None],
        opaque: Mapping[str, tuple[Opaque, str]],
    ) -> None:
        """`define` takes in a name's definition, if it has one. `opaque` also gives the labels."""
        self._scope, self._inference = scope, inference
        self._define, self._opaque = define, opaque
        self._unknowns = Unknowns(inference, scope)
        self._under_way: set[str] = set()
        self.guesses: list[Guess] = []
        self.unknown: dict[str, Term] = {}

    def ensure_all(self, keys: Iterable[str]) -> None:
        for key in sorted(keys):
            self.ensure(key)

    def ensure(self, key: str) -> None:
        """A name that its own definition needs becomes an unknown."""
        symbols = self._scope.symbols
        if key not in symbols and key not in self._under_way:
            self._under_way.add(key)
            self._define(key)
            if key not in symbols and key in self._inference.wholes:
                self._as_whole(key, self._inference.wholes[key])
        if key in symbols:
            return
        if key in self._inference.parts:
            self._as_part(key, self._inference.parts[key])
        elif key in self._opaque:
            self._as_opaque(key, *self._opaque[key])
        else:
            self._as_unknown(key)

    def _as_whole(self, key: str, family: str) -> None:
        self.ensure(family)
        if (whole := self._unknowns.whole(key, family)) and key not in self._scope.symbols:
            self._scope.symbols[key] = whole
            what = f"{shown(key)} has the entries {shown(family)}ᵢ"
            self.guesses.append(Guess(what, "Say so with Define.", (whole.term,)))

    def _as_part(self, key: str, part: Part) -> None:
        self.ensure(part.whole)
        if part.kind == "entry" and key.startswith(part.whole + "_"):
            return  # the resolver reads it so anyway
        self._scope.symbols[key] = self._unknowns.part(key, part)
        member = shown(key) + "ᵢ" * key.endswith(("_", ")"))
        article = "an" if part.kind == "entry" else "a"
        what = f"{member} is {article} {part.kind} of {shown(part.whole)}"
        self.guesses.append(
            Guess(what, f"Say so with Define, or write ${letter_of(key)}$ one way.")
        )

    def _as_opaque(self, key: str, node: Opaque, label: str) -> None:
        self.unknown[key] = variable(label, self._unknowns.sort(key))
        self._scope.symbols[key] = Symbol(self.unknown[key])
        what = f"{label} stands for ${node.text}$, taken for {self.unknown[key].sort}"
        self.guesses.append(Guess(what, f"Write it otherwise: {node.cause}."))

    def _as_unknown(self, key: str) -> None:
        symbol = self._scope.symbols[key] = self._unknowns.symbol(key)
        term = self.unknown[key] = symbol.term
        if not self._is_declared(key):
            self.guesses.append(guess_about(key, term))
        is_real_function = term.sort.is_function and term.sort.result.is_scalar
        if (
            is_real_function
            and essence(term) is term
            and key in self._inference.usage.differentiated
        ):
            self._scope.assume(smooth := differentiable(term))
            self.guesses.append(Guess(str(smooth), f"Assume ${key}$ is differentiable.", (smooth,)))

    def _is_declared(self, key: str) -> bool:
        """Whether the file says, if only in passing, all that was inferred of it."""
        inference, declared = self._inference, self._inference.declared
        if key in self._unknowns.size_letters:
            return any(key in written(note.node) for note in declared.values())
        if key not in declared or declared[key].guess:
            return False
        if key in inference.kinds.functions and f"{key}#0" not in declared:
            return False
        return key not in inference.random or key in inference.said_random
