"""Runs jobs on all cores, while more are still being found. A process that dies or overruns loses one."""

import os
import pickle
import time
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, Protocol

from .processes import Pool, Process, shared_pool

#: A new process takes a second to start, so jobs first wait so long for one that is at work.
PATIENCE_SECONDS = 0.3
TICK_SECONDS, CANCEL_SECONDS = 0.1, 1.0

#: Only a backstop: searches stop long before, when they have done their budget of work.
MAX_JOB_SECONDS = 900.0


@dataclass(frozen=True)
class Lost:
    """Stands for the answer to a job whose process did not give one."""

    reason: str


class Queue(Protocol):
    def __len__(self) -> int: ...

    def popleft(self) -> Any: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def checks() -> Pool:
    return shared_pool("checks")


def _answer(process: Process, function: bytes, job: tuple[Any] | None) -> Any:
    try:
        return process.call(function, job, MAX_JOB_SECONDS)
    except TimeoutError:
        return Lost(f"it was stopped after {MAX_JOB_SECONDS:.0f} s")
    except ChildProcessError as error:
        return Lost(str(error))


class _Crew:
    """The processes of one call. Each gets the function before any job, so no job waits for a start."""

    def __init__(self, function: bytes, count: int) -> None:
        self.function, self.count, self.threads = function, count, ThreadPoolExecutor(count)
        self.ready: list[Process] = []
        self.busy: dict[Future[Any], tuple[Process, tuple[Any] | None]] = {}
        self._hire_from = 0.0

    @property
    def jobs(self) -> list[Any]:
        return [job[0] for _, job in self.busy.values() if job]

    def _give(self, process: Process, job: tuple[Any] | None) -> None:
        self.busy[self.threads.submit(_answer, process, self.function, job)] = process, job

    def hand_out(self, waiting: Queue) -> None:
        while waiting and self.ready:
            self._give(self.ready.pop(), (waiting.popleft(),))
            self._hire_from = self._hire_from or time.monotonic() + PATIENCE_SECONDS
        while len(self.busy) < min(self.count, len(self.jobs) + len(waiting)):
            if self.busy and not (checks().has_idle or 0 < self._hire_from < time.monotonic()):
                break
            self._give(checks().take(), None)

    def collect(self, waiting: Queue) -> Generator[tuple[Any, Any], None, None]:
        for done in wait(self.busy, TICK_SECONDS, FIRST_COMPLETED).done:
            process, job = self.busy.pop(done)
            is_fit = not done.exception() and not isinstance(done.result(), Lost)
            (self.ready.append if is_fit else checks().release)(process)
            if job or (not is_fit and waiting):  # One that dies as it starts costs a job, or none would end.
                yield job[0] if job else waiting.popleft(), done.result()

    def dismiss(self) -> None:
        """Those at work are interrupted, and kept if they stop. A job on its way misses the first word."""
        late, deadline = set(self.busy), time.monotonic() + CANCEL_SECONDS
        while late:
            for process, job in map(self.busy.__getitem__, late):
                is_worth_keeping = (job or process.jobs > 1) and time.monotonic() < deadline
                process.cancel() if is_worth_keeping else process.child.kill()
            late = wait(late, TICK_SECONDS).not_done
        self.threads.shutdown()
        for process in (*(process for process, _ in self.busy.values()), *self.ready):
            checks().release(process)


def answers(
    function: Callable[[Any], Any], waiting: Queue, count: int | None, tick: Callable[[Any], None]
) -> Generator[tuple[Any, Any], None, None]:
    """Each job with its answer, until none is left `waiting`. `tick` is told now and then of a running job.

    The function, jobs and answers must pickle. What it raises is raised here. With a `count` of 1,
    all runs in this process. To close this, or to raise in `tick`, cancels the jobs in hand."""
    count = count or cores()
    while count == 1 and waiting:
        tick(job := waiting.popleft())
        yield job, function(job)
    crew = _Crew(pickle.dumps(function) if waiting else b"", count)
    try:
        while waiting or crew.jobs:
            crew.hand_out(waiting)
            for job in crew.jobs[:1]:
                tick(job)
            yield from crew.collect(waiting)
    finally:
        crew.dismiss()
