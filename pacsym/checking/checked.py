"""One checked result and its text: plain data, which loads without SymPy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pacsym.results import (
    Counterexample,
    Listing,
    Origin,
    Outcome,
    Status,
    Verdict,
    printable,
    status_of,
    worst,
)

from .layout import counted, labelled, sentences, short_path, wrapped

MAX_NAMED = 12
MAX_QUOTED = 10_000
NEEDS = "Its unchecked links need declarations. A draft, to be corrected:"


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
    found: tuple[str, ...] = ()  # the results that the search used, though the line does not cite them
    column: int | None = None  # in a paper, that of the link's relation
    file: str = ""  # in a paper, if it is not that of the result
    reading: str = ""  # in a paper, how the link was read
    origin: Origin = field(default=Origin(), compare=False)

    JSON = """line column? file? text reading? verdict by found? numeric start? message? details? goal?
        counterexample?"""

    @property
    def failed(self) -> bool:
        return self.verdict not in ("proved", "conditional")

    def to_sympy(self) -> Any:
        """What the line claims, as an implication from the hypotheses, guards and cases that hold there."""
        from .expressions import of_step

        return of_step(self.origin, self.line, self.column or 0, self.text)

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
    recorded: bool = False  # its proof was not checked here, but taken from the library's record
    needs: tuple[str, ...] = ()  # in a paper, a draft of the `%pac` lines for its unchecked links
    origin: Origin = field(default=Origin(), compare=False)

    JSON = """name file line kind title verdict expected requested statement hypotheses absorbed conventions
        definitions defines axioms assumed uses unproved recorded steps message? remark? counterexample?
        needs?"""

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

    def to_sympy(self) -> Any:
        """The statement, as an implication if it has hypotheses. Abbreviations are written out."""
        from .expressions import of_result

        return of_result(self.origin)

    def of_text(self, text: str) -> "Checked":
        """The same, for a file that was never saved."""
        origin = self.origin._replace(text=text)
        return replace(self, origin=origin, steps=tuple(replace(step, origin=origin) for step in self.steps))

    def _repr_latex_(self) -> str:
        name = self.name.replace("_", r"\_")
        rows = [rf"& \mathtt{{{name}}}\text{{: {self.verdict}}}", *self.latex]
        return "$$\\begin{aligned}" + r" \\ ".join(rows) + "\\end{aligned}$$"

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}: {self.verdict}>"

    def __str__(self) -> str:
        parts = (statement(self), _steps(self), foundations(self, MAX_NAMED), faults(self))
        return printable("\n\n".join(text for part in parts if (text := "\n".join(part))))


def is_erratum(result: Checked) -> bool:
    return result.expected == result.verdict == "refuted"


def _word(result: Checked) -> str:
    if result.kind == "axiom":
        return "an axiom"
    if is_erratum(result):
        return "refuted, as its file expects"
    return result.verdict + ", but its file expects it to be refuted" * (result.expected == "refuted")


def _numeric(step: CheckedStep) -> str:
    if step.numeric is None:
        return ""
    count = counted(step.numeric.models, "model") if step.numeric.models else "no model"
    return count + ("*" if step.numeric.sampled else " ")


def _numeric_notes(steps: Sequence[CheckedStep]) -> Iterator[str]:
    """How far the numeric check went, and why it went no further."""
    checks = [(step, step.numeric) for step in steps if step.numeric]
    if checks:
        yield f"Numeric check on finite models, at {checks[0][1].dps} digits."
    if any(check.sampled for _, check in checks):
        yield "* A `for all` or `sup` over an infinite range was tried at a few values only."
    missed: dict[str, list[int]] = {}
    for step, check in checks:
        if not check.models and check.why and not step.counterexample:
            missed.setdefault(check.why, []).append(step.line)
    for why, lines in missed.items():
        yield f"Not exercised, at line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}: {why}."


def statement(result: Checked | Listing) -> Iterator[str]:
    title = f' "{result.title}"' if result.title else ""
    yield f"{result.kind} {result.name}{title}  ({short_path(result.file)}:{result.line})"
    yield from labelled("define", result.defines)
    yield from labelled("given", result.hypotheses)
    yield from labelled("implicit", (*result.absorbed, *result.conventions))
    yield from labelled("let", result.definitions)
    yield from labelled("show", [result.statement] * (result.kind != "proof"))


def row(step: CheckedStep) -> Iterator[str]:
    start = f"{step.line:>6}  {step.verdict:<11}  {_numeric(step):>11}| "
    margin = " " * (len(start) - 2) + "| "
    yield from wrapped(step.start, margin, margin + "    ")
    yield from wrapped(step.reading or step.text, start, margin + "    ")
    if step.found:
        yield from wrapped(f"(found: {', '.join(step.found)})", margin + "    ", margin + "    ")


def links(result: Checked) -> Iterator[str]:
    """They are all that the proof of a paper states."""
    for step in result.steps if result.kind == "proof" else ():
        yield from row(step)


def _steps(result: Checked) -> Iterator[str]:
    for step in result.steps:
        yield from row(step)
    for note in _numeric_notes(result.steps):
        yield from wrapped(note, " " * 8, " " * 10)


def foundations(result: Checked, limit: int | None = None) -> Iterator[str]:
    """What a result rests on. Past `limit`, those that its proof cites come first, then the nearest."""
    cited = [name for step in result.steps for name in (*step.by, *step.found) if name in result.uses]
    uses = list(dict.fromkeys([*cited, *result.uses[::-1]]))
    more = f" and {len(uses) - limit} more" if limit and len(uses) > limit else ""
    yield from labelled("assumes", [", ".join(result.assumed)])
    yield from labelled("rests on", [", ".join(uses[:limit]) + more])
    yield from labelled("axioms", [", ".join(result.axioms)])


def explanation(step: CheckedStep) -> Iterator[str]:
    """Of a step that failed: the counterexample, and what to do."""
    yield from [f"Read as: {step.reading}"] * bool(step.reading)
    yield from [step.counterexample.text] if step.counterexample else ()
    yield from step.details
    yield from [f"Left to prove: {step.goal}"] * bool(step.goal)


def fault(step: CheckedStep, file: str) -> Iterator[str]:
    yield f"{short_path(step.file or file)}:{step.line}: {step.verdict}: {step.message}"
    if step.verdict != "unchecked":  # A paper may have hundreds of those.
        yield from wrapped(step.text[:MAX_QUOTED], f"{step.line:>5} | ", f"{'':>5} |     ")
        yield from sentences(*explanation(step))


def faults(result: Checked) -> Iterator[str]:
    """Each step that failed, and then the verdict on the result itself."""
    for step in (step for step in result.steps if step.failed):
        yield from fault(step, result.file)
    verdict, *reasons = conclusion(result)
    yield verdict
    yield from sentences(*filter(None, reasons))


def conclusion(result: Checked) -> tuple[str, ...]:
    """A counterexample that the last failed step shows is not repeated."""
    case, shown = result.counterexample, [step.counterexample for step in result.steps if step.failed][-1:]
    own = case.text if case and case not in shown else ""
    draft = "\n  ".join([NEEDS, *result.needs])
    return f"{result.name}: {_word(result)}", result.message, result.remark, own, draft * bool(result.needs)
