"""The methods cite theorems by name, and a citation that fits none only makes `decide` weaker."""

import ast
from pathlib import Path

from verify import deciding
from verify.proof.citations import keyword_of
from verify.unaided import LIBRARY


def citations():
    for path in Path(deciding.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "cite":
                yield ast.literal_eval(call.args[1]), {keyword.arg for keyword in call.keywords}


def test_each_citation_names_a_theorem_and_sets_all_its_variables():
    cited = list(citations())
    assert len(cited) > 40
    for name, keywords in cited:
        whole = next(lemma for lemma in LIBRARY.lemmas if lemma.theorem is LIBRARY.theorems[name])
        variables = {keyword_of(variable): variable for variable in whole.outline.variables}
        assert keywords <= variables.keys(), name
        with_sizes = {part for keyword in keywords for part in variables[keyword].free}
        assert with_sizes == set(variables.values()), name
