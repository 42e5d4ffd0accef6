"""The worker's side of a check: one job on one result."""

import math
import pickle
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pacsym.errors import InputError
from pacsym.kernel import solver
from pacsym.language.statements import Result
from pacsym.logic.budget import in_time

from .findings import Early, Findings, Pages
from .notes import Notes
from .options import Options
from .shelf import packed

if TYPE_CHECKING:
    from .examination import Examination

#: How long a step may keep others waiting, before it is put off until they are done.
SLOW_SECONDS = 0.8
STATEMENT = -1  # in place of the number of a step
MAX_OPEN = 8  # examinations that one worker keeps


class Job(NamedTuple):
    """`outline` lists a proof's steps, `step` settles one, `doubt` searches against one or the statement,
    and `whole` does all that the notes lack."""

    kind: Literal["outline", "step", "doubt", "whole"]
    result: int
    was_proved: bool
    step: int = 0
    is_hurried: bool = False
    pages: Pages = {}


class Reply(NamedTuple):
    value: list[int] | Early | Findings | InputError | None  # None from `doubt`, and for a step put off
    pages: Pages  # the new notes; from `whole`, all that are to be kept


@dataclass
class Examiner:
    results: Sequence[Result]
    options: Options
    pages: Mapping[int, Pages]
    _open: dict[int, "Examination"] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self.results, self.options, self.pages
        return (_unpacked, (packed(parts),)) if self.options.cache else (Examiner, parts)

    def __call__(self, job: Job) -> Reply:
        examination = self._examination(job)
        try:
            if job.kind == "whole":
                del self._open[job.result]
                return Reply(examination.findings(), examination.notes.latest())
            places = examination.outline()
            examination.notes.add(job.pages)
            if job.kind == "doubt":
                examination.doubt(None if job.step == STATEMENT else job.step)
            value = (
                _early(examination, job) if job.kind == "step" else places if job.kind == "outline" else None
            )
            return Reply(value, examination.notes.take_new())
        except InputError as error:
            return Reply(error, {})

    def _examination(self, job: Job) -> "Examination":
        from .examination import Examination  # The searches are slow to import, and a cached run needs none.

        result = self.results[job.result]
        if job.kind == "whole" or job.result not in self._open:
            notes = Notes(result, job.pages or self.pages.get(job.result), self.options.timeout)
            self._open = dict([*self._open.items()][-MAX_OPEN:])
            self._open[job.result] = Examination(result, self.options, notes, job.was_proved)
        return self._open[job.result]


def _early(examination: "Examination", job: Job) -> Early | None:
    """A step that was slow to fail is put off too: another process may have searched against it meanwhile."""

    def settle() -> Early | None:
        started, has_failed = time.monotonic(), examination.fails(job.step)
        return (
            None if has_failed and time.monotonic() > started + SLOW_SECONDS else examination.early(job.step)
        )

    return in_time(SLOW_SECONDS if job.is_hurried else math.inf, settle, lambda: None)


def _unpacked(parts: bytes) -> Examiner:
    return Examiner(*pickle.loads(parts))


def warm_up() -> None:
    solver.start()
    from . import examination  # noqa: F401
