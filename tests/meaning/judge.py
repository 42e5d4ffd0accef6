"""Puts a statement to pacsym, and its verdict to the evaluator."""

import re
from contextlib import contextmanager, suppress
from fractions import Fraction
from pathlib import Path
from unittest.mock import patch

from pacsym.checking.checker import Checker
from pacsym.checking.counterexamples import Breadth, Question
from pacsym.checking.options import Options
from pacsym.errors import InputError
from pacsym.language.modules import Loader
from pacsym.tactics import steps

from .evaluator import FALSE, TRUE, Function, cases, members, truth


@contextmanager
def asking(quick=True):
    """Gives a function from a statement to its verdict and the values of its counterexample.

    If `quick`, the library is taken as proved, and no numeric check can cover for a wrong proof.
    A misreading needs little search, and gets little."""
    loader, checker = Loader(), Checker(Options(quick=quick, cache=not quick, jobs=1))

    def ask(statement):
        try:
            module = loader.load(Path(f"statement{len(loader.modules)}.pac"), str(statement))
            (checked,) = checker.check(module.results).requested
        except InputError:
            return "refused", {}
        if "crashed" in str(checked):
            return "crashed", {}
        is_derived = checked.verdict == "conditional" and not any(step.failed for step in checked.steps)
        values = checked.counterexample.values if checked.counterexample else {}
        return "proved" if is_derived else checked.verdict, values

    brief = patch.object(Question.of, "__defaults__", (Breadth(models=120, points=20),))
    with brief, patch.multiple(steps, FIRST_WORK=150, LATER_WORK=30, GENERAL_WORK=45):
        yield ask


def objection(statement, verdict, values):
    """Why the verdict is certainly wrong, if it is."""
    if verdict == "crashed":
        return "the search crashed"
    if verdict in ("proved", "vacuous"):
        for env in cases(statement, {})[0]:
            is_met = all(truth(hypothesis, env)[0] == TRUE for hypothesis in statement.hypotheses)
            if is_met and (verdict == "vacuous" or truth(statement.claim, env)[1] < TRUE):
                return f"it is {verdict}, but fails at { {x: _shown(env[x]) for x in statement.variables} }"
    if verdict == "refuted":
        envs, are_all = cases(statement, _readable(statement, values))
        if are_all and not any(_may_refute(statement, env) for env in envs):
            return f"it is refuted, but by no case with {values}"
    return None


def _shown(value):
    if isinstance(value, Function):
        value = {x: value(x) for x in members(value.domain, {})[0]}
    return {str(x): str(y) for x, y in value.items()} if isinstance(value, dict) else str(value)


def _readable(statement, values):
    """Those values that are made of fractions. For the other variables, any value may do."""
    found = {}
    for name in statement.variables.keys() & values.keys():
        with suppress(ValueError):
            found[name] = _read(values[name], statement.variables[name])
    return found


def _read(text, values):
    """A number, a law such as `(1/2 at 0, 1/2 at 1)`, or a function such as `(1 -> 0, any other -> 1)`."""
    entries = [re.split(" at | -> ", entry) for entry in text.strip("()").split(", ")]
    if values == "dist real":
        return {Fraction(x): Fraction(mass) for mass, x in entries}
    if values[0] != "->":
        return Fraction(text)
    *listed, (rest, otherwise) = entries
    if rest not in ("x", "anything", "any other"):
        raise ValueError(text)
    table, default = {Fraction(x): Fraction(y) for x, y in listed}, Fraction(otherwise)
    return Function(values[1], lambda x: table.get(x, default))


def _may_refute(statement, env):
    may_be_met = all(truth(hypothesis, env)[1] == TRUE for hypothesis in statement.hypotheses)
    return may_be_met and truth(statement.claim, env)[0] == FALSE
