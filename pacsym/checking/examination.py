"""Examines one result: first the kernel, then the numeric check, then a search against whatever failed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from pacsym.errors import InputError, crash_report
from pacsym.kernel.rules import Theorem
from pacsym.kernel.terms import Term
from pacsym.language.statements import Result
from pacsym.proofs import attempt, beyond_doubt, is_vacuous, ledger, outline, search_for
from pacsym.proofs.claims import Waiting
from pacsym.proofs.steps import Attempt, Failure, Step
from pacsym.results import Counterexample, Verdict
from pacsym.syntax.trees import Line

from . import failure_messages, fingerprints
from .checked import CheckedStep, Numeric
from .counterexamples import Question, against_statement, from_model_lines, relation_of
from .findings import Early, Finding, Findings, Link, lines_of, unchecked
from .notes import Notes
from .options import Options
from .snapshot import digest
from .triviality import why_trivial

T = TypeVar("T")
Sampled = tuple[Numeric | None, Counterexample | None]


class Examination:
    """Its steps may first be examined one by one. `findings` then has them in its notes.

    If the statement `was_proved` by an earlier proof, no counterexample to it is sought: there is none."""

    def __init__(self, result: Result, options: Options, notes: Notes, was_proved: bool = False) -> None:
        self.result, self.options, self.notes, self.was_proved = result, options, notes, was_proved
        self.statement, self.lines = Question.of(result), lines_of(result)
        self.places = {self._key(line): place for place, line in reversed(list(enumerate(self.lines)))}
        self._search = partial(search_for, result, options.allows_search(result.in_library))
        self._names, self._waiting, self._outlined = result.scope.names, list[Waiting](), list[int]()
        self._is_vacuous = self._has_crashed = False

    def findings(self) -> Findings:
        """A search that crashes has found nothing, which is `unknown`."""
        with self.result.scope.names.consulted():
            findings = self._guarded(self._whole, unchecked)
        return replace(findings, is_final=self.notes.all_last and not self._has_crashed)

    def outline(self) -> list[int]:
        """For each step that waits, the place of its line."""
        if not self._waiting:
            self._names = self.result.scope.names.copy()
            with self._names.open():
                self._guarded(self._outline, lambda report: None)
        return self._outlined

    def fails(self, number: int) -> bool:
        """Whether the kernel gets no proof of this step of the outline."""
        with self._names.consulted():
            return self._waiting[number].settled().failure is not None

    def early(self, number: int) -> Early:
        """One step of the outline."""
        with self._names.consulted():
            waiting = self._waiting[number]
            step = waiting.settled()
            is_told = step.failure or not step.is_quiet
            finding = self._finding(step, partial(self._against_statement, [step])) if is_told else None
        link = Link(ledger.Basis()) if step.failure else self._link(step.theorem)
        return Early(finding, link, self._fills(waiting, link))

    def doubt(self, number: int | None) -> None:
        """Search against a step, or else the statement, so that the notes have it if the step fails."""
        step = None if number is None else self._waiting[number].step
        is_own = step is not None and not self._is_the_statement(step)
        search = partial(self._against, step) if step and is_own else partial(self._against_statement, [])
        with self._names.consulted():
            self._guarded(search, lambda report: None)

    def _outline(self) -> None:
        granted, self._waiting = outline(self.result, self._search(), self.notes)
        self._outlined = [self._place(waiting.step.line) for waiting in self._waiting]
        self._is_vacuous = granted.contradictory

    def _link(self, theorem: Theorem) -> Link:
        gaps = frozenset(postulate.name for postulate in theorem.basis if ledger.is_gap(postulate))
        return Link(replace(self._basis(theorem), gap=ledger.GAP in gaps), gaps - {ledger.GAP})

    def _fills(self, waiting: Waiting, own: Link) -> dict[str, Link]:
        links = {waiting.step.theorem: own} if waiting.task else {}
        if values := waiting.values:
            links |= {gap: self._link(values.proof(goal)) for goal, gap in waiting.conditions.items()}
        return {gap.name: link for granted, link in links.items() for gap in granted.basis}

    def _guarded(self, run: Callable[[], T], crashed: Callable[[str], T]) -> T:
        try:
            return run()
        except (ledger.Unsound, InputError):
            raise
        except Exception as error:
            self._has_crashed = True
            return crashed(crash_report(error))

    def _basis(self, theorem: Theorem) -> ledger.Basis:
        return ledger.basis_of(theorem, self.result, self.notes.admitted)

    def _whole(self) -> Findings:
        if self.result.kind in ("axiom", "assume"):
            return self._unproved()
        return self._guarded(
            lambda: self._judged(attempt(self.result, self._search(), self.notes)), self._lost
        )

    def _lost(self, report: str) -> Findings:
        evidence = self._against_statement([])
        return self._findings(ledger.Basis(), (), evidence) if evidence else unchecked(report)

    def _judged(self, tried: Attempt) -> Findings:
        basis = ledger.admit(tried.theorem, self.result, self.notes.admitted)
        self._is_vacuous, evidence = tried.contradictory, None
        if not self._is_vacuous:
            doubted = basis.gap or self.result.kind in ("erratum", "proof")
            evidence = self._against_statement([*tried.steps]) if doubted else self._sample(self.statement)[1]
        steps = tuple(self._finding(step, lambda: evidence) for step in tried.steps)
        findings = self._findings(basis, steps, evidence, "vacuous" if self._is_vacuous else None)
        return (
            findings if basis.gap or self._is_vacuous else replace(findings, remark=why_trivial(self.result))
        )

    def _unproved(self) -> Findings:
        """An axiom or an assumed result has no proof, but it can still be tested."""
        axiom = self.result.kind == "axiom"
        if not axiom and is_vacuous(beyond_doubt(self.result), self.result, search_for(self.result)):
            return self._findings(ledger.Basis(), (), None, "vacuous")
        numeric, evidence = self._sample(self.statement)
        if axiom and evidence and evidence.verdict == "undefined":  # Axioms speak of total functions.
            evidence = None
        evidence = evidence if axiom else self._against_statement([])
        basis = ledger.Basis(gap=not axiom)
        step = self._step(self.result.show, "conditional", numeric)
        if evidence and not axiom:
            message = "this is assumed, but " + (
                "false" if evidence.verdict == "refuted" else "can have no value"
            )
            step = replace(step, verdict=evidence.verdict, message=message, counterexample=evidence)
        return self._findings(basis, (Finding(step, basis),), evidence)

    def _findings(
        self,
        basis: ledger.Basis,
        steps: tuple[Finding, ...],
        evidence: Counterexample | None,
        fault: Verdict | None = None,
    ) -> Findings:
        fault = evidence.verdict if evidence else fault
        message = (
            failure_messages.about_statement(self.result, fault, self.result.proof is not None)
            if fault
            else ""
        )
        return Findings(basis, steps, fault, message, evidence)

    def _against_statement(self, steps: list[Step]) -> Counterexample | None:
        if self._is_vacuous or self.result.root:  # There is no case to find.
            return None
        for step in steps:
            if self._is_about_statement(step) and (found := self._against(step)):
                return found
        result, question = self.result, self.statement
        condition = next(filter(None, (_in_doubt(step.failure) for step in steps)), None)
        if self.was_proved:  # A mistake in the author's own cases is still to be reported.
            return from_model_lines(result, question)
        written = [(line.text, line.nodes) for line in result.syntax.body if line.kind in ("model", "show")]
        key = digest(question.fingerprint(condition), fingerprints.of_statement(result), written)
        found = self.notes.remembered(key, partial(against_statement, result, question, condition), None)
        return found or self._sample(question)[1]

    def _sample(self, question: Question) -> Sampled:
        if self.options.quick:
            return None, None
        dps = self.options.dps
        nothing: Sampled = Numeric(0, dps, why="the step's time ran out"), None
        return self.notes.remembered(
            digest(question.fingerprint(), dps), partial(question.sample, dps), nothing
        )

    def _against(self, step: Step) -> Counterexample | None:
        question, condition = self._question(step), _in_doubt(step.failure)
        key = digest(question.fingerprint(condition), step.line.nodes)
        return (
            None
            if self._is_vacuous or step.line.kind == "try"
            else self.notes.remembered(key, partial(question.search, condition), None)
        )

    def _finding(self, step: Step, of_statement: Callable[[], Counterexample | None]) -> Finding:
        basis = self._basis(step.theorem)
        explained = partial(self._explained, step, basis, of_statement)
        return self._guarded(explained, partial(self._unexplained, step, basis))

    def _unexplained(self, step: Step, basis: ledger.Basis, report: str) -> Finding:
        """What the kernel made of the step stands."""
        if step.failure is None:
            return Finding(self._step(step.line, "conditional", None), basis)
        message = failure_messages.headline(step.failure, "unknown")
        unknown = replace(self._step(step.line, "unknown", None), message=message, details=(report,))
        return Finding(unknown, replace(basis, gap=True))

    def _question(self, step: Step) -> Question:
        assumptions = (*step.assumptions, *step.heeded) if step.failure else step.assumptions
        return replace(
            self.statement, assumptions=assumptions, claim=step.claim, relation=_relation(step.line)
        )

    def _is_about_statement(self, step: Step) -> bool:
        """Whether it failed to show one of the statement's provisos."""
        return step.failure is not None and step.claim in self.result.probes

    def _explained(
        self, step: Step, basis: ledger.Basis, of_statement: Callable[[], Counterexample | None]
    ) -> Finding:
        failure = step.failure
        if failure and step.line.kind == "try":
            unchecked = replace(self._step(step.line, "unchecked", None), message=step.line.label)
            return Finding(unchecked, replace(basis, gap=True))
        numeric, evidence = self._sample(self._question(step))
        if failure is None and not (numeric and numeric.models) and self._supposes_the_impossible(step):
            vacuous = self._step(step.line, "unchecked" if step.line.kind == "try" else "vacuous", numeric)
            return Finding(replace(vacuous, message=failure_messages.NO_CASE), replace(basis, gap=True))
        if failure is None:
            checked = replace(self._step(step.line, "conditional", numeric), found=tuple(sorted(step.found)))
            return Finding(checked, basis, evidence.text if evidence else "")
        evidence = (of_statement() if self._is_the_statement(step) else self._against(step)) or evidence
        if evidence and evidence.verdict == "refuted" and step.line.kind == "given":  # It claims nothing.
            evidence = None
        verdict: Verdict = evidence.verdict if evidence else "unknown"
        checked = replace(
            self._step(step.line, verdict, numeric),
            message=failure_messages.headline(failure, verdict),
            details=failure_messages.advice(failure, step, verdict, self.result.scope),
            goal=failure_messages.open_goal(failure, step, verdict, self.result.scope),
            counterexample=evidence,
        )
        return Finding(checked, replace(basis, gap=True))

    def _supposes_the_impossible(self, step: Step) -> bool:
        """A paper's link may have hypotheses besides those of its proof."""
        has_own = self.result.root is not None and set(step.assumptions) != set(self.result.premises)
        return has_own and is_vacuous(step.assumptions, self.result, self._search())

    def _is_the_statement(self, step: Step) -> bool:
        result = self.result
        return step.claim in (result.claim, result.conclusion) and set(step.assumptions) == set(
            result.premises
        )

    def _key(self, line: Line) -> object:
        """In a paper, one line may hold several links."""
        return id(line) if self.result.root else line.position[:2]

    def _place(self, line: Line) -> int:
        return self.places.get(self._key(line), self.places[self._key(self.result.show)])

    def _step(self, line: Line, verdict: Verdict, numeric: Numeric | None) -> CheckedStep:
        place = self._place(line)
        above, written = self.lines[place - 1], self.lines[place]
        starts = written.kind == "link" and above.kind == "have" and above.nodes[0].kind != "compare"
        reasons = tuple(reason.text for reason in line.reasons)
        return CheckedStep(place, written.text, verdict, reasons, numeric, above.text if starts else "")


def _in_doubt(failure: Failure | None) -> Term | None:
    return failure.goal if failure and failure.kind == "undefined" else None


def _relation(line: Line) -> str:
    if line.kind == "link":
        return line.label
    return relation_of(line.nodes[0]) if line.nodes else "<="
