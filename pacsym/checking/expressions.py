"""A checked result or step as a SymPy expression. It is plain data, so its file is read again."""

from functools import lru_cache
from pathlib import Path

from sympy import And, Basic

from pacsym.errors import InputError, Position
from pacsym.kernel.formulas import conjunction
from pacsym.language.claims.expressions import formula_to_sympy
from pacsym.language.modules import Loader
from pacsym.language.presentation import listing
from pacsym.language.statements import Result
from pacsym.proofs import search_for
from pacsym.proofs.script import outline
from pacsym.proofs.steps import Step
from pacsym.proofs.tasks import Solver
from pacsym.resources import DERIVATIONS
from pacsym.results import Origin

from .sources import Sources

_LIBRARY = Loader()


def _changed(origin: Origin) -> InputError:
    return InputError(
        f"`{origin.name}` has changed since it was checked", Position(origin.file), "Check it again."
    )


def _result(origin: Origin) -> Result:
    loader = Sources()
    loader.modules |= _LIBRARY.modules
    module = loader.load(Path(origin.file), origin.text or None)
    _LIBRARY.modules |= {path: m for path, m in loader.modules.items() if path.is_relative_to(DERIVATIONS)}
    result = next((result for result in module.results if result.name == origin.name), None)
    if result is None or listing(result).wording != origin.wording:
        raise _changed(origin)
    return result


def of_result(origin: Origin) -> Basic:
    result = _result(origin)
    if result.root:
        return And(
            *(formula_to_sympy(s.assumptions, s.claim, result, is_goal=True) for s in _steps(origin)[1])
        )
    return formula_to_sympy(result.premises, result.claim, result)


@lru_cache(4)
def _steps(origin: Origin) -> tuple[Result, tuple[Step, ...]]:
    result = _result(origin)
    if result.kind in ("axiom", "assume"):
        return result, ()
    with result.scope.names.open():
        return result, outline(result, search_for(result), Solver())[0].steps


def of_step(origin: Origin, line: int, column: int, text: str) -> Basic:
    """All that the line claims, under the hypotheses, guards and cases that hold there."""
    result, steps = _steps(origin)
    own = [step for step in steps if step.line.position.line == line]
    own = [step for step in own if not column or step.line.position.column == column]
    if result.root and not own:
        raise InputError("this link is no step: it is assumed, or was not tried", Position(origin.file, line))
    if own and all(step.line.text != text for step in own) and own[0].line.kind != "link":
        raise _changed(origin)
    if not own:
        return of_result(origin)
    claims = (step.claim for step in own if step.assumptions == own[-1].assumptions)
    return formula_to_sympy(own[-1].assumptions, conjunction(claims), result, is_goal=True)
