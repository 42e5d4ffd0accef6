"""`pacsym.audit`: is this bound valid?"""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from pacsym import files
from pacsym.errors import InputError, did_you_mean
from pacsym.inequalities.batch import require_timeout
from pacsym.inequalities.decisions import Account
from pacsym.inequalities.proving import decide, read, several
from pacsym.inequalities.telling import math
from pacsym.inequalities.worker import call_started, start
from pacsym.kernel.formulas import ONE, conjunction, div, is_int, lt
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, Var, num, substitute, var
from pacsym.language.claims import Claim, to_sympy
from pacsym.language.readback import show_term
from pacsym.learning.families import MAX_N
from pacsym.learning.problems import Witness
from pacsym.learning.refuting import search
from pacsym.learning.screening import estimate
from pacsym.learning.settings import is_ordinary, settings
from pacsym.learning.statements import (
    DELTA,
    KL,
    KLREV,
    OBSERVED,
    RHAT,
    SETTING,
    VARIANCE,
    N,
    R,
    Statement,
)
from pacsym.logic.notation import conjuncts
from pacsym.papers.pasting import MacroFile, expanded
from pacsym.printing.text import show_node
from pacsym.reals.refutation import QUICK, refute, satisfy
from pacsym.results import Verdict, as_json
from pacsym.sentences import Sentence

from .. import derivations
from ..implications import Source, halves, samples, sources
from . import customs, namesakes

DEFAULT_TIMEOUT = 50.0
#: A backstop, in seconds, for checking a derivation again under another `use`.
_RECHECK = 300.0
_KNOWN = {variable.name: variable for variable in (R, RHAT, KL, KLREV, N, DELTA)}


@dataclass(frozen=True)
class Audit(Account):
    """The verdict on "for 0/1 losses, with probability at least 1 - delta, for all Q: `claim`"."""

    verdict: Verdict
    reasons: tuple[str, ...]
    sources: tuple[str, ...] = ()  # the library bounds that it follows from, or if `unknown` most nearly does
    derivation: str | None = field(default=None, repr=False)  # a `.pac` file that the kernel has checked
    witness: Witness | None = field(default=None, repr=False)  # if `unknown`, the closest that it came
    uses: tuple[str, ...] = field(default=(), repr=False)
    axioms: tuple[str, ...] = field(default=(), repr=False)
    recorded: int = field(default=0, repr=False)  # for how many of `uses` the library's record vouches
    seconds: float = field(default=0.0, compare=False)
    reading: Claim = field(kw_only=True, repr=False, compare=False)

    JSON = "verdict *_grounds read_as=_read_as notes? message=_message seconds"

    @property
    def source(self) -> str | None:
        return next(iter(self.sources), None)

    @property
    def notes(self) -> list[str]:
        """How its symbols were read."""
        arbitrary = (
            f"`{constant}` is read as an arbitrary constant, of which only the assumptions are known."
            for constant in _constants(self.reading)
        )
        return [*self.reading.notes, *arbitrary]

    @property
    def claim(self) -> str:
        return show_node(self.reading.goal.node)

    @property
    def assumptions(self) -> list[str]:
        return [show_node(formula.node) for formula in self.reading.assumptions]

    def write(self, path: str | os.PathLike[str], force: bool = False) -> None:
        """Save the derivation, for `pacsym verify`, `report` and `bound`."""
        if self.derivation is None or self.source is None:
            raise InputError(f"the claim is {self.verdict}, so there is no derivation to write")
        files.require_writable(Path(path), force)
        text = derivations.placed(
            self.derivation, self.source, _statement(self.reading), Path(path), _RECHECK
        )
        files.write(Path(path), text, force)

    def to_sympy(self) -> Any:
        return to_sympy(self.reading.goal.term)

    def outline(self) -> Sentence:
        constants = ", ".join(variable.name for variable in _constants(self.reading))
        fixed = f" and {constants} fixed before the sample" * bool(constants)
        reading = f"Read as: for 0/1 losses{fixed}, with probability at least 1 - delta, for all Q"
        assuming = f", if {' and '.join(self.assumptions)}" * bool(self.assumptions)
        lines = (Sentence((line,)) for line in (f"{reading}{assuming}.", *self.notes, *self.reasons))
        return Sentence((f"{self.verdict}: ", math(self.reading.goal.node)), tuple(lines))

    def _read_as(self) -> dict[str, object]:
        return {"claim": self.claim, "assume": self.assumptions}

    def _message(self) -> str:
        return " ".join(self.reasons)

    def _grounds(self) -> dict[str, object]:
        if self.verdict == "proved":
            return {
                "from": self.sources,
                "derivation": self.derivation,
                "uses": self.uses,
                "axioms": self.axioms,
                "recorded": self.recorded,
            }
        if self.verdict == "refuted" and self.witness:
            return {**as_json(self.witness), "ordinary": is_ordinary(dict(self.witness.values))}
        return {"nearest": self.source, "closest": self.witness} if self.verdict == "unknown" else {}


def _constants(claim: Claim) -> list[Var]:
    return [variable for variable in claim.variables if variable not in (*_KNOWN.values(), VARIANCE)]


def _require_fixed(constants: list[Var], assumption: Term) -> None:
    """`t == sqrt(KL)` reads like a choice of t. It would only narrow the posteriors, to next to none."""
    tied = [constant for constant in constants if constant in assumption.free]
    observed = [side for side in assumption.operands if not OBSERVED.isdisjoint(side.free)]
    if assumption.op == "eq" and tied and not OBSERVED.issuperset(observed):
        cause = f"`{tied[0]}` is fixed before the sample, so `{show_term(assumption)}` cannot set it"
        raise InputError(cause, None, "Write its value into the claim.")


def _statement(claim: Claim) -> Statement:
    """A constant whose name the derivation needs for something else is renamed."""
    assumed, constants = [formula.term for formula in claim.assumptions], _constants(claim)
    for assumption in conjuncts(conjunction(assumed)):
        _require_fixed(constants, assumption)
    namesakes.require_no_arguments(claim, constants)
    unassumed = [v.name for v in constants if not any(v in term.free for term in assumed)]
    is_riskless = claim.goal.term.free.isdisjoint({R, RHAT})
    if (unassumed or is_riskless) and (usual := namesakes.usual(claim, constants)):
        raise namesakes.question(claim, usual)
    for name in unassumed:
        remedy = f'Write the bound in {", ".join(_KNOWN)}. For a constant, say --assume "{name} > 0".'
        raise InputError(
            f"`{name}` has no meaning here", None, f"{did_you_mean(name, _KNOWN)} {remedy}".strip()
        )
    if is_riskless:
        remedy = (
            "Write R for the true risk and Rhat for the empirical. For a real inequality, use `pacsym prove`."
        )
        raise InputError("this says nothing of R or Rhat", None, remedy)
    taken = {*derivations.RESERVED, *claim.scope.constants}
    suffix = "_" + "0" * max(len(variable.name) for variable in constants) if constants else ""
    names = {v: var(v.name + suffix * (v.name in taken), REAL) for v in constants}
    terms = [substitute(term, names) for term in (*map(is_int, claim.integers), *assumed)]
    hypotheses = [*SETTING, lt(DELTA, ONE), *terms]
    return Statement.assuming(substitute(claim.goal.term, names), hypotheses, tuple(names.values()))


def _described(source: Source) -> str:
    values = "".join(f" at {variable} = {show_term(value)}" for variable, value in source.values.items())
    return f"`{source.bound.name}`{values}"


def _says_something(statement: Statement) -> bool:
    """Whether it seems to rule out a risk of 0 or of 1 somewhere."""
    ends = np.array([0.0, 1.0])[:, None, None, None]
    return bool(settings(statement)) and not np.all(estimate(statement.goal, {**samples(statement), R: ends}))


def _may_hold(claim: Claim, reading: namesakes.Reading, deadline: float) -> bool:
    try:
        statement = _statement(namesakes.renamed(claim, reading))
    except InputError:  # It cannot mean that.
        return False
    if not _says_something(statement):
        return False
    witness = search(statement, deadline - time.monotonic())
    return witness is None or not witness.refutes


def _require_constants(result: Audit, deadline: float) -> None:
    """A claim is not called wrong if it may only have its own names for n, delta, KL or a risk."""
    claim, constants = result.reading, _constants(result.reading)
    readings = namesakes.possible(claim, constants) if result.verdict != "unknown" else ()
    sound = (reading for reading in readings if _may_hold(claim, reading, deadline))
    usual = namesakes.usual(claim, constants)
    if reading := usual if len(usual) == len(constants) else next(sound, usual):
        raise namesakes.question(claim, reading)


class _Auditor:
    def __init__(self, claim: Claim, deadline: float) -> None:
        self.claim, self.statement, self.deadline = claim, _statement(claim), deadline
        self.sources = sources(self.statement, self.seconds)
        self.closest: Witness | None = None
        self.obstacles: list[str] = []

    @property
    def seconds(self) -> float:
        """Those that are left."""
        return max(self.deadline - time.monotonic(), 0.001)

    def _result(self, verdict: Verdict, *reasons: str, **fields: Any) -> Audit:
        return Audit(verdict, reasons, **fields, reading=self.claim)

    def vacuous(self) -> Audit | None:
        ranges = read(
            "0 <= R <= 1", ["0 <= Rhat <= 1", "KL >= 0", "KLrev >= 0", "n >= 1", "0 < delta < 1"], "n", _KNOWN
        )
        formulas = (ranges.goal, *ranges.assumptions, *self.claim.assumptions)
        if satisfy([is_int(N), *(formula.term for formula in formulas)]) is not None:
            return None
        whole = replace(self.claim, integers=(N, *self.claim.integers))
        question = whole.restated(ranges.goal.node, [f.node for f in formulas])
        if decide(question, min(5, self.seconds), self.seconds).verdict != "vacuous":
            return None
        return self._result("vacuous", "No whole n >= 1, delta in (0, 1) and risks meet the assumptions.")

    def _texts(self) -> Iterator[tuple[Sequence[Source], str]]:
        """From one library bound, or else from two that share delta."""
        yield from derivations.texts(self.statement, [source for source in self.sources if source.implies])
        parts, share = halves(self.statement), div(DELTA, num(2))
        found = [[s for s in sources(part, self.seconds, share) if s.implies][:2] for part in parts]
        for pair in product(*found) if parts else ():
            yield pair, derivations.text_from_two(self.statement, parts, pair)

    def proved(self) -> Audit | None:
        """A quarter of the time is kept for the search for a counterexample."""
        spare = self.seconds / 4
        for used, text in self._texts():
            share = max(self.seconds - spare, 0.001) * 0.6
            grounds = derivations.check(text, share, partial(derivations.states, self.statement))
            if grounds.proved:
                return self._result(
                    "proved",
                    f"The kernel derived it from {' and '.join(map(_described, used))}.",
                    sources=tuple(source.bound.name for source in used),
                    derivation=text,
                    uses=grounds.uses,
                    axioms=grounds.axioms,
                    recorded=grounds.recorded,
                )
            if failed := ", ".join(grounds.failing):
                self.obstacles.append(
                    f"A derivation was found, but it rests on what is not proved: {failed}."
                )
            if self.seconds < 1.2 * spare:
                break
        return None

    def refuted(self) -> Audit | None:
        witness = self.closest = search(self.statement, self.seconds)
        if time.monotonic() > self.deadline:
            self.obstacles.append("The search for a counterexample ran out of time.")
        if witness is None or not witness.refutes:
            return None
        ordinary = is_ordinary(dict(witness.values)) or not any(map(is_ordinary, settings(self.statement)))
        caveat = "Only an extreme case was found: none with n from 10 to 10,000 and delta from 0.001 to 0.1."
        return self._result("refuted", *witness.sentences(), *[caveat] * (not ordinary), witness=witness)

    def undefined(self) -> Audit | None:
        """Only for want of an assumption on n, delta or a constant, which every sample would meet with."""
        needed = [c for c in self.statement.conditions if OBSERVED.isdisjoint(c.free)]
        found = (
            None if self.statement.guards else refute(self.statement.hypotheses, conjunction(needed), QUICK)
        )
        if found is None:
            return None
        point = ", ".join(f"{variable} = {show_term(value)}" for variable, value in found.values.items())
        return self._result("undefined", f"It has no value at {point}. Rule that out with --assume.")

    def unknown(self) -> Audit:
        nearest = next((source for source in self.sources if source.implies), None)
        if nearest:
            reasons = [f"It seems to follow from {_described(nearest)}, but that was not proved."]
        elif self.sources:
            nearest = self.sources[0]
            reasons = [f"No library bound was found to imply it. The nearest is {_described(nearest)}."]
        else:
            reasons = ["No values of n and delta were found that meet the assumptions."]
        if self.closest:
            reasons += ["No counterexample was found. This came closest:", *self.closest.sentences()]
        elif self.sources and all(setting[N] > MAX_N for setting in settings(self.statement)):
            reasons.append(f"Counterexamples are sought only up to n = {MAX_N:,}.")
        elif self.sources:
            reasons.append("No counterexample was found, and it failed on no sample that was tried.")
        names = (nearest.bound.name,) if nearest else ()
        return self._result(
            "unknown", *dict.fromkeys(self.obstacles), *reasons, sources=names, witness=self.closest
        )

    def settle(self) -> Audit:
        undefined = self.undefined()
        for step in (self.vacuous, *[self.proved] * (undefined is None), self.refuted):
            if (result := step()) is not None:
                return result
        return self.unknown() if undefined is None else undefined


def audit(
    claim: Any,
    assume: Any = (),
    timeout: float = DEFAULT_TIMEOUT,
    integer: Any = (),
    macros: MacroFile = None,
) -> Audit:
    """Settle "for 0/1 losses, with probability at least 1 - delta, for all Q: `claim`".

    The claim is written in R, Rhat, KL, KLrev, n and delta, as text or a SymPy relational. Any other
    name is a constant that is fixed before the sample, and needs an assumption. `macros` is a LaTeX
    file that defines the author's commands. Raises `InputError` for what cannot be read, and for a
    constant that may be one of those under another name.
    """
    started = call_started()
    start()
    claim, *assumed = map(customs.spelled, expanded([claim, *several(assume)], macros))
    reading = customs.as_meant(read(claim, assumed, integer, _KNOWN))
    deadline = started + require_timeout(timeout)
    result = _Auditor(reading, deadline).settle()
    if result.verdict not in ("proved", "vacuous"):
        _require_constants(result, deadline)
    return replace(result, seconds=time.monotonic() - started)
