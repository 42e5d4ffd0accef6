"""What `verify` returns: plain data, which loads without SymPy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pacsym.results import Counterexample, Outcome, Status, Verdict, status_of, worst


@dataclass(frozen=True)
class Numeric:
    """The numeric check. It decides no verdict, and with no models it has checked nothing."""

    models: int
    dps: int
    sampled: bool = False  # whether a few instances stood in for an infinite `for all` or `sup`
    why: str = ""  # if no model exercised the step


@dataclass(frozen=True, repr=False)
class CheckedStep(Outcome):
    """All that one line of a proof claims. `line` is the `position.line` of its syntax."""

    line: int
    text: str  # as written, with its reasons
    verdict: Verdict
    by: tuple[str, ...] = ()
    numeric: Numeric | None = None  # None if the check was not run
    start: str = ""  # of its chain, if that is a term on the line above
    message: str = ""  # of a step that failed, such as "this step is false"
    details: tuple[str, ...] = ()  # whole sentences: why it failed, and what to do
    goal: str = ""  # what was left to prove
    counterexample: Counterexample | None = None

    JSON = "line text verdict by numeric start? message? details? goal? counterexample?"

    @property
    def failed(self) -> bool:
        return self.verdict not in ("proved", "conditional")

    def __repr__(self) -> str:
        return f"<line {self.line}: {self.verdict}>"


@dataclass(frozen=True, repr=False)
class Checked(Outcome):
    """One theorem, lemma, erratum, assumed result or axiom. `axioms` to `unproved` are transitive."""

    name: str
    file: str  # absolute
    line: int
    kind: str
    title: str
    verdict: Verdict
    expected: Verdict
    requested: bool  # False if it is here only because something rests on it
    statement: str  # the conclusion
    hypotheses: tuple[str, ...] = ()
    absorbed: tuple[str, ...] = ()  # the finiteness that hypotheses and guards take for granted
    conventions: tuple[str, ...] = ()  # what else it takes for granted, in words
    definitions: tuple[str, ...] = ()  # the `let` lines that the statement needs
    defines: tuple[str, ...] = ()  # and the `define` lines, but for those of the language itself
    axioms: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()  # results that a file only `assume`s
    uses: tuple[str, ...] = ()  # every result beneath it but axioms, each after what it rests on
    unproved: tuple[str, ...] = ()  # those of `uses` that failed, were not checked, or are errata
    steps: tuple[CheckedStep, ...] = ()  # at most one for each line
    message: str = ""  # why it is not proved, in whole sentences
    remark: str = ""  # why it says nothing, though it was derived
    counterexample: Counterexample | None = None  # to the result itself
    latex: tuple[str, ...] = ()  # for Jupyter: rows of an `aligned`

    JSON = """name file line kind title verdict expected requested statement hypotheses absorbed conventions
        definitions defines axioms assumed uses unproved steps message? remark? counterexample?"""

    @property
    def key(self) -> str:
        """The `key` of the `Result` that it is about."""
        return f"{self.file}:{self.name}"

    @property
    def status(self) -> Status:
        """A false step is a fault even in the proof of a true theorem, but not in an erratum's."""
        steps = () if self.expected == "refuted" else self.steps
        return worst([status_of(self.verdict, self.expected), *(status_of(step.verdict) for step in steps)])

    def step(self, line: int) -> CheckedStep | None:
        return next((step for step in self.steps if step.line == line), None)

    def _repr_latex_(self) -> str:
        name = self.name.replace("_", r"\_")
        rows = [rf"& \mathtt{{{name}}}\text{{: {self.verdict}}}", *self.latex]
        return "$$\\begin{aligned}" + r" \\ ".join(rows) + "\\end{aligned}$$"

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}: {self.verdict}>"

    def __str__(self) -> str:
        from .display import in_full

        return in_full(self)


@dataclass(frozen=True, repr=False)
class Verification(Outcome):
    """The results that were asked for, in order, and then those that they rest on."""

    results: tuple[Checked, ...]

    JSON = "schema results"

    @property
    def requested(self) -> tuple[Checked, ...]:
        return tuple(result for result in self.results if result.requested)

    @property
    def status(self) -> Status:
        return worst(result.status for result in self.results)

    @property
    def verdict(self) -> Verdict:
        """The gravest verdict of the results that were asked for; errata count only if all are errata."""
        claimed = [result for result in self.requested if result.expected == "proved"] or self.requested
        return gravest(result.verdict for result in claimed)

    def __iter__(self) -> Iterator[Checked]:
        return iter(self.results)

    def __getitem__(self, name: str) -> Checked:
        """A result, by its name or its key."""
        for result in self.results:
            if name in (result.name, result.key):
                return result
        raise KeyError(name)

    def _repr_latex_(self) -> str:
        return "\n\n".join(result._repr_latex_() for result in self.requested)

    def __repr__(self) -> str:
        return f"<verification of {', '.join(result.name for result in self.requested)}: {self.verdict}>"

    def __str__(self) -> str:
        from .display import overview

        return overview(self)


def gravest(verdicts: Iterable[Verdict]) -> Verdict:
    order = ("proved", "conditional", "unknown", "vacuous", "undefined", "refuted")
    return max(verdicts, key=order.index, default="unknown")
