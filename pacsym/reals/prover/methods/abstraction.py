"""A logarithm such as `log(2 K / delta)` is just a number, if it alone mentions one of its variables."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, le, lt, sub
from pacsym.kernel.terms import Term, substitute
from pacsym.logic.notation import replaced

from ..problems import Move, Problem, sequent
from ..shapes import INEQUALITIES, applications, transcendentals, variables

_MAX_CORNERS = 16


def logarithms(problem: Problem) -> Iterator[Move]:
    """Forget all but its bounds, which are proved if they are used."""
    goal, u = problem.goal, problem.fresh("u")
    if len(goal.free) < 2 or not problem.sample.size or problem.algebra:
        return
    if not any(transcendentals(atom.operands[0]) for atom in applications(goal)):
        return  # Outside other functions, a logarithm is no obstacle.
    for atom in reversed(applications(goal, ("log",))):
        named, *known = (replaced(formula, {atom: u}) for formula in problem.formulas)
        if private := atom.free.difference(named.free, *(h.free for h in known if not h.free <= atom.free)):
            kept = [h for h in known if private.isdisjoint(h.free)]
            kept += [replaced(bound, {atom: u}) for bound in _bounds(problem, atom)]
            yield Move(
                [sequent(kept, named)], partial(rules.instantiate, values={u: atom}), names=((u, atom),)
            )
            return


def _bounds(problem: Problem, atom: Term) -> Iterator[Term]:
    """The best of 0, 1 and its values at the corners of the region, on each side."""
    sample, names = problem.sample, variables(atom)
    pairs = [h.operands for h in problem.hypotheses if h.op in INEQUALITIES]
    ends = [[end for pair in pairs if x in pair for end in pair if not end.free] for x in names]
    corners = (dict(zip(names, corner, strict=True)) for corner in islice(product(*ends), _MAX_CORNERS))
    values = [v for v in (ZERO, ONE, *(substitute(atom, at) for at in corners)) if sample.defined(v).all()]
    for side in (1, -1):
        best = None
        for value in values:
            if sample.sign(sub(atom, value)) == side and (not best or sample.sign(sub(value, best)) == side):
                best = value
        if best:
            relation = lt if best is ZERO and sample.strict_sign(atom) else le
            yield relation(*(best, atom)[::side])
