"""Writes the `.pac` text that derives one bound from another, and has the kernel check that very text."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import starmap
from pathlib import Path
from textwrap import TextWrapper

import numpy as np

from pacsym.checking.checker import Grounds
from pacsym.errors import InputError, Position
from pacsym.inequalities import library
from pacsym.inequalities.worker import shared_worker, start
from pacsym.kernel.formulas import ONE, ZERO, add, conjunction, eq, le
from pacsym.kernel.precision import TURN
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, num, substitute, var
from pacsym.language.readback import show_term
from pacsym.language.statements import Result
from pacsym.learning.screening import estimate
from pacsym.learning.settings import settings
from pacsym.learning.statements import (
    DELTA,
    KL,
    KLREV,
    MOST_VARIANCE,
    RHAT,
    SETTING,
    VARIANCE,
    N,
    R,
    Statement,
    conditions,
)
from pacsym.learning.theorems import read_statement
from pacsym.logic.notation import conjuncts, heads, replaced
from pacsym.proofs import attempt, ledger, search_for
from pacsym.resources import library_files

from .implications import Source, complexity, samples, seems_to_imply

THEOREM = "audited"
#: What a worker reads before it is given a derivation.
_WARM_UP = "pacsym.bounds.catalog:read_bounds"
_NONNEGATIVE, _VARIANCE_LEMMA = "KL_nonneg", "gibbs_variance_le"
_VARIANCE_RANGE = conjunction([le(ZERO, VARIANCE), le(VARIANCE, MOST_VARIANCE)])
_COST, _BUDGET = var("cost", REAL), var("budget", REAL)
_IN_SETTING = {R: "risk(Q)", RHAT: "empirical(S, Q)", KL: "KL(Q, P)", KLREV: "KL(P, Q)"}
_IN_SETTING |= {VARIANCE: "(E[h ~ Q] E[z ~ D] (loss(h, z) - R(h))^2)"}
_IN_LEMMA = {KL: "divergence"}
#: Names that mean something else in the text.
RESERVED = frozenset({*"DEHPQSZhrzi", "loss", "risk", "empirical", "divergence", "cost", "budget"})
_RANGES = (le(ZERO, R), le(R, ONE), le(ZERO, RHAT), le(RHAT, ONE), le(ZERO, KL))


def _shown(term: Term, names: Mapping[Var, str]) -> str:
    return show_term(substitute(term, {variable: var(name, REAL) for variable, name in names.items()}))


def _wrapped(text: str, indent: int) -> str:
    """A line goes on if it ends in a comma or an operator."""
    glued = re.sub(r"(?<!\(\w)(,|\0[+]|\0<=)\0", r"\1 ", text.replace(" ", "\0"))
    margin = " " * indent
    wrapper = TextWrapper(108, margin, margin + "    ", break_long_words=False, break_on_hyphens=False)
    return wrapper.fill(glued).replace("\0", " ")


@dataclass(frozen=True)
class Lemma:
    """A statement about real numbers, and the values at which the theorem uses it."""

    name: str
    hypotheses: Sequence[Term]
    goal: Term
    values: Mapping[Var, Term]

    @property
    def variables(self) -> list[Var]:
        free = self.goal.free.union(*(hypothesis.free for hypothesis in self.hypotheses))
        return sorted(free, key=str)

    def lines(self) -> Iterator[str]:
        yield f"lemma {self.name} in none"
        yield f"  given {', '.join(_shown(variable, _IN_LEMMA) for variable in self.variables)} : real"
        hypotheses = (_shown(hypothesis, _IN_LEMMA) for hypothesis in dict.fromkeys(self.hypotheses))
        yield _wrapped(f"given {', '.join(hypotheses)}", 2)
        yield _wrapped(f"show {_shown(self.goal, _IN_LEMMA)}", 2)

    def proof(self) -> list[str]:
        """Polynomial arithmetic would only lose time over a `kl`."""
        return ["  by calculus"] * any("kl" in heads(term) for term in self.hypotheses)

    def citation(self, names: Mapping[Var, str]) -> str:
        values = (f"{_shown(v, _IN_LEMMA)} := {_shown(self.values.get(v, v), names)}" for v in self.variables)
        return f"{self.name}({', '.join(values)})"


def _with_conditions(*formulas: Term) -> list[Term]:
    return [part for formula in formulas for part in (*conditions(formula), formula)]


def _apart(
    premise: Term, values: Mapping[Var, Term], claim: Statement, known: list[Term]
) -> list[Lemma] | None:
    """Logarithms get in the prover's way. So compare the two sums `KL + log(...)`, and then name them."""
    cost = complexity(premise)
    if cost is None or not cost.free.isdisjoint(values) or not settings(claim):
        return None
    budget = complexity(claim.goal) if KL in replaced(claim.goal, {cost: _COST}).free else cost
    if budget is None:
        return None
    names = {budget: _BUDGET, cost: _COST}
    weaker, goal = replaced(premise, {cost: _COST}), replaced(claim.goal, {budget: names[budget]})
    order = conjunction([le(ZERO, cost), *[le(cost, budget)] * (budget is not cost)])
    alike = {**dict.fromkeys((_COST, _BUDGET), add(KL, num(Fraction(1, 100)))), **values}
    points, simpler = samples(claim), replace(claim, goal=substitute(goal, alike))
    if not np.all(estimate(order, points)) or not seems_to_imply(substitute(weaker, alike), simpler, points):
        return None
    spare = {KL, DELTA, N}.difference(*(t.free for t in (goal, weaker, *claim.guards, *values.values())))
    facts = [*(fact for fact in known if spare.isdisjoint(fact.free)), replaced(order, names)]
    sizes = [fact for fact in known if fact.free.isdisjoint({R, RHAT, KLREV, VARIANCE, *values})]
    used = {**values, _COST: cost, _BUDGET: budget}
    return [
        Lemma("audited_complexity", sizes, order, {}),
        Lemma("audited_step", [*facts, *_with_conditions(*claim.guards, weaker)], goal, used),
    ]


def _known(premise: Term, values: Mapping[Var, Term], claim: Statement) -> list[Term]:
    known = [*conjuncts(conjunction([*claim.hypotheses, *_RANGES])), *starmap(eq, values.items())]
    known += [_VARIANCE_RANGE] * (VARIANCE in claim.variables | premise.free)
    return known + [le(ZERO, KLREV)] * (KLREV in claim.variables)


def _whole(premise: Term, values: Mapping[Var, Term], claim: Statement) -> Lemma:
    hypotheses = [*_known(premise, values, claim), *_with_conditions(*claim.guards, premise)]
    return Lemma("audited_step", hypotheses, claim.goal, values)


def arguments(premise: Term, values: Mapping[Var, Term], claim: Statement) -> Iterator[list[Lemma]]:
    """Ways from the premise, at those values of its parameters, to the claim. The likeliest is first."""
    known = _known(premise, values, claim)
    if premise is not claim.goal and (lemmas := _apart(premise, values, claim, known)):
        yield lemmas
    yield [_whole(premise, values, claim)]


def _steps(lemmas: Iterable[Lemma], names: Mapping[Var, str], indent: int) -> Iterator[str]:
    *earlier, last = lemmas
    for lemma in earlier:
        yield _wrapped(f"have {_shown(substitute(lemma.goal, lemma.values), names)}", indent)
        yield _wrapped(f"by {lemma.citation(names)}", indent + 2)
    yield _wrapped(f"conclude by {last.citation(names)}", indent)


def _file(uses: Iterable[str], lemmas: Iterable[Lemma], rest: Iterable[str]) -> str:
    stated = (line for lemma in lemmas for line in (*lemma.lines(), *lemma.proof(), ""))
    return "\n".join([f"use {', '.join(dict.fromkeys(uses))}", "", *stated, *rest, ""])


def _cited(source: Source) -> str:
    fixed = (*source.bound.statement.fixed, DELTA)
    chosen = ", ".join(f"{v} := {show_term(x)}" for v, x in source.values.items() if v in fixed)
    return source.bound.name + f"({chosen})" * bool(chosen)


def _theorem(claim: Statement, sources: Sequence[Source], lemmas: Sequence[Lemma]) -> Iterator[str]:
    reverse = ["finite KL(P, Q)"] * (KLREV in claim.variables)
    guards = " and ".join(["finite KL(Q, P)", *reverse, *(_shown(g, _IN_SETTING) for g in claim.guards)])
    yield f"theorem {THEOREM} in gibbs_setting"
    if claim.fixed:
        yield f"  given {', '.join(map(str, claim.fixed))} : real"
    yield from (f"  given {show_term(term)}" for term in claim.hypotheses if term not in SETTING)
    yield f"  show with probability 1 - delta over S ~ D^n, for all Q with {guards}:"
    yield _wrapped(_shown(claim.goal, _IN_SETTING), 4)
    yield "proof"
    yield f"  on {', '.join(map(_cited, sources))}, fix Q:"
    yield "    have 0 <= risk(Q) <= 1"
    yield "    have 0 <= empirical(S, Q) <= 1"
    yield f"    have KL(Q, P) >= 0 by {_NONNEGATIVE}"
    yield from [f"    have KL(P, Q) >= 0 by {_NONNEGATIVE}"] * len(reverse)
    if any(VARIANCE in lemma.variables for lemma in lemmas):
        yield f"    have {_shown(_VARIANCE_RANGE, _IN_SETTING)} by {_VARIANCE_LEMMA}"
    yield from _steps(lemmas, _IN_SETTING, 4)
    yield "qed"


def _premise(source: Source, mark: str = "") -> tuple[Term, dict[Var, Term]]:
    """What the source says, with a name of its own for each parameter, and the values of those."""
    own = {v: var(f"{v}_{source.bound.name}{mark}", REAL) for v in source.values if v is not DELTA}
    values = {own[v]: value for v, value in source.values.items() if v in own}
    return substitute(source.goal, {**source.values, **own}), values


def _text(claim: Statement, sources: Sequence[Source], lemmas: Sequence[Lemma]) -> str:
    uses = [*(source.bound.file for source in sources), "gibbs_setting"]
    return _file(uses, lemmas, _theorem(claim, sources, lemmas))


def texts(claim: Statement, sources: Sequence[Source]) -> Iterator[tuple[Sequence[Source], str]]:
    """Files that may derive the claim from one of the sources. The likeliest is first."""
    ways = [(source, lemmas) for source in sources for lemmas in arguments(*_premise(source), claim)]
    apart = [way for way in ways if len(way[1]) > 1 or way[0].goal is claim.goal]
    whole = [way for way in ways if way not in apart]
    closest = [way for way in whole[:1] if way[0].gap <= 0]
    for source, lemmas in (*closest, *apart[:2], *whole[len(closest) : 1], *apart[2:4], *whole[1:3]):
        yield [source], _text(claim, [source], lemmas)


def text_from_two(claim: Statement, halves: Sequence[Statement], sources: Sequence[Source]) -> str:
    """A file that derives each half of the claim from its own source."""
    lemmas = []
    for number, (half, source) in enumerate(zip(halves, sources, strict=True), 1):
        own = next(arguments(*_premise(source, f"_{number}"), half))
        lemmas += [replace(lemma, name=f"{lemma.name}_{number}") for lemma in own]
    both = Lemma("audited_both", _with_conditions(*(half.goal for half in halves)), claim.goal, {})
    return _text(claim, sources, [*lemmas, both])


def implications(premise: Term, claim: Statement, hints: Sequence[Result]) -> Iterator[str]:
    """Files whose last lemma may show that the premise implies the claim's goal, at all real numbers."""
    *_, (whole,) = ways = list(arguments(premise, {}, claim))
    stated = list(replace(whole, name="compared").lines())
    if hints:
        by = f"  by {', '.join(hint.name for hint in hints)}"
        yield _file([hint.path.stem for hint in hints], [], [*stated, by])
    for lemmas in ways:
        yield _file(["foundations"], lemmas, [*stated, "proof", *_steps(lemmas, _IN_LEMMA, 2), "qed"])


def _load(text: str) -> list[Result]:
    """As if it were a file in a folder of its own."""
    path = Path(os.devnull, "audited.pac")
    with TURN:
        try:
            return library.sources().load(path, text).results
        finally:
            library.sources().modules.pop(path.resolve(), None)


def _bases(text: str) -> list[ledger.Basis] | None:
    """What the kernel derives each result of the text from, if it derives them all."""
    bases = []
    for result in _load(text):
        tried = attempt(result, search_for(result, general=False))
        bases.append(ledger.admit(tried.theorem, result))
        if bases[-1].gap or tried.contradictory:
            return None
    return bases


def implies(premise: Term, claim: Statement, lemma: Result) -> bool:
    """Whether the text says that the premise implies the claim's goal, under no more hypotheses."""
    meant, names = _whole(premise, {}, claim), {v: var(name, REAL) for v, name in _IN_LEMMA.items()}
    allowed = conjuncts(substitute(conjunction(meant.hypotheses), names))
    return (
        {*names.values()}.isdisjoint(meant.variables)
        and lemma.claim is substitute(meant.goal, names)
        and {*conjuncts(conjunction(lemma.premises))} <= {*allowed}
    )


def states(claim: Statement, theorem: Result) -> bool:
    """Whether the text says what was claimed, under no more hypotheses."""
    if (stated := read_statement(theorem)) is None or not stated.general or stated.unread:
        return False
    names = {stated.variance or VARIANCE: VARIANCE}
    guards = {substitute(guard, names) for guard in stated.guards}
    return (
        (stated.failure, conjuncts(substitute(stated.goal, names))) == (claim.failure, conjuncts(claim.goal))
        and {*stated.hypotheses} <= {*conjuncts(conjunction(claim.hypotheses))}
        and guards <= {*conjuncts(conjunction([*claim.guards, _VARIANCE_RANGE]))}
    )


def check(text: str, seconds: float, is_meant: Callable[[Result], bool]) -> Grounds:
    """Whether the text is proved, and its last result meant. Checking what it cites is not on the clock."""
    start(_WARM_UP)
    try:
        results = _load(text)
        bases = shared_worker().run(_bases, text, seconds=seconds) if is_meant(results[-1]) else None
    except TimeoutError:
        return Grounds()
    except (InputError, ChildProcessError, RecursionError):
        if os.environ.get("PACSYM_DEBUG"):
            raise
        return Grounds()
    return library.grounds(dict(zip(results, bases, strict=True))) if bases else Grounds()


def _seeing(name: str) -> list[str]:
    """The library files through which a result is visible, those that bring the least with it first."""
    seen = {stem: library.load(path).visible for stem, path in library_files().items()}
    return sorted((stem for stem in seen if name in seen[stem]), key=lambda stem: len(seen[stem]))


def placed(text: str, source: str, claim: Statement, path: Path, seconds: float) -> str:
    """A checked text from `texts`, as it must read at `path`.

    `use` prefers a file that lies beside it. If one hides the source's, another library file leads there."""
    real, (used, rest) = Path(os.path.realpath(path)), text.removeprefix("use ").split(",", 1)

    def is_hidden(stem: str) -> bool:
        beside = real.with_name(f"{stem}.pac")
        return beside != real and os.path.isfile(beside) and beside != library_files()[stem]

    if not is_hidden(used):
        return text
    for other in (f"use {stem},{rest}" for stem in _seeing(source) if not is_hidden(stem)):
        if check(other, seconds, partial(states, claim)).proved:
            return other
    cause = f"the derivation needs the library's {used}.pac, which your own {used}.pac would hide here"
    raise InputError(cause, Position(str(path)), "Save it in another folder, or rename your file.")
