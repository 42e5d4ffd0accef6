"""Checks results and all that they rest on: from the cache where it can, and otherwise on all cores."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pacsym.language.statements import Result
from pacsym.proofs.ledger import Basis, is_proved
from pacsym.results import Counterexample

from . import fingerprints
from .cache import Cache, checker_version
from .checked import Checked, CheckedStep, Numeric
from .dead_ends import DeadEnds
from .findings import Finding, Findings, lines_of
from .options import Options, Progress
from .snapshot import digest
from .verdicts import compose
from .verification import Verification
from .workers import Lost, Workers


@dataclass(frozen=True)
class Entry:
    findings: Findings
    context: str  # see `_context`


class Checker:
    """Remembers what it has found, so one can serve many calls, and files that are edited meanwhile."""

    def __init__(self, options: Options | None = None) -> None:
        self.options = options or Options()
        self.examined: list[Result] = []  # what the last call could not take from memory or the cache
        self.is_final = True  # whether another try would repeat what the last call found
        self._memory: dict[str, Entry] = {}
        self._proved: dict[Result, Checked] = {}
        types = (Entry, Findings, Finding, Basis, CheckedStep, Numeric, Counterexample)
        self._cache = Cache(types, self.options.cache)

    def check(self, results: Iterable[Result], progress: Progress | None = None) -> Verification:
        results = list(dict.fromkeys(results))
        found = self._find(results, progress or (lambda done, total, name: None))
        self.is_final = all(findings.is_final for findings in found.values())
        verification = compose(results, found, self.options.quick)
        proved = {checked.key for checked in verification.results if checked.verdict == "proved"}
        for result in self.examined:
            if result.key in proved:
                self._cache.put(self._truth_key(result), True)
        return verification

    def verdicts(self, results: Sequence[Result], proved: dict[Result, Checked]) -> list[Checked]:
        """The caller keeps `proved` between calls. Failures stay out: a worker may have been killed."""
        new = [result for result in dict.fromkeys(results) if result not in proved]
        found = dict(zip(new, self.check(new).requested, strict=True)) if new else {}
        proved.update((result, checked) for result, checked in found.items() if checked.verdict == "proved")
        return [found[result] if result in found else proved[result] for result in results]

    def bears_out(self, basis: Basis, result: Result) -> bool:
        """Whether what was derived from this basis, in the place of `result`, is proved."""
        cited = [result.visible[name] for name in (() if basis.gap else basis.cited)]
        self.verdicts([earlier for earlier in cited if earlier.kind != "axiom"], self._proved)
        return is_proved(basis, result, self._proved)

    def _find(self, results: Sequence[Result], progress: Progress) -> dict[Result, Findings]:
        """What a proof rests on is known only once it is checked, so the work grows as it goes."""
        reachable = list(dict.fromkeys([*results, *(r for last in results for r in last.visible.values())]))
        numbers = {result: number for number, result in enumerate(reachable)}
        found: dict[Result, Findings] = {}
        wanted: set[Result] = set()
        self.examined = []

        def want(pending: list[Result]) -> None:
            for result in pending:  # which grows
                if result not in wanted:
                    wanted.add(result)
                    if findings := self._recall(result):
                        found[result] = findings
                        pending += self._beneath(result, findings)
                    else:
                        from .examination import examine  # noqa: F401  Once here, not in every worker.

                        workers.submit(numbers[result])

        with Workers(lambda number: self._examine(reachable[number]), self.options.jobs) as workers:
            want(list(results))
            for number, answer in workers.answers(
                lambda n: progress(len(found), len(wanted), reachable[n].name)
            ):
                result = reachable[number]
                found[result] = self._keep(result, answer)
                want(self._beneath(result, found[result]))
        return found

    def _examine(self, result: Result) -> Findings:
        from .examination import examine

        key = digest(checker_version(), "dead ends", result.key)
        dead_ends = DeadEnds(self._cache.get(key))
        findings = examine(result, self.options, dead_ends, bool(self._cache.get(self._truth_key(result))))
        if latest := dead_ends.latest():
            self._cache.put(key, latest)
        return findings

    def _beneath(self, result: Result, findings: Findings) -> list[Result]:
        cited = [] if self.options.quick else [result.visible[name] for name in findings.cited]
        return [earlier for earlier in cited if earlier.kind != "axiom"]

    def _key(self, result: Result) -> str:
        options = self.options
        manner = options.dps, options.quick
        return digest(checker_version(), manner, fingerprints.of_proof(result))

    def _truth_key(self, result: Result) -> str:
        """Where to note that some proof of the statement succeeded. That rests on the axioms alone."""
        axioms = [earlier for earlier in result.visible.values() if earlier.kind == "axiom"]
        statements = [fingerprints.of_statement(stated) for stated in (result, *axioms)]
        return digest(checker_version(), "was proved", statements)

    def _recall(self, result: Result) -> Findings | None:
        key = self._key(result)
        entry = self._memory.get(key) or self._cache.get(key)
        return entry.findings if entry and entry.context == _context(result, entry.findings) else None

    def _keep(self, result: Result, findings: Findings | Lost) -> Findings:
        self.examined.append(result)
        if isinstance(findings, Lost):
            return Findings(fault="unknown", message=f"It was not checked: {findings.reason}.")
        key = self._key(result)
        self._memory[key] = Entry(findings, _context(result, findings))
        if findings.is_final:
            self._cache.put(key, self._memory[key])
        return findings


def _context(result: Result, findings: Findings) -> str:
    """What must be unchanged for findings to hold, whatever their key left out.

    That is each statement that the kernel was given. A failure depends besides on all that might
    have helped, and its message may name a line.
    """
    failed = findings.fault or any(finding.step.failed for finding in findings.steps)
    used = [result.visible.get(name) for name in (result.visible if failed else findings.cited)]
    layout = [result.key, *(line.position.line for line in lines_of(result))] if failed else []
    return digest([earlier and fingerprints.of_statement(earlier) for earlier in used], layout)
