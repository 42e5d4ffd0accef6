"""Reads a theorem as a `Statement`: what it bounds, by what, and what it takes for granted."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pacsym.kernel.formulas import ONE, TRUE, ZERO, conjunction, div, eq, le, mul, or_, sub
from pacsym.kernel.sorts import REAL, function
from pacsym.kernel.terms import Term, Var, lam, substitute, var
from pacsym.language.readback import show_term
from pacsym.language.shapes import negated
from pacsym.language.statements import Result
from pacsym.logic.notation import call, conjuncts, heads, ordered, replaced, subterms
from pacsym.syntax.trees import Node

from . import quantities
from .enclosures import LENT_OPERATIONS
from .statements import DELTA, KL, KLREV, OBSERVED, RHAT, N, R, Statement, conditions, is_arithmetic

_NAMES = frozenset(variable.name for variable in (*OBSERVED, N, DELTA))


class NoBound(Exception):
    """Why no number can be had from a theorem."""


def _binder_names(node: Node) -> Iterator[str]:
    """Terms do not keep the names of bound variables, so they are taken from the text."""
    if node.kind == "forall":
        yield from (binder.text for binder in node.children[0].children if binder.kind == "binder")
    if node.kind in ("with_probability", "forall", "implies", "group", "and"):
        yield from _binder_names(node.children[-1])


def _past_conditions(body: Term, data: Term) -> Term:
    """The definedness of a guard stands before it. To drop a conjunct only weakens a statement."""
    *before, last = conjuncts(body) or [body]
    claims = (part for part in before if part.op in ("le", "lt") and part.free & data.free)
    is_guarded = last.op in ("all", "implies") and not any(claims)
    return last if is_guarded else body


def _fresh(name: str, taken: set[str]) -> str:
    """The name, primed until it is not taken. Then it is."""
    while name in taken:
        name += "'"
    taken.add(name)
    return name


def says_binary(formula: Term) -> bool:
    """Whether it says only that a function, such as the loss, takes the values 0 and 1."""
    if formula.op == "all":
        return says_binary(formula.operands[0](var("x.", formula.operands[0].sort.args[0])))
    values = (t for t in subterms(formula) if isinstance(t.head, Var) and t.operands and t.sort is REAL)
    return any(formula is or_(eq(value, ZERO), eq(value, ONE)) for value in values)


def _instances(hypothesis: Term, variables: list[Var]) -> list[Term]:
    if hypothesis.op != "all":
        return []
    return [hypothesis.operands[0](v) for v in variables if v.sort is hypothesis.operands[0].sort.args[0]]


def _failure(level: Term) -> Term:
    if level.op == "add" and level.operands[0] is ONE and (rest := negated(level.operands[1])):
        return rest
    return sub(ONE, level)


def _arithmetic(formulas: Iterable[Term], table: Mapping[Term, Term]) -> tuple[Term, ...]:
    """Those that are arithmetic once rewritten. A variable is renamed under binders too."""
    names = {old: new for old, new in table.items() if isinstance(old, Var)}
    wholes = {substitute(old, names): new for old, new in table.items() if old not in names}
    terms = (replaced(substitute(formula, names), wholes) for formula in formulas)
    return tuple(t for t in terms if is_arithmetic(t) and all(v.sort is REAL for v in t.free))


def _require_no_namesakes(result: Result) -> None:
    """The evaluators know a few of the library's functions by name, and an author may define those anew."""

    own = {line.label for line in result.defines if line.label in LENT_OPERATIONS}
    for name in sorted(own):
        raise NoBound(f"its `{name}` is not the library's")


def _linked(parts: Sequence[Term]) -> list[Term]:
    """`a <= b` and `b <= c` as `a <= c`, where `b` is made of several things."""
    found: list[Term] = []
    for part in parts:
        last = found[-1] if found else TRUE
        goes_on = last.op == part.op == "le" and last.operands[1] is part.operands[0]
        is_sum = goes_on and part.operands[0].op in ("add", "mul")
        found.append(le(found.pop().operands[0], part.operands[1]) if is_sum else part)
    return found


class _Roles(NamedTuple):
    """The part that each quantity of a theorem plays."""

    claims: list[Term]  # those that bear on the risk
    table: dict[Term, Term]  # what stands for each quantity and variable
    risk: Term
    empirical: Term | None
    loss: Term | None  # if the risk is a Gibbs risk, or the mean of one function
    pair: tuple[Term, Term] | None  # the posterior and the prior
    through: list[Term]
    rest: list[Term]


class _Reader:
    def __init__(self, result: Result) -> None:
        claim = conjuncts(result.conclusion)[-1] if result.conclusion is not TRUE else TRUE
        if claim.op != "with_probability":
            raise NoBound("it does not say what holds with high probability over one sample")
        self.result, self.lets = result, result.scope.locals
        self.law, level, event = claim.operands
        self.failure = _failure(level)
        if (
            self.law.op != "iid"
            or not isinstance(count := self.law.operands[1], Var)
            or count is self.failure
        ):
            raise NoBound("its sample is not a variable number of independent draws from one law")
        _require_no_namesakes(result)
        self.data, self.count = self.law.operands
        self.taken = {variable.name for variable in result.variables}
        self.sample = var(_fresh("S", self.taken), event.sort.args[0])
        self.premises = [part for premise in result.premises for part in conjuncts(premise)]
        self.inner, self.guards, self.suprema = list[Var](), list[Term](), dict[Term, Term]()
        self.body = self._opened(event(self.sample))

    def _opened(self, body: Term) -> list[Term]:
        """What the author claims past the variables and guards in front, without its definedness."""
        names = _binder_names(self.result.show.nodes[0])
        while (body := _past_conditions(body, self.data)).op in ("all", "implies"):
            if body.op == "implies":
                self.guards += conjuncts(body.operands[0])
                body = body.operands[1]
                continue
            self.inner.append(var(_fresh(next(names, "x"), self.taken), body.operands[0].sort.args[0]))
            body = body.operands[0](self.inner[-1])
        needed = {c for part in conjuncts(body) for c in self.result.scope.conditions(part)}
        claims = [new for part in conjuncts(body) if part not in needed for new in self._largest(part)]
        return _linked([part for part in claims if all(q.sort is REAL for q in self._parts(part))])

    def _largest(self, claim: Term) -> Sequence[Term]:
        """`x <= sup[p in [0, 1] with A] p` bounds x by way of p."""
        if claim.op == "le" and (top := claim.operands[1]).op == "sup":
            p = var(_fresh("p", self.taken), top.operands[0].sort.args[0])
            if top.operands[1](p) is p and {le(ZERO, p), le(p, ONE)} <= {*conjuncts(top.operands[0](p))}:
                self.suprema[p] = top
                return le(claim.operands[0], p), *conjuncts(top.operands[0](p))
        return [claim]

    def _parts(self, *formulas: Term) -> list[Term]:
        return list(dict.fromkeys(q for formula in formulas for q in quantities.parts(formula, self.lets)))

    def _is_unknown(self, quantity: Term) -> bool:
        return bool(self.data.free) and self.data.free <= quantity.free and quantity.op != "KL"

    def _gibbs(self) -> tuple[Term, Term] | None:
        """The risk and the loss, if it bounds a Gibbs risk or the mean of one function."""
        present, point = self._parts(*self.body), self.data.sort.args[0]
        posteriors = [variable for variable in self.inner if variable.sort.kind == "dist"]
        for f in ordered(conjunction(self.body).free):
            risks = [call("E", self.data, f)] if f.sort is function(point, REAL) and not self.inner else []
            for posterior in posteriors:
                if f.sort is function((h := var("h.", posterior.sort.args[0])).sort, point, REAL):
                    risks.append(call("E", posterior, lam(h, call("E", self.data, f(h)))))
            if risk := next((risk for risk in risks if risk in present), None):
                return risk, f
        return None

    def _target(self) -> Term:
        unknowns = [quantity for quantity in self._parts(*self.body) if self._is_unknown(quantity)]
        if not unknowns:
            raise NoBound("nothing that it bounds is a quantity of the distribution")
        if isinstance(unknowns[0].head, Var):
            raise NoBound(f"the function `{unknowns[0].head.name}` is left arbitrary")
        return unknowns[0]

    def _empirical(
        self, unknowns: Iterable[Term], found: Sequence[Term], guarded: Sequence[Term]
    ) -> Term | None:
        """The mean on the sample of what is bounded; or else the one mean that depends on what is chosen."""
        own = (quantities.on_the_sample(unknown, self.law, self.sample) for unknown in unknowns)
        means = [
            q
            for q in found
            if self.sample in q.free and not self._is_unknown(q) and (q.op == "sum" or quantities.is_mean(q))
        ]
        chosen = [q for q in means if not q.free.isdisjoint(self.inner)] or means
        return next(
            (q for q in own if q in (*found, *guarded) and not self._is_unknown(q)),
            chosen[0] if len(chosen) == 1 else None,
        )

    def _divergences(self, found: Sequence[Term], posterior: Term | None) -> tuple[Term, Term] | None:
        """The posterior and the prior."""
        operands = (q.operands for q in (*self.guards, *found) if q.op in ("KL", "finite_kl"))
        pairs = ((b, a) if b is posterior else (a, b) for a, b in operands)
        return next((pair for pair in pairs if posterior in (None, pair[0])), None)

    def _renaming(self, parameters: Iterable[Term]) -> dict[Term, Term]:
        """The sample size becomes n and the chance of failure delta, whatever their author called them.

        A quantity goes by its name in the statement. No two get one name."""
        names: dict[Term, Term] = {self.count: N}
        names |= {self.failure: DELTA} if isinstance(self.failure, Var) else {}
        keeps_delta = DELTA not in names.values()
        used = {"risk", *_NAMES - ({DELTA.name} if keeps_delta else set())}
        for term in (term for term in parameters if term.sort is REAL and term not in names):
            name = term.name if isinstance(term, Var) else quantities.name_of(term, self.lets)
            avoided = used | (self.taken if name in used else set())
            names[term] = var(_fresh(name, avoided), REAL)
            used.add(str(names[term]))
        return names

    def _special(self, posterior: Term | None, prior: Term | None) -> Iterator[str]:
        """What a statement takes for granted by its form, with no hypothesis to say so."""
        data, spaces = self.data, {"a data point": self.data.sort.args[0]}
        if not isinstance(data, Var):
            yield f"the data are drawn from {show_term(data, self.lets)}"
        if posterior is data:
            yield "there is one hypothesis, chosen before the sample is drawn"
        elif posterior is not None:
            spaces["a hypothesis"] = posterior.sort.args[0]
            yield from ["hypotheses and data points lie in one space"] * (posterior.sort is data.sort)
        yield from (f"{what} is of the sort {s}" for what, s in spaces.items() if s.kind != "variable")
        if prior is not None and (not isinstance(prior, Var) or prior in (data, posterior)):
            yield f"the prior is {show_term(prior, self.lets)}"

    def _chain(self, risk: Term) -> tuple[list[Term], list[Term]]:
        """The claims that bear on the risk, and the other unknowns by way of which they do."""
        present = {claim: {*self._parts(claim), *(claim.free & self.suprema.keys())} for claim in self.body}
        own = [claim for claim in self.body if risk in present[claim]]
        others = [claim for claim in self.body if claim not in own]
        beside = ordered({q for claim in own for q in present[claim]} - {risk})
        bounded = [q for q in beside if any(q in present[claim] for claim in others)]
        through = [
            q
            for q in bounded
            if q in self.suprema or (self._is_unknown(q) and quantities.is_unit(q, self.premises))
        ]
        return [
            claim for claim in self.body if claim in own or not present[claim].isdisjoint(through)
        ], through

    def roles(self) -> _Roles:
        risk, loss = self._gibbs() or (self._target(), None)
        claims, through = self._chain(risk)
        found = self._parts(*claims)
        pair = self._divergences(found, risk.operands[0] if loss else None)
        usual: dict[Term, Term] = {risk: R}
        usual |= {call("KL", *pair): KL, call("KL", *pair[::-1]): KLREV} if pair else {}
        empirical = self._empirical([risk, *through], found, self._parts(*self.guards))
        if loss:  # A claim that needs no other statistic is enough.
            plain = [c for c in claims if all(q in usual or q is empirical for q in self._parts(c))]
            claims = plain if any(risk in self._parts(claim) for claim in plain) else claims
        rest = [q for q in self._parts(*claims) if q not in (*usual, empirical, *through)]
        names = self._renaming([*self.result.variables, *self.inner, *through, *rest])
        if empirical:
            length = _arithmetic(empirical.operands[:1], names) if empirical.op == "sum" else ()
            usual[empirical] = mul(*length, RHAT) if length else RHAT
        return _Roles(claims, usual | names, risk, empirical, loss, pair, through, rest)

    def core(self, roles: _Roles) -> Statement:
        """A hypothesis about the true risk cannot be checked on the inputs, and so it stays unread."""
        table = roles.table
        known = {q: v for q, v in table.items() if isinstance(q, Var) or q in self._entries(roles)}
        if not (failure := _arithmetic([self.failure], known)):
            raise NoBound("its chance of failure is not a number")
        parts = _arithmetic(roles.claims, table)
        needed = {condition for part in parts for condition in conditions(part)}
        if R not in (goal := conjunction(part for part in parts if part not in needed)).free or any(
            not {roles.risk, *roles.through}.isdisjoint(self._parts(guard))
            for guard in self.guards
            if roles.through
        ):
            raise NoBound("it does not bound the risk by arithmetic")
        # A variable that only a statistic mentions, such as a dimension, is no input.
        idle = {v for q in table for v in q.free if q is not v and table.get(v, N) not in goal.free | {N}}
        checked = [p for p in self.premises if _arithmetic([p], known) and not p.free <= idle]
        instances = [case for premise in self.premises for case in _instances(premise, self.inner)]
        signs = (le(ZERO, table[q]) for q in roles.rest if quantities.is_nonnegative(q, self.premises))
        guards = (*_arithmetic(self.guards, table), *_arithmetic(instances, known), *signs)
        understood = {*checked, *(guard for guard in self.guards if _arithmetic([guard], table))}
        unread = tuple(formula for formula in (*self.premises, *self.guards) if formula not in understood)
        return Statement(goal, _arithmetic(checked, known), guards, failure[0], unread=unread)

    def _entries(self, roles: _Roles) -> list[Term]:
        """The parameters that are one entry of a family, such as C(j)."""
        return [q for q in roles.rest if isinstance(q.head, Var) and self.sample not in q.free]

    def _unit(self, roles: _Roles, goal: Term) -> frozenset[Var]:
        """A Gibbs risk that a statement does not bound outright is taken to lie in [0, 1], which is said."""
        is_explicit = any(part.op == "le" and part.operands[0] is R for part in conjuncts(goal))
        if roles.loss and (quantities.is_unit(roles.risk, self.premises) or not is_explicit):
            return frozenset({R, RHAT})
        empirical = roles.empirical
        mean = div(empirical, empirical.operands[0]) if empirical and empirical.op == "sum" else empirical
        terms = {R: roles.risk, RHAT: mean}
        return frozenset(v for v, term in terms.items() if term and quantities.is_unit(term, self.premises))

    def statement(self) -> Statement:
        roles = self.roles()
        core, table, loss, pair = self.core(roles), roles.table, roles.loss, roles.pair
        unit, entries = self._unit(roles, core.goal), self._entries(roles)
        named = {q: v for q, v in table.items() if isinstance(v, Var) and v in core.variables}
        finite = [call("KL", *pair), *[call("KL", *pair[::-1])] * (KLREV in core.variables)] if pair else []
        finite += [q for q in (roles.risk, roles.empirical) if q and R in unit]
        granted = {condition for q in finite for condition in self.result.scope.finiteness(q)}
        granted |= {quantities.in_unit_interval(loss)} if loss else set()
        unread = tuple(formula for formula in core.unread if formula not in granted)
        tuned = {v: named[v] for v in self.inner if v in named}
        statistics = [q for q in roles.rest if q not in entries]
        binding = frozenset().union(*(t.free for t in (*table.keys() - tuned.keys(), *unread)))
        posterior = roles.risk.operands[0] if loss else None
        special = tuple(self._special(posterior, pair[1] if pair and loss else None))
        others = {named[q] for q in (*statistics, *roles.through)}
        variance = (
            quantities.gibbs_variance(posterior, self.data, loss) if posterior and pair and loss else None
        )
        meanings = {R: roles.risk, RHAT: roles.empirical}
        meanings |= {named[q]: self.suprema.get(q, q) for q in (*roles.through, *roles.rest)}
        if roles.empirical and roles.empirical.op == "sum":
            meanings[RHAT] = div(roles.empirical, roles.empirical.operands[0])
        return replace(
            core,
            fixed=tuple(sorted(core.variables - OBSERVED - {N, DELTA, *tuned.values(), *others}, key=str)),
            tuned=tuple(tuned.values()),
            bound_up=frozenset(name for variable, name in tuned.items() if variable in binding),
            unread=unread,
            special=special,
            general=bool(loss)
            and R in unit
            and not special
            and {*roles.rest, *roles.through} <= {variance}
            and heads(core.goal).isdisjoint(LENT_OPERATIONS),
            has_divergence=KL in core.variables
            or any(guard.op == "finite_kl" and guard.operands == pair for guard in self.guards),
            is_informed=pair is not None and self.sample in pair[1].free,
            is_gibbs=bool(loss),
            unit=unit,
            statistics=tuple(named[q] for q in statistics),
            through=tuple(named[q] for q in roles.through),
            meanings=tuple((v, term) for v, term in meanings.items() if term),
            own_risk=quantities.name_of(roles.empirical, self.lets)
            if roles.empirical and table[roles.empirical] is RHAT
            else "",
            variance=named.get(variance or R),
        )


def statement_of(result: Result) -> Statement:
    """Raises `NoBound` unless it bounds a quantity of the distribution with high probability."""
    return _Reader(result).statement()


def read_statement(result: Result) -> Statement | None:
    with suppress(NoBound):
        return statement_of(result)
    return None
