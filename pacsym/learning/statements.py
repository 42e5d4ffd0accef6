"""A high-probability statement as plain arithmetic in R, Rhat, KL, KLrev, n and delta.

It comes from a claim that is written so, or from the kernel term of a theorem, in which the risks
and divergences are recognised by their form and not by any name.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from pacsym.kernel.formulas import (
    ONE,
    TRUE,
    ZERO,
    and_,
    conjunction,
    div,
    eq,
    forall,
    implies,
    is_int,
    le,
    lt,
    or_,
    sub,
)
from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import PROP, REAL, function
from pacsym.kernel.terms import Num, Term, Var, lam, substitute, var
from pacsym.language.definedness import Definedness
from pacsym.language.readback import show_term
from pacsym.language.shapes import negated
from pacsym.language.statements import Result
from pacsym.logic.notation import call, conjuncts, ordered, replaced, subterms, unfolded
from pacsym.syntax.trees import Node

from .enclosures import OPERATIONS

R, RHAT, KL, KLREV, N, DELTA = (var(name, REAL) for name in ("R", "Rhat", "KL", "KLrev", "n", "delta"))
#: What varies with the sample or the posterior.
OBSERVED = frozenset({R, RHAT, KL, KLREV})
_NAMES = frozenset(variable.name for variable in (*OBSERVED, N, DELTA))
#: What `gibbs_setting` says of n and delta.
SETTING = (is_int(N), le(ZERO, N), le(ONE, N), lt(ZERO, DELTA), le(DELTA, ONE))


@dataclass(frozen=True)
class Statement:
    """Under `hypotheses`, but for a chance of `failure`: where `guards` hold, `goal` has a value and does."""

    goal: Term
    hypotheses: tuple[Term, ...]  # on n, delta and the fixed parameters
    guards: tuple[Term, ...] = ()
    failure: Term = DELTA
    fixed: tuple[Var, ...] = ()  # parameters that are chosen before the sample is drawn
    tuned: tuple[Var, ...] = ()  # those that may be chosen after it
    bound_up: frozenset[Var] = frozenset()  # those that pick a prior or a parameter, or meet an unread guard
    unread: tuple[Term, ...] = ()  # hypotheses and guards that are not arithmetic
    special: tuple[str, ...] = ()  # what else confines it, such as a law or a prior of one kind
    general: bool = True  # it speaks of every prior, every space and every 0/1 loss
    has_divergence: bool = True  # it speaks of KL(Q, P), if only to say that it is finite

    @classmethod
    def assuming(cls, goal: Term, assumed: Iterable[Term], fixed: tuple[Var, ...]) -> Statement:
        """An assumption about what is observed is a guard, and any other is a hypothesis."""
        terms = dict.fromkeys(assumed)
        hypotheses = tuple(term for term in terms if OBSERVED.isdisjoint(term.free))
        return cls(goal, hypotheses, tuple(term for term in terms if term not in hypotheses), fixed=fixed)

    @cached_property
    def conditions(self) -> tuple[Term, ...]:
        return tuple(conditions(self.goal))

    @cached_property
    def premise(self) -> Term:
        """Where the statement says something that can be true or false."""
        return conjunction([*(c for g in self.guards for c in (*conditions(g), g)), *self.conditions])

    @cached_property
    def event(self) -> Term:
        """What is said of R, once the guards that can be checked without it are met."""
        about = [guard for guard in self.guards if R in guard.free]
        return implies(conjunction(about), self.goal) if about else self.goal

    @cached_property
    def variables(self) -> frozenset[Var]:
        return self.goal.free.union(*(term.free for term in (*self.hypotheses, *self.guards, self.failure)))


def conditions(term: Term) -> list[Term]:
    return Definedness(None).conditions(term)


@memo
def is_arithmetic(term: Term) -> bool:
    if isinstance(term, Var | Num):
        return term.sort is REAL
    if term.sort not in (REAL, PROP) or not term.op:
        return False
    if term.op in OPERATIONS:
        return all(map(is_arithmetic, term.operands))
    meaning = unfolded(term)
    return meaning is not None and is_arithmetic(meaning)


def _binder_names(node: Node) -> Iterator[str]:
    """Terms do not keep the names of bound variables, so they are taken from the text."""
    if node.kind == "forall":
        yield from (binder.text for binder in node.children[0].children if binder.kind == "binder")
    if node.kind in ("with_probability", "forall", "implies", "group"):
        yield from _binder_names(node.children[-1])


def _past_conditions(body: Term) -> Term:
    """The definedness of a guard stands before it. To drop a conjunct only weakens a statement."""
    *before, last = conjuncts(body) or [body]
    is_guarded = last.op in ("all", "implies") and not any(part.op in ("le", "lt") for part in before)
    return last if is_guarded else body


def _fresh(name: str, taken: set[str]) -> str:
    """The name, primed until it is not taken. Then it is."""
    while name in taken:
        name += "'"
    taken.add(name)
    return name


def _opened(body: Term, names: Iterator[str], taken: set[str]) -> tuple[list[Var], list[Term], Term]:
    """The variables and guards at the front of a formula, and the rest of it."""
    variables: list[Var] = []
    guards: list[Term] = []
    while (body := _past_conditions(body)).op in ("all", "implies"):
        if body.op == "implies":
            guards += conjuncts(body.operands[0])
            body = body.operands[1]
            continue
        variables.append(var(_fresh(next(names, "x"), taken), body.operands[0].sort.args[0]))
        body = body.operands[0](variables[-1])
    return variables, guards, body


def _in_unit_interval(f: Term) -> Term:
    x = var(f"x{len(f.operands)}.", f.sort.args[0])
    return forall(x, and_(le(ZERO, f(x)), le(f(x), ONE)) if f(x).sort is REAL else _in_unit_interval(f(x)))


def says_binary(formula: Term) -> bool:
    """Whether it says only that a function, such as the loss, takes the values 0 and 1."""
    if formula.op == "all":
        return says_binary(formula.operands[0](var("x.", formula.operands[0].sort.args[0])))
    values = (t for t in subterms(formula) if isinstance(t.head, Var) and t.operands and t.sort is REAL)
    return any(formula is or_(eq(value, ZERO), eq(value, ONE)) for value in values)


def _mean(f: Term, sample: Var, count: Term) -> Term:
    i = var("i.", REAL)
    return div(call("sum", count, lam(i, f(sample(i)))), count)


def _gibbs_terms(
    law: Term, sample: Var, inner: list[Var], body: Term
) -> tuple[dict[Term, Term], Term] | None:
    """What stands for R and Rhat, and the hypothesis on the loss; or the same for the mean of a function."""
    data, count = law.operands
    present, point = set(subterms(body)), data.sort.args[0]
    for f in ordered(body.free):
        if f.sort is function(point, REAL) and call("E", data, f) in present and not inner:
            return {call("E", data, f): R, _mean(f, sample, count): RHAT}, _in_unit_interval(f)
        for posterior in (variable for variable in inner if variable.sort.kind == "dist"):
            h = var("h.", posterior.sort.args[0])
            if f.sort is function(h.sort, point, REAL):
                risk = call("E", posterior, lam(h, call("E", data, f(h))))
                empirical = call("E", posterior, lam(h, _mean(f(h), sample, count)))
                if risk in present:
                    return {risk: R, empirical: RHAT}, _in_unit_interval(f)
    return None


def _divergences(posterior: Term, formulas: list[Term]) -> tuple[dict[Term, Term], Term | None]:
    """What stands for KL and KLrev, and the prior."""
    pairs = (term.operands for term in subterms(*formulas) if term.op in ("KL", "finite_kl"))
    prior = next((b if a is posterior else a for a, b in pairs if posterior in (a, b)), None)
    if prior is None:
        return {}, None
    return {call("KL", posterior, prior): KL, call("KL", prior, posterior): KLREV}, prior


def _entries(body: Term, risks: Iterable[Term]) -> list[Term]:
    """The parameters that are one entry of a family, such as C(j). None is made of what the risks are."""
    found = [t for t in subterms(body) if isinstance(t.head, Var) and t.operands and t.sort is REAL]
    heads = [term.head for term in found]
    parts = {variable for risk in risks for variable in risk.free if variable.sort is not REAL}
    return [term for term in found if heads.count(term.head) == 1 and parts.isdisjoint(term.free)]


def _instances(hypothesis: Term, variables: list[Var]) -> list[Term]:
    if hypothesis.op != "all":
        return []
    return [hypothesis.operands[0](v) for v in variables if v.sort is hypothesis.operands[0].sort.args[0]]


def _failure(level: Term) -> Term:
    if level.op == "add" and level.operands[0] is ONE and (rest := negated(level.operands[1])):
        return rest
    return sub(ONE, level)


def _renaming(parameters: list[Term], count: Term, failure: Term, taken: set[str]) -> dict[Term, Term]:
    """The sample size becomes n and the chance of failure delta, whatever their author called them.

    An entry goes by the name of its family. No two parameters get one name."""
    names: dict[Term, Term] = {count: N, **({failure: DELTA} if isinstance(failure, Var) else {})}
    keeps_delta = DELTA not in names.values()
    for term in (term for term in parameters if term.sort is REAL and term not in names):
        name = str(term.head)
        clashes = name in _NAMES and not (term is DELTA and keeps_delta)
        names[term] = var(_fresh(name, taken | _NAMES) if clashes else name, REAL)
        taken.add(str(names[term]))
    return names


def _arithmetic(formulas: Iterable[Term], table: Mapping[Term, Term]) -> tuple[Term, ...]:
    """Those that are arithmetic once rewritten. A variable is renamed under binders too."""
    names = {old: new for old, new in table.items() if isinstance(old, Var)}
    wholes = {substitute(old, names): new for old, new in table.items() if old not in names}
    terms = (replaced(substitute(formula, names), wholes) for formula in formulas)
    return tuple(t for t in terms if is_arithmetic(t) and all(v.sort is REAL for v in t.free))


def _without_conditions(parts: tuple[Term, ...]) -> Term:
    """What the author wrote, without the definedness that was put in beside it."""
    needed = {condition for part in parts for condition in conditions(part)}
    return conjunction(part for part in parts if part not in needed and not OBSERVED.isdisjoint(part.free))


def _special(data: Term, posterior: Term, prior: Term | None, names: Mapping[str, Term]) -> Iterator[str]:
    """What a statement takes for granted by its form, with no hypothesis to say so."""
    spaces = {"a data point": data.sort.args[0], "a hypothesis": posterior.sort.args[0]}
    if not isinstance(data, Var):
        yield f"the data are drawn from {show_term(data, names)}"
    if posterior is data:
        del spaces["a hypothesis"]
        yield "there is one hypothesis, chosen before the sample is drawn"
    elif posterior.sort is data.sort:
        yield "hypotheses and data points lie in one space"
    yield from (f"{what} is of the sort {sort}" for what, sort in spaces.items() if sort.kind != "variable")
    if prior is not None and (not isinstance(prior, Var) or prior in (data, posterior)):
        yield f"the prior is {show_term(prior, names)}"


def read_statement(result: Result) -> Statement | None:
    """The statement of a theorem, if it bounds a Gibbs risk or a mean with high probability."""
    if result.conclusion is TRUE or (claim := conjuncts(result.conclusion)[-1]).op != "with_probability":
        return None
    law, level, event = claim.operands
    if law.op != "iid" or not isinstance(law.operands[1], Var) or law.operands[1] is _failure(level):
        return None
    (data, count), taken = law.operands, {variable.name for variable in result.variables}
    sample = var(_fresh("S", taken), event.sort.args[0])
    inner, guards, body = _opened(event(sample), _binder_names(result.show.nodes[0]), taken)
    if (found := _gibbs_terms(law, sample, inner, body)) is None:
        return None
    risks, bounded_loss = found
    posterior = next(iter(risks)).operands[0]
    (divergences, prior), entries = _divergences(posterior, [*guards, body]), _entries(body, risks)
    names = _renaming([*result.variables, *inner, *entries], count, _failure(level), taken)
    table = risks | divergences | names
    if not (failure := _arithmetic([_failure(level)], names)):
        return None

    # A hypothesis about the true risk cannot be checked on the inputs, and so it stays unread.
    premises = [part for premise in result.premises for part in conjuncts(premise)]
    instances = [case for premise in premises for case in _instances(premise, inner)]
    core = Statement(
        _without_conditions(_arithmetic(conjuncts(body), table)),
        _arithmetic(premises, names),
        (*_arithmetic(guards, table), *_arithmetic(instances, names)),
        failure[0],
    )
    if R not in core.goal.free:
        return None
    pairs = [(posterior, prior), *[(prior, posterior)] * (KLREV in core.variables)]
    understood = [
        bounded_loss,
        *(guard for guard in guards if guard.op == "finite_kl" and guard.operands in pairs),
        *(part for term in risks for part in result.scope.finiteness(term)),
        *(premise for premise in premises if _arithmetic([premise], names)),
        *(guard for guard in guards if _arithmetic([guard], table)),
    ]
    unread = tuple(formula for formula in (*premises, *guards) if formula not in understood)
    tuned = {v: name for v in inner if isinstance(name := names.get(v), Var) and name in core.variables}
    binding = frozenset().union(*(term.free for term in (*entries, *unread, prior or ZERO)))
    special = tuple(_special(data, posterior, prior, result.scope.locals))
    return replace(
        core,
        fixed=tuple(sorted(core.variables - OBSERVED - {N, DELTA, *tuned.values()}, key=str)),
        tuned=tuple(tuned.values()),
        bound_up=frozenset(name for variable, name in tuned.items() if variable in binding),
        unread=unread,
        special=special,
        general=not special and not entries,
        has_divergence=KL in core.variables
        or any(g.op == "finite_kl" and g.operands == pairs[0] for g in guards),
    )
