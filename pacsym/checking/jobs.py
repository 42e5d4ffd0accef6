"""Runs jobs on all cores, while more are still being found. A process that dies or overruns loses one."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

from .processes import Pool, Process, shared_pool

#: Only a backstop: searches stop long before, when they have done their budget of work.
MAX_JOB_SECONDS = 900.0


@dataclass(frozen=True)
class Lost:
    """Stands for the answer to a job whose process did not give one."""

    reason: str


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def checks() -> Pool:
    return shared_pool("checks")


def _answer(process: Process, function: bytes, job: Any) -> Any:
    try:
        return process.call(function, (job,), MAX_JOB_SECONDS)
    except TimeoutError:
        return Lost(f"it was stopped after {MAX_JOB_SECONDS:.0f} s")
    except ChildProcessError as error:
        return Lost(str(error))


def answers(
    function: Callable[[Any], Any], waiting: deque[Any], count: int | None, tick: Callable[[Any], None]
) -> Iterator[tuple[Any, Any]]:
    """Each job with its answer, until none is left `waiting`. `tick` is told now and then of a running job.

    The function, jobs and answers must pickle. What it raises is raised here. With a `count` of 1,
    all runs in this process."""
    count = count or cores()
    while count == 1 and waiting:
        tick(job := waiting.popleft())
        yield job, function(job)
    pickled = pickle.dumps(function) if waiting else b""
    running: dict[Future[Any], tuple[Any, Process]] = {}
    with ThreadPoolExecutor(count) as threads:
        try:
            while waiting or running:
                while waiting and len(running) < count:
                    job, process = waiting.popleft(), checks().take()
                    running[threads.submit(_answer, process, pickled, job)] = job, process
                tick(next(iter(running.values()))[0])
                for done in wait(running, 0.25, FIRST_COMPLETED).done:
                    job, process = running.pop(done)
                    checks().release(process)
                    yield job, done.result()
        finally:
            for _, process in running.values():
                process.child.kill()
