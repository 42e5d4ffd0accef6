"""The quantities that a statement relates: its largest parts that are not arithmetic.

They are known by their form, and not by any name.
"""

from collections.abc import Collection, Iterator, Mapping

from pacsym.kernel.formulas import ONE, ZERO, and_, div, eq, forall, le, mul, or_, sub
from pacsym.kernel.sorts import PROP, REAL
from pacsym.kernel.terms import Num, Term, Var, lam, var
from pacsym.language.readback import read_back
from pacsym.language.shapes import event_of
from pacsym.logic.notation import call, fresh_for, subterms, unfolded
from pacsym.logic.polynomials import polynomial
from pacsym.syntax.tokens import FUNCTIONS

from .enclosures import OPERATIONS


def mean(f: Term, sample: Var, count: Term) -> Term:
    i = var("i.", REAL)
    return div(call("sum", count, lam(i, f(sample(i)))), count)


def _total_in(term: Term) -> Term | None:
    """The sum, if the term is one divided by its length."""
    if [part.op for part in (term, *term.operands)] != ["mul", "sum", "inv"]:
        return None
    total, (length,) = term.operands[0], term.operands[1].operands
    return total if polynomial(total.operands[0]) == polynomial(length) else None


def _inside(term: Term) -> Term:
    return term.operands[1](fresh_for(term.operands[1]))


def is_mean(term: Term) -> bool:
    return is_mean(_inside(term)) if term.op == "E" else _total_in(term) is not None


def on_the_sample(term: Term, law: Term, sample: Var) -> Term:
    """The empirical counterpart of a true mean."""
    data, count = law.operands
    if term.op != "E":
        return term
    if term.operands[0] is data:
        return mean(term.operands[1], sample, count)
    x = fresh_for(term.operands[1], law.free | {sample})
    return call("E", term.operands[0], lam(x, on_the_sample(term.operands[1](x), law, sample)))


def gibbs_variance(posterior: Term, data: Term, loss: Term) -> Term:
    h, z = var("h.", posterior.sort.args[0]), var("z.", data.sort.args[0])
    deviation = sub(loss(h, z), call("E", data, loss(h)))
    return call("E", posterior, lam(h, call("E", data, lam(z, mul(deviation, deviation)))))


def parts(term: Term, names: Mapping[str, Term]) -> Iterator[Term]:
    """In reading order. A multiple of one that has a name of its own counts in its place."""
    if isinstance(term, Num) or (isinstance(term, Var) and term.sort is REAL):
        return
    is_known = term.op in OPERATIONS
    pieces = term.operands if is_known else [meaning] if (meaning := unfolded(term)) else [term]
    if pieces == [term] or term.sort not in (REAL, PROP) or _total_in(term):
        yield term
        return
    inner = [part for piece in pieces for part in parts(piece, names)]
    is_scaled = term.op == "mul" and isinstance(term.operands[0], Num) and inner == [term.operands[1]]
    if (
        (term.sort is REAL and any(part.sort is not REAL for part in inner))
        or not (is_known or {*inner} <= {*subterms(term)})
        or (is_scaled and inner[0].op != "KL" and read_back(term, names).kind in ("name", "call"))
    ):
        yield term
    else:
        yield from inner


def name_of(term: Term, names: Mapping[str, Term]) -> str:
    """The first of the author's names in it that is applied, as `V` is in `E[h ~ Q] V(h)`."""
    node = read_back(term, names)
    called = (part.children[0].text for part in node.walk() if part.kind == "call")
    return node.text if node.kind == "name" else next((n for n in called if n and n not in FUNCTIONS), "x")


def _everywhere(f: Term, is_binary: bool) -> Term:
    if f.sort is REAL:
        return or_(eq(f, ZERO), eq(f, ONE)) if is_binary else and_(le(ZERO, f), le(f, ONE))
    x = var(f"x{len(f.operands)}.", f.sort.args[0])
    return forall(x, _everywhere(f(x), is_binary))


def in_unit_interval(f: Term) -> Term:
    return _everywhere(f, False)


def is_unit(term: Term, premises: Collection[Term]) -> bool:
    """Whether its form shows that it lies in [0, 1]."""
    if term.op == "E" or _total_in(term):
        return is_unit(_inside(_total_in(term) or term), premises)
    if isinstance(term.head, Var):
        return any(_everywhere(term.head, is_binary) in premises for is_binary in (False, True))
    return event_of(term) is not None


def is_nonnegative(term: Term, premises: Collection[Term]) -> bool:
    """The same, for its sign."""
    if term.op in ("E", "sum") or _total_in(term):
        return is_nonnegative(_inside(_total_in(term) or term), premises)
    if term.op == "mul" and term.operands[0] is term.operands[1]:
        return True
    if term.op in ("abs", "sqrt", "exp", "KL") or (term.op == "max" and ZERO in term.operands):
        return True
    meaning = unfolded(term)
    return is_unit(term, premises) or (meaning is not None and is_nonnegative(meaning, premises))
