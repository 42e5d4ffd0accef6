"""Which job comes next. An author's proof is shared out step by step, and one of the library's whole.

A process that would be idle searches against a step that is taking long, and then against its statement.
"""

import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from pacsym.errors import InputError
from pacsym.language.statements import Result
from pacsym.proofs import has_outline

from .examiner import STATEMENT, Examiner, Job, Reply
from .findings import Early, Findings, Note, unchecked
from .jobs import Lost, answers, cores
from .options import Options

#: After so long, a step is likelier to fail than to be proved.
DOUBT_SECONDS = 0.4
#: What is heard of a result: the lines of its steps; one step and its number; or the end.
News = list[int] | tuple[int, Early] | Findings | InputError


@dataclass
class _Unfinished:
    pages: dict[str, Note]
    steps: set[int] = field(default_factory=set)  # that are not settled
    doubts: dict[int, bool] = field(default_factory=dict)  # the steps searched against, and if that has ended
    parked: set[int] = field(default_factory=set)  # the steps that wait for such a search
    has_gap: bool = False
    is_closing: bool = False


class Agenda:
    """With `is_watched`, quick steps go before slow ones, so that someone hears of them sooner."""

    def __init__(self, results: Sequence[Result], options: Options, is_watched: bool) -> None:
        self._results, self._options, self._is_watched = results, options, is_watched
        self._numbers = {result: number for number, result in enumerate(results)}
        self._fresh: deque[Job] = deque()
        self._slow: deque[Job] = deque()
        self._open: dict[int, _Unfinished] = {}
        self._unhurried: dict[tuple[int, int], tuple[Job, float]] = {}  # the steps in hand, and since when

    def add(self, result: Result, pages: dict[str, Note], was_proved: bool) -> bool:
        """Unless the workers do not know of it. The `pages` of its notes are kept up to date."""
        if (number := self._numbers.get(result)) is None:
            return False
        by_steps = not result.in_library and result.kind not in ("axiom", "assume") and has_outline(result)
        self._open[number] = _Unfinished(pages)
        self._fresh.append(Job("outline" if by_steps else "whole", number, was_proved))
        return True

    def __len__(self) -> int:
        return len(self._fresh) + len(self._slow) or int(self._spare() is not None)

    def popleft(self) -> Job:
        """While others wait, one process is kept for steps that end soon."""
        is_fresh = bool(self._fresh)
        job = (None if self._fresh or self._slow else self._spare()) or (self._fresh or self._slow).popleft()
        if job.kind == "doubt":
            self._open[job.result].doubts[job.step] = False
        if job.kind == "step":
            is_full = len(self._unhurried) >= (self._options.jobs or cores()) - 1
            job = job._replace(is_hurried=self._is_watched and is_fresh and bool(self._fresh) and is_full)
            self._unhurried |= {} if job.is_hurried else {(job.result, job.step): (job, time.monotonic())}
        return (
            job if job.kind == "step" and is_fresh else job._replace(pages={**self._open[job.result].pages})
        )

    def _spare(self) -> Job | None:
        slow = [job for job, start in self._unhurried.values() if time.monotonic() > start + DOUBT_SECONDS]
        doubts = [*slow, *(job._replace(step=STATEMENT) for job in slow if not job.was_proved)]
        new = (
            job
            for job in doubts
            if job.result in self._open and job.step not in self._open[job.result].doubts
        )
        return next((job._replace(kind="doubt") for job in new), None)

    def news(self, tick: Callable[[Result], None]) -> Generator[tuple[Result, News], None, None]:
        examiner = Examiner(self._results, self._options, {n: one.pages for n, one in self._open.items()})
        replies = answers(examiner, self, self._options.jobs, lambda job: tick(self._results[job.result]))
        with closing(replies):
            for job, reply in replies:
                if job.kind == "step":
                    self._unhurried.pop((job.result, job.step), None)
                if (
                    job.result in self._open
                    and (news := self._heard(job._replace(pages={}), reply)) is not None
                ):
                    yield self._results[job.result], news
                if not self._open:
                    return

    def _heard(self, job: Job, reply: Reply | Lost) -> News | None:
        one = self._open[job.result]
        if isinstance(reply, Lost):
            return self._ended(job, unchecked(f"It was not checked: {reply.reason}."))
        if isinstance(reply.value, Findings):
            one.pages.clear()
        one.pages.update(reply.pages)
        if isinstance(reply.value, Findings | InputError):
            return self._ended(job, reply.value)
        self._follow(job, reply.value, one)
        if one.has_gap and STATEMENT not in one.doubts:
            one.doubts[STATEMENT] = False
            self._slow.append(job._replace(kind="doubt", step=STATEMENT))
        if not one.steps and not one.is_closing and (not one.has_gap or one.doubts[STATEMENT]):
            one.is_closing = True
            self._fresh.appendleft(job._replace(kind="whole"))
        return (job.step, reply.value) if isinstance(reply.value, Early) else reply.value

    def _follow(self, job: Job, value: list[int] | Early | None, one: _Unfinished) -> None:
        if isinstance(value, list):
            one.steps = set(range(len(value)))
            self._fresh.extendleft(job._replace(kind="step", step=k) for k in reversed(range(len(value))))
        elif isinstance(value, Early):
            one.steps.remove(job.step)
            one.has_gap |= value.link.basis.gap and not job.was_proved
        elif job.kind == "doubt":
            one.doubts[job.step] = True
            self._slow.extend([job._replace(kind="step")] * (job.step in one.parked))
        elif one.doubts.get(job.step, True):
            self._slow.append(job)
        else:
            one.parked.add(job.step)

    def _ended(self, job: Job, end: Findings | InputError) -> Findings | InputError:
        if not self._open.pop(job.result).is_closing and job.kind != "whole":
            self._fresh = deque(other for other in self._fresh if other.result != job.result)
            self._slow = deque(other for other in self._slow if other.result != job.result)
        return end
