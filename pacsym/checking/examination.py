"""Examines one result: first the kernel, then the numeric check, then a search against whatever failed."""

from dataclasses import replace

from pacsym.errors import InputError, crash_report
from pacsym.kernel import solver
from pacsym.language.statements import Result
from pacsym.proofs import attempt, beyond_doubt, is_vacuous, ledger, search_for
from pacsym.proofs.steps import Attempt, Step
from pacsym.results import Counterexample, Verdict
from pacsym.syntax.trees import Line

from . import failure_messages
from .checked import CheckedStep, Numeric
from .counterexamples import Question, against_statement, from_model_lines, relation_of
from .dead_ends import DeadEnds
from .findings import Finding, Findings, lines_of
from .options import Options
from .triviality import why_trivial


def examine(result: Result, options: Options, dead_ends: DeadEnds, was_proved: bool = False) -> Findings:
    """A search that crashes has found nothing, which is `unknown`.

    If the statement `was_proved` by an earlier proof, no counterexample to it is sought: there is none."""
    try:
        with result.scope.names.consulted():
            return _Examination(result, options, dead_ends, was_proved).findings()
    except (ledger.Unsound, InputError):
        raise
    except Exception as error:
        return _crashed(error)


def warm_up() -> None:
    solver.check("", solver.DEFAULT_EFFORT)


def _crashed(error: Exception) -> Findings:
    return Findings(fault="unknown", message=crash_report(error))


class _Examination:
    def __init__(self, result: Result, options: Options, dead_ends: DeadEnds, was_proved: bool) -> None:
        self.result, self.options, self.dead_ends, self.was_proved = result, options, dead_ends, was_proved
        self.statement = replace(Question.of(result), dead_ends=dead_ends)
        self.lines = lines_of(result)
        self.places = {line.position[:2]: place for place, line in reversed(list(enumerate(self.lines)))}
        self.samples: dict[object, tuple[Numeric | None, Counterexample | None]] = {}
        self.searched: dict[int, Counterexample | None] = {}

    def findings(self) -> Findings:
        result = self.result
        if result.kind in ("axiom", "assume"):
            return self._unproved()
        try:
            search = search_for(result, self.options.allows_search(result.in_library))
            search.arithmetic.decide = self.dead_ends.decide
            tried = attempt(result, search)
        except InputError:
            raise
        except Exception as error:
            crash, evidence = _crashed(error), self._against_statement(None)
            return self._findings(ledger.Basis(), (), evidence) if evidence else crash
        basis = ledger.admit(tried.theorem, result)
        if tried.contradictory:
            self.searched = dict.fromkeys(map(id, tried.steps))  # There is no case to find.
            return self._findings(basis, self._steps(tried, None), None, "vacuous")
        doubted = basis.gap or result.kind == "erratum"
        evidence = self._against_statement(tried) if doubted else self._sample(self.statement)[1]
        findings = self._findings(basis, self._steps(tried, evidence), evidence)
        return findings if basis.gap else replace(findings, remark=why_trivial(result))

    def _unproved(self) -> Findings:
        """An axiom or an assumed result has no proof, but it can still be tested."""
        axiom = self.result.kind == "axiom"
        if not axiom and is_vacuous(beyond_doubt(self.result), self.result, search_for(self.result)):
            return self._findings(ledger.Basis(), (), None, "vacuous")
        numeric, evidence = self._sample(self.statement)
        if axiom and evidence and evidence.verdict == "undefined":  # Axioms speak of total functions.
            evidence = None
        evidence = evidence if axiom else self._against_statement(None)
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

    def _against_statement(self, tried: Attempt | None) -> Counterexample | None:
        for step in tried.steps if tried else ():
            if self._is_about_statement(step) and (found := self._against(step)):
                return found
        failures = [step.failure for step in (tried.steps if tried else ()) if step.failure]
        condition = next((failure.goal for failure in failures if failure.kind == "undefined"), None)
        if self.was_proved:  # A mistake in the author's own cases is still to be reported.
            found = from_model_lines(self.result, self.statement)
        else:
            found = against_statement(self.result, self.statement, condition)
        return found or self._sample(self.statement)[1]

    def _sample(self, question: Question) -> tuple[Numeric | None, Counterexample | None]:
        key = frozenset(question.assumptions), question.claim
        if key not in self.samples:
            self.samples[key] = (None, None) if self.options.quick else question.sample(self.options.dps)
        return self.samples[key]

    def _steps(self, tried: Attempt, of_statement: Counterexample | None) -> tuple[Finding, ...]:
        return tuple(self._finding(step, of_statement) for step in tried.steps)

    def _finding(self, step: Step, of_statement: Counterexample | None) -> Finding:
        basis = ledger.basis_of(step.theorem, self.result)
        try:
            return self._explained(step, basis, of_statement)
        except InputError:
            raise
        except Exception as error:  # What the kernel made of the step stands.
            details = (crash_report(error),)
            if step.failure is None:
                return Finding(self._step(step.line, "conditional", None), basis)
            unknown = replace(
                self._step(step.line, "unknown", None),
                message=failure_messages.headline(step.failure, "unknown"),
                details=details,
            )
            return Finding(unknown, replace(basis, gap=True))

    def _question(self, step: Step) -> Question:
        return replace(
            self.statement, assumptions=step.assumptions, claim=step.claim, relation=_relation(step.line)
        )

    def _against(self, step: Step) -> Counterexample | None:
        if id(step) not in self.searched:
            doubted = step.failure.goal if step.failure and step.failure.kind == "undefined" else None
            self.searched[id(step)] = self._question(step).search(doubted)
        return self.searched[id(step)]

    def _is_about_statement(self, step: Step) -> bool:
        """Whether it failed to show one of the statement's provisos."""
        return step.failure is not None and step.claim in self.result.probes

    def _explained(self, step: Step, basis: ledger.Basis, of_statement: Counterexample | None) -> Finding:
        failure = step.failure
        numeric, evidence = self._sample(self._question(step))
        if failure is None:
            objection = evidence.text if evidence else ""
            found = tuple(name for name in basis.cited if self.result.visible[name].key in step.found)
            return Finding(
                replace(self._step(step.line, "conditional", numeric), found=found), basis, objection
            )
        if self._is_the_statement(step):
            evidence = of_statement or evidence
        else:
            evidence = self._against(step) or evidence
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

    def _is_the_statement(self, step: Step) -> bool:
        result = self.result
        return step.claim in (result.claim, result.conclusion) and set(step.assumptions) == set(
            result.premises
        )

    def _step(self, line: Line, verdict: Verdict, numeric: Numeric | None) -> CheckedStep:
        place = self.places.get(line.position[:2], self.places[self.result.show.position[:2]])
        above, written = self.lines[place - 1], self.lines[place]
        starts = written.kind == "link" and above.kind == "have" and above.nodes[0].kind != "compare"
        reasons = tuple(reason.text for reason in line.reasons)
        return CheckedStep(place, written.text, verdict, reasons, numeric, above.text if starts else "")


def _relation(line: Line) -> str:
    if line.kind == "link":
        return line.label
    return relation_of(line.nodes[0]) if line.nodes else "<="
