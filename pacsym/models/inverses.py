"""The ends of a set `kl(q, p) <= c`, which `kl_upper` and `kl_lower` are, by bisection."""

from contextlib import suppress

from flint import fmpq

from pacsym.kernel.formulas import neg
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, var
from pacsym.logic.notation import conjuncts

from .exact import atom, ball
from .values import Env, Evaluator, Unknown, Value

HALVINGS, MOST_HALVINGS = 48, 1000
_P = var("p#", REAL)


@memo
def _level_set(term: Term) -> tuple[Term, Term, int] | None:
    """`q`, `c` and the sign, if the term is the supremum of `p` or `-p` over such a set."""
    if term.operands[0].sort.args[0] is not REAL:
        return None
    parts, sign = conjuncts(term.operands[0](_P)), {_P: 1, neg(_P): -1}.get(term.operands[1](_P))
    if not sign or [part.op for part in parts] != ["kl_domain", "le"]:
        return None
    (q, p), (divergence, c) = parts[0].operands, parts[1].operands
    is_such = (
        p is _P and divergence.op == "kl" and divergence.operands == (q, p) and _P not in q.free | c.free
    )
    return (q, c, sign) if is_such else None


def end_of_level_set(term: Term, env: Env, reading: Evaluator) -> Value:
    """None for any other supremum. `kl(q, p)` is 0 at `q`, and grows as `p` moves away to either side."""
    if not (found := _level_set(term)):
        return None
    numbers, sign, (q, c) = reading.numbers, found[2], (reading.value(part, env) for part in found[:2])
    if min(numbers.order(q, 0), numbers.order(1, q), numbers.order(c, 0)) < 0:
        return None
    near, far, inside = 1 * (sign < 0), 1 * (sign > 0), reading.value(term.operands[0], env)
    if not numbers.order(c, 0) or not numbers.order(q, far):
        return numbers.mul(sign, q)
    if (halvings := HALVINGS + 4 * getattr(getattr(numbers, "library", 0), "dps", 0)) > MOST_HALVINGS:
        raise Unknown("an inverse of kl is too slow at this precision")
    reading.spend(5 * halvings)
    with suppress(Unknown):  # If a point is too close to tell, the two that enclose it stand.
        for _ in range(halvings):
            middle = fmpq(near + far) / 2
            is_short = numbers.order(middle, q) != sign or inside.at(middle, reading)
            near, far = (middle, far) if is_short else (near, middle)
    if numbers.rigorous:
        return atom(("inverse of kl", q, c, sign), ball(sign * near).union(ball(sign * far)))
    return numbers.lift(sign * near)
