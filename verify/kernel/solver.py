"""Real arithmetic and propositional logic, decided by z3, which is trusted.

Each scalar atom of the normal form is one unknown, and each formula that is not a comparison of
numbers is one Boolean. So z3 knows less than is true, and only `unsat` means anything.
"""

import weakref
from collections.abc import Sequence
from math import lcm
from typing import Any

from verify.kernel.normal import canonical, difference, expand_core
from verify.kernel.polynomials import Coefficient, Polynomial, combination
from verify.language.sorts import DIMENSION
from verify.language.terms import Term

# Work, not seconds, so that a verdict does not depend on the machine.
# This is qfnra-nlsat without its step `factor`, which corrupts memory if the work runs out in it.
_SIMPLIFY = "(using-params simplify :elim_and true :blast_distinct true)"
_PURIFY = "(using-params purify-arith :complete false)"
_OVER_THE_REALS = (
    f"(check-sat-using (then {_SIMPLIFY} {_PURIFY} propagate-values solve-eqs elim-uncnstr"
    f" {_PURIFY} elim-term-ite solve-eqs {_PURIFY} {_SIMPLIFY} tseitin-cnf-core {_SIMPLIFY} nlsat))"
)
# These two methods for products neither count their work nor stop when the time is up.
_WITHOUT = ":arith.nl.grobner false :arith.nl.horner false"
_IN_GENERAL = f"(check-sat-using (then simplify (using-params smt {_WITHOUT})))"
# Parts of z3 do not count their work. This only ends what would otherwise never end.
_BACKSTOP = "(set-option :timeout 20000)"


class Solver:
    """One z3 context, made at first use. Use one for each claim: z3's work depends on its past."""

    def __init__(self) -> None:
        self._context: Any = None
        self.work = 400_000
        """The budget of one query. Less of it can only lose a proof."""

    def entails(self, facts: Sequence[Term], goal: Term) -> list[int] | None:
        """The positions of facts that suffice for the goal, or None if that was not shown."""
        key = canonical(goal)
        reals = _Problem([canonical(fact) for fact in facts], key, integers=False)
        answer = self._check(reals, _OVER_THE_REALS, self.work)
        if answer == "unknown" or (answer == "sat" and reals.may_need_integers):
            answer = self._check(
                _Problem(list(map(canonical, facts)), key, integers=True),
                _IN_GENERAL,
                self.work // 4,
            )
        return answer if isinstance(answer, list) else None

    def _check(self, problem: "_Problem", command: str, work: int) -> list[int] | str:
        self._run("(push)")
        try:
            self._run(problem.text)
            if (answer := self._run(f"(set-option :rlimit {max(work, 1):d}){command}")) != "unsat":
                return answer
            return sorted(
                int(name[1:]) for name in self._run("(get-unsat-core)").strip("()").split()
            )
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
            commands = "(set-option :produce-unsat-cores true)" + _BACKSTOP + commands
        return str(z3core.Z3_eval_smtlib2_string(self._context, commands)).strip()


def _keep_going(*_: object) -> None:
    """z3's own handler would end the process. Its Python layer raises after this returns."""


def _literal(value: Coefficient, suffix: str) -> str:
    top, bottom = abs(value.numerator), value.denominator
    size = f"{top}{suffix}" if bottom == 1 else f"(/ {top}.0 {bottom}.0)"
    return f"(- {size})" if value < 0 else size


class _Problem:
    """Canonical formulas as SMT-LIB text. No name of the user's reaches it.

    Without `integers`, an integer is a real of which we say only that it is not strictly between
    0 and ±1, for each integer polynomial that is compared. That settles most questions of indices.
    """

    def __init__(self, facts: Sequence[Term], goal: Term, integers: bool) -> None:
        self._integers = integers
        self._unknowns: dict[Term, str] = {}
        self._lines: list[str] = []
        negation = f"(assert (not {self._formula(goal)}))"
        self.may_need_integers = bool(self._unknowns) and all(
            unknown.sort.is_integer for unknown in self._unknowns
        )
        named = [f"(assert (! {self._formula(f)} :named h{k}))" for k, f in enumerate(facts)]
        self.text = "".join([*self._lines, negation, *named])

    def _formula(self, term: Term) -> str:
        if term.op in _CONNECTIVES:
            parts = " ".join(map(self._formula, term.args))
            return f"({_CONNECTIVES[term.op]} {parts})" if parts else "true"
        if term.op not in _RELATIONS or not term.args[0].sort.is_scalar:
            return self._unknown(term, "Bool")
        gap = difference(term)
        if not all(atom.sort.is_integer for monomial in gap for atom, _ in monomial.factors):
            return f"({_RELATIONS[term.op]} 0.0 {self._sum(gap)})"
        whole = combination([(lcm(*(value.denominator for value in gap.values())), gap)])
        if self._integers:
            return f"({_RELATIONS[term.op]} 0 {self._sum(whole, as_integer=True)})"
        value = self._sum(whole)
        self._lines.append(f"(assert (or (<= {value} (- 1.0)) (= {value} 0.0) (>= {value} 1.0)))")
        return f"({_RELATIONS[term.op]} 0.0 {value})"

    def _sum(self, polynomial: Polynomial, as_integer: bool = False) -> str:
        suffix = "" if as_integer else ".0"
        products = [f"0{suffix}"]
        for monomial, value in polynomial.items():
            factors = [
                self._atom(a, as_integer) for a, times in monomial.factors for _ in range(times)
            ]
            products.append(f"(* {_literal(value, suffix)} 1{suffix} {' '.join(factors)})")
        return f"(+ 0{suffix} {' '.join(products)})"

    def _unknown(self, term: Term, sort: str) -> str:
        if term not in self._unknowns:
            self._unknowns[term] = name = f"x{len(self._unknowns)}"
            self._lines.append(f"(declare-const {name} {sort})")
        return self._unknowns[term]

    def _atom(self, atom: Term, as_integer: bool) -> str:
        is_new, is_integer = atom not in self._unknowns, self._integers and atom.sort.is_integer
        name = self._unknown(atom, "Int" if is_integer else "Real")
        if is_new and (meaning := self._meaning(atom, name)):
            self._lines.append(f"(assert {meaning})")
        return f"(to_real {name})" if is_integer and not as_integer else name

    def _meaning(self, atom: Term, x: str) -> str:
        if atom.sort.is_natural:
            return f"(>= {x} {int(atom.sort == DIMENSION)})"
        if atom.op == "indicator":
            return f"(ite {self._formula(atom.args[0])} (= {x} 1.0) (= {x} 0.0))"
        if atom.op not in _MEANINGS:
            return ""
        return _MEANINGS[atom.op].format(*(self._sum(expand_core(arg)) for arg in atom.args), x=x)


_CONNECTIVES = {"not": "not", "and": "and", "implies": "=>"}
_RELATIONS = {"eq": "=", "le": "<=", "lt": "<"}
_MEANINGS = {
    "pi": "(< 3.14159265 {x} 3.14159266)",
    "inverse": "(ite (= {0} 0.0) (= {x} 0.0) (= (* {x} {0}) 1.0))",
    "sqrt": "(and (>= {x} 0.0) (=> (>= {0} 0.0) (= (* {x} {x}) {0})))",
    "max": "(and (>= {x} {0}) (>= {x} {1}) (or (= {x} {0}) (= {x} {1})))",
}
