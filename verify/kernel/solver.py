"""Real arithmetic and propositional logic, decided by z3, which is trusted.

Each scalar atom of the normal form is one unknown, and each formula that is not a comparison of
numbers is one Boolean. So z3 knows less than is true, and only `unsat` means anything.
"""

import weakref
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from verify.kernel.normal import canonical, expand_core
from verify.kernel.polynomials import Coefficient
from verify.language.sorts import DIMENSION
from verify.language.terms import Term

# Work, not seconds, so that a verdict does not depend on the machine.
_ATTEMPTS = (("qfnra-nlsat", 400_000), ("smt", 200_000))


class Solver:
    """One z3 context, made at first use. Use one for each claim: z3's work depends on its past."""

    def __init__(self) -> None:
        self._context: Any = None

    def entails(self, facts: Sequence[Term], goal: Term) -> list[int] | None:
        """The positions of facts that suffice for the goal, or None if that was not shown."""
        problem = _Problem()
        lines = [f"(assert (not {problem.formula(canonical(goal))}))"]
        for position, fact in enumerate(facts):
            lines.append(f"(assert (! {problem.formula(canonical(fact))} :named h{position}))")
        self._run("(push)" + "".join([*problem.declarations, *problem.meanings, *lines]))
        try:
            for tactic, work in _ATTEMPTS:
                answer = self._run(f"(set-option :rlimit {work})(check-sat-using {tactic})")
                if answer == "unsat":
                    names = self._run("(get-unsat-core)").strip("()").split()
                    return sorted(int(name[1:]) for name in names)
                if answer == "sat":
                    break
            return None
        finally:
            self._run("(set-option :rlimit 0)(pop)")

    def _run(self, commands: str) -> str:
        from z3 import z3core  # slow to import, and many claims never need it

        if self._context is None:
            configuration = z3core.Z3_mk_config()
            self._context = z3core.Z3_mk_context_rc(configuration)
            z3core.Z3_del_config(configuration)
            self._handler = z3core.Z3_set_error_handler(self._context, _keep_going)
            weakref.finalize(self, z3core.Z3_del_context, self._context).atexit = False
            commands = "(set-option :produce-unsat-cores true)" + commands
        return str(z3core.Z3_eval_smtlib2_string(self._context, commands)).strip()


def _keep_going(*_: object) -> None:
    """z3's own handler would end the process. Its Python layer raises after this returns."""


def _literal(value: Coefficient) -> str:
    exact = Fraction(value)
    size = f"(/ {abs(exact.numerator)}.0 {exact.denominator}.0)"
    return f"(- {size})" if exact < 0 else size


class _Problem:
    """Canonical formulas as SMT-LIB text. No name of the user's reaches it."""

    def __init__(self) -> None:
        self.declarations: list[str] = []
        self.meanings: list[str] = []
        self._unknowns: dict[Term, str] = {}

    def formula(self, term: Term) -> str:
        if term.op in _CONNECTIVES:
            parts = " ".join(map(self.formula, term.args))
            return f"({_CONNECTIVES[term.op]} {parts})" if parts else "true"
        if term.op in _RELATIONS and term.args[0].sort.is_scalar:
            return (
                f"({_RELATIONS[term.op]} {self._value(term.args[0])} {self._value(term.args[1])})"
            )
        return self._unknown(term, "Bool")

    def _value(self, term: Term) -> str:
        products = []
        for monomial, value in expand_core(term).items():
            factors = [self._atom(atom) for atom, times in monomial.factors for _ in range(times)]
            products.append(
                f"(* {_literal(value)} {' '.join(factors)})" if factors else _literal(value)
            )
        return f"(+ 0.0 {' '.join(products)})" if products else "0.0"

    def _unknown(self, term: Term, sort: str) -> str:
        if term not in self._unknowns:
            self._unknowns[term] = name = f"x{len(self._unknowns)}"
            self.declarations.append(f"(declare-const {name} {sort})")
        return self._unknowns[term]

    def _atom(self, atom: Term) -> str:
        is_new = atom not in self._unknowns
        name = self._unknown(atom, "Int" if atom.sort.is_integer else "Real")
        value = f"(to_real {name})" if atom.sort.is_integer else name
        if is_new and (meaning := self._meaning(atom, value)):
            self.meanings.append(f"(assert {meaning})")
        return value

    def _meaning(self, atom: Term, x: str) -> str:
        if atom.sort.is_natural:
            return f"(>= {x} {'1.0' if atom.sort == DIMENSION else '0.0'})"
        if atom.op == "indicator":
            return f"(ite {self.formula(atom.args[0])} (= {x} 1.0) (= {x} 0.0))"
        if atom.op not in _MEANINGS:
            return ""
        return _MEANINGS[atom.op].format(*map(self._value, atom.args), x=x)


_CONNECTIVES = {"not": "not", "and": "and", "implies": "=>"}
_RELATIONS = {"eq": "=", "le": "<=", "lt": "<"}
_MEANINGS = {
    "inverse": "(ite (= {0} 0.0) (= {x} 0.0) (= (* {x} {0}) 1.0))",
    "sqrt": "(and (>= {x} 0.0) (=> (>= {0} 0.0) (= (* {x} {x}) {0})))",
    "max": "(and (>= {x} {0}) (>= {x} {1}) (or (= {x} {0}) (= {x} {1})))",
}
