"""Checks results and all that they rest on: from the cache where it can, and otherwise on all cores."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass

from pacsym.errors import InputError, raise_all
from pacsym.language.presentation import listing
from pacsym.language.statements import Result, in_order
from pacsym.proofs.ledger import Basis, Stated, is_proved

from .agenda import Agenda, News
from .checked import Checked
from .commentary import Commentary
from .findings import Findings, unchecked
from .listening import Listener
from .options import Options, Progress
from .recollection import Recollection
from .verdicts import Theory
from .verification import Verification


@dataclass(frozen=True)
class Grounds:
    """The ledger's word on derivations that stand in no file, and what they rest on."""

    proved: bool = False
    uses: tuple[str, ...] = ()
    axioms: tuple[str, ...] = ()
    failing: tuple[str, ...] = ()  # the cited results that are not proved
    recorded: int = 0  # for how many of `uses` the library's record vouches


class Checker:
    """Remembers what it has found, so one can serve many calls, and files that are edited meanwhile."""

    def __init__(self, options: Options | None = None) -> None:
        self.options = options or Options()
        self.memory = Recollection(self.options)
        self.examined: list[Result] = []  # what the last call could not take from memory or the cache
        self.is_final = True  # whether another try would repeat what the last call found
        self._proved: dict[Result, Checked] = {}

    def check(
        self, results: Iterable[Result], progress: Progress | None = None, listener: Listener | None = None
    ) -> Verification:
        """To raise in `progress` cancels it. The steps that were finished are then remembered."""
        return self._run(list(dict.fromkeys(results)), True, progress, listener).verification()

    def verdicts(self, results: Iterable[Result]) -> list[Checked]:
        """Of results that are cited, so the library's record may vouch for them.

        Those that are proved are remembered. Failures are not: a worker may have been killed."""
        results = list(dict.fromkeys(results))
        found = self._run([result for result in results if result not in self._proved], False).checked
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
        uses = {name for r in beneath for name in (r.name, *r.uses)}
        return Grounds(
            proved.issuperset(derived),
            tuple(sorted(uses)),
            tuple(sorted(axioms)),
            tuple(r.name for r in beneath if r.verdict != "proved" or r.kind == "erratum"),
            sum(r.recorded and r.name in uses for r in self._proved.values()),
        )

    def _run(
        self,
        results: Sequence[Result],
        are_targets: bool,
        progress: Progress | None = None,
        listener: Listener | None = None,
    ) -> Theory:
        run = _Check(self.memory, Theory(results if are_targets else (), self.options.quick), listener)
        self.examined = run.examined
        if listener:
            listener.expect({result.key: result.name for result in results})
        self.memory.look_at_library()
        try:
            while results:  # What a proof rests on is known only once it is checked.
                results = run.round(results, progress or (lambda done, total, name: None))
        finally:
            self.memory.save_notes()
        self.is_final = all(findings.is_final for findings in run.theory.found.values())
        self.memory.note_truth(result for result in run.examined if result in run.theory.proved)
        raise_all([*run.errors.values()])
        return run.theory


class _Check:
    def __init__(self, memory: Recollection, theory: Theory, listener: Listener | None) -> None:
        self.memory, self.theory, self.listener = memory, theory, listener
        self.examined: list[Result] = []
        self.errors: dict[str, InputError] = {}  # by the keys of their results
        self._commentaries: dict[str, Commentary] = {}
        self._later: list[Result] = []

    def round(self, results: Sequence[Result], progress: Progress) -> list[Result]:
        """Returns the results that proofs found in files that the workers were not sent."""
        theory, self._later = self.theory, []
        reachable = in_order([*results, *(r for last in results for r in last.visible.values())])
        agenda = Agenda(reachable, self.memory.options, self.listener is not None)
        theory.wanted.difference_update(results)
        self._want(list(results), agenda)
        self._tell()
        with closing(
            agenda.news(lambda r: progress(len(theory.found), len(theory.wanted), r.name))
        ) as all_news:
            for result, news in all_news:
                self._want(self._beneath(result, self._hear(result, news)), agenda)
                self._tell()
        return self._later

    def _want(self, pending: list[Result], agenda: Agenda) -> None:
        for result in pending:  # which grows
            if result not in self.theory.wanted:
                self.theory.wanted.add(result)
                if findings := self.memory.recall(result, result in self.theory.requested):
                    self.theory.found[result] = findings
                    pending += self._beneath(result, findings.cited)
                elif not agenda.add(result, self.memory.notes(result), self.memory.was_proved(result)):
                    self._later.append(result)

    def _beneath(self, result: Result, names: Iterable[str]) -> list[Result]:
        cited = [] if self.theory.quick else [result.visible[name] for name in names]
        return [earlier for earlier in cited if earlier.kind != "axiom"]

    def _hear(self, result: Result, news: News) -> Iterable[str]:
        """Returns what the result is now known to cite."""
        if isinstance(news, InputError):
            self.errors[result.key] = news
            if self.listener:
                self.listener.refuse(result.key, news)
            self.theory.found[result] = unchecked("Its proof cannot be read.")
        elif isinstance(news, Findings):
            self.examined.append(result)
            self.theory.found[result] = self.memory.keep(result, news)
            return news.cited
        elif isinstance(news, list) and self.listener and result in self.theory.requested and not result.root:
            self._commentaries[result.key] = commentary = Commentary(result, news, self.theory)
            self.listener.begin(result.key, listing(result), commentary.lines)
        elif isinstance(news, tuple) and result.key in self._commentaries:
            self._commentaries[result.key].hear(*news)
            return [name for link in (news[1].link, *news[1].fills.values()) for name in link.basis.cited]
        return ()

    def _tell(self) -> None:
        ended = [checked for checked in self.theory.advance() if checked.requested]
        if self.listener:
            for checked in ended:
                self._commentaries.pop(checked.key, None)
                if checked.key not in self.errors:
                    self.listener.end(checked)
            for key, commentary in self._commentaries.items():
                for line, step in commentary.advance():
                    self.listener.step(key, line, step)
