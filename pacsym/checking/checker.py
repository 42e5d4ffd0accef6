"""Checks results and all that they rest on: from the cache where it can, and otherwise on all cores."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from pacsym.errors import InputError, raise_all
from pacsym.language.statements import Result, in_order
from pacsym.language.visibility import HIDDEN, find
from pacsym.proofs.ledger import Basis, Stated, is_proved
from pacsym.results import Counterexample

from . import fingerprints
from .cache import Cache, checker_version
from .checked import Checked, CheckedStep, Numeric
from .dead_ends import DeadEnds
from .findings import Finding, Findings, lines_of
from .jobs import Lost, answers
from .options import Options, Progress
from .snapshot import digest
from .verdicts import compose
from .verification import Verification


@dataclass(frozen=True)
class Entry:
    findings: Findings
    context: str  # see `_context`


@dataclass(frozen=True)
class Grounds:
    """The ledger's word on derivations that stand in no file, and what they rest on."""

    proved: bool = False
    uses: tuple[str, ...] = ()
    axioms: tuple[str, ...] = ()
    failing: tuple[str, ...] = ()  # the cited results that are not proved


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
                self._cache.put(_truth_key(result), True)
        return verification

    def verdicts(self, results: Iterable[Result]) -> list[Checked]:
        """Those that are proved are remembered. Failures are not: a worker may have been killed."""
        results = list(dict.fromkeys(results))
        new = [result for result in results if result not in self._proved]
        found = dict(zip(new, self.check(new).requested, strict=True)) if new else {}
        self._proved |= {result: checked for result, checked in found.items() if checked.verdict == "proved"}
        return [found[result] if result in found else self._proved[result] for result in results]

    def grounds(self, derived: Mapping[Stated, Basis]) -> Grounds:
        """Check what these derivations cite. Each may cite those before it."""
        cited = [s.visible[name] for s, basis in derived.items() if not basis.gap for name in basis.cited]
        beneath = self.verdicts(r for r in cited if r.kind != "axiom" and r not in derived)
        proved: set[Stated] = {*self._proved}
        for stated, basis in derived.items():
            proved.update([stated] * is_proved(basis, stated, proved))
        axioms = {r.name for r in cited if r.kind == "axiom"}.union(*(r.axioms for r in beneath))
        return Grounds(
            proved.issuperset(derived),
            tuple(sorted({name for r in beneath for name in (r.name, *r.uses)})),
            tuple(sorted(axioms)),
            tuple(r.name for r in beneath if r.verdict != "proved" or r.kind == "erratum"),
        )

    def _find(self, results: Sequence[Result], progress: Progress) -> dict[Result, Findings]:
        """What a proof rests on is known only once it is checked, so the work grows as it goes."""
        found: dict[Result, Findings] = {}
        self.examined = []
        while results:
            results = self._round(results, found, progress)
        return found

    def _round(
        self, results: Sequence[Result], found: dict[Result, Findings], progress: Progress
    ) -> list[Result]:
        """Returns the results that proofs found in files that the workers were not sent."""
        reachable = in_order([*results, *(r for last in results for r in last.visible.values())])
        numbers = {result: number for number, result in enumerate(reachable)}
        wanted = set(found)
        waiting: deque[int] = deque()
        errors: list[InputError] = []
        later: list[Result] = []

        def want(pending: list[Result]) -> None:
            for result in pending:  # which grows
                if result not in wanted:
                    wanted.add(result)
                    if findings := self._recall(result):
                        found[result] = findings
                        pending += self._beneath(result, findings)
                    elif result in numbers:
                        waiting.append(numbers[result])
                    else:
                        later.append(result)

        def tick(number: int) -> None:
            progress(len(found), len(wanted), reachable[number].name)

        want(list(results))
        work = partial(_examine, reachable, self.options, self._cache)
        for number, answer in answers(work, waiting, self.options.jobs, tick):
            result = reachable[number]
            if isinstance(answer, InputError):
                errors.append(answer)
                continue
            found[result] = self._keep(result, answer)
            want(self._beneath(result, found[result]))
        raise_all(errors)
        return later

    def _beneath(self, result: Result, findings: Findings) -> list[Result]:
        cited = [] if self.options.quick else [result.visible[name] for name in findings.cited]
        return [earlier for earlier in cited if earlier.kind != "axiom"]

    def _key(self, result: Result) -> str:
        options = self.options
        manner = options.dps, options.quick, options.allows_search(result.in_library)
        return digest(checker_version(), manner, fingerprints.of_proof(result))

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


def _examine(results: Sequence[Result], options: Options, cache: Cache, number: int) -> Findings | InputError:
    from .examination import examine  # The searches are slow to import, and a cached run needs none.

    result = results[number]
    key = digest(checker_version(), "dead ends", result.key)
    dead_ends = DeadEnds(cache.get(key))
    try:
        findings = examine(result, options, dead_ends, bool(cache.get(_truth_key(result))))
    except InputError as error:
        return error
    if latest := dead_ends.latest():
        cache.put(key, latest)
    return findings


def _truth_key(result: Result) -> str:
    """Where to note that some proof of the statement succeeded. That rests on the axioms alone."""
    axioms = [earlier for earlier in result.visible.values() if earlier.kind == "axiom"]
    statements = [fingerprints.of_statement(stated) for stated in (result, *axioms)]
    return digest(checker_version(), "was proved", statements)


def _context(result: Result, findings: Findings) -> str:
    """What must be unchanged for findings to hold, whatever their key left out.

    That is each statement that the kernel was given. A failure depends besides on all that might
    have helped, and its message may name a line.
    """
    failed = findings.fault or any(finding.step.failed for finding in findings.steps)
    hiding = [name.removeprefix(HIDDEN) for name in findings.cited if name.startswith(HIDDEN)]
    names = [*(result.visible if failed else ()), *findings.cited, *hiding]
    used = [find(result.visible, name) for name in names]
    layout = [result.key, *(line.position.line for line in lines_of(result))] if failed else []
    return digest([earlier and fingerprints.of_statement(earlier) for earlier in used], layout)
