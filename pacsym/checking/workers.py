"""Runs jobs on all cores, while more are still being found.

Workers are forked, so they start with every file already read. One that dies or overruns loses
its own job and no other, and none outlives its parent.
"""

import gc
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, Self

#: Only a backstop: searches stop long before, when they have done their budget of work.
MAX_JOB_SECONDS = 900.0


@dataclass(frozen=True)
class Lost:
    """Stands for the answer to a job whose worker did not give one."""

    reason: str


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _serve(function: Callable[[Any], Any], connection: Connection, parent: int) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
        os._exit(1)

    gc.freeze()  # To look for garbage in a large caller's heap would copy it, and stall a job for seconds.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            job = connection.recv()
            try:
                answer = function(job)
            except Exception as error:
                error.add_note(f"In a worker:\n{traceback.format_exc()}")
                answer = error
            connection.send(answer)


class _Child:
    def __init__(self, function: Callable[[Any], Any]) -> None:
        context = multiprocessing.get_context("fork")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(function, theirs, os.getpid()), daemon=True)
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])  # until the child ignores it
        try:
            self.process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        theirs.close()

    def begin(self, job: Any) -> None:
        self.job, self.deadline = job, time.monotonic() + MAX_JOB_SECONDS
        with suppress(OSError):  # If it is dead, `answer` says so.
            self.connection.send(job)

    def is_done(self) -> bool:
        return self.connection.poll() or not self.process.is_alive() or time.monotonic() > self.deadline

    def answer(self) -> Any:
        with suppress(EOFError, OSError):
            if self.connection.poll():
                return self.connection.recv()
        late = time.monotonic() > self.deadline
        return Lost(f"it was stopped after {MAX_JOB_SECONDS:.0f} s" if late else "its process was killed")

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.connection.close()


class Workers:
    """Applies `function` to each job. Jobs and answers must pickle; what it raises is raised here.

    With a `count` of 1, or where processes cannot fork, all runs in this process.
    """

    def __init__(self, function: Callable[[Any], Any], count: int | None = None) -> None:
        forks = hasattr(os, "fork") and not multiprocessing.current_process().daemon
        self._function, self._count = function, (count or cores()) if forks else 1
        self._waiting: deque[Any] = deque()
        self._idle: list[_Child] = []
        self._busy: list[_Child] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop()

    def submit(self, job: Any) -> None:
        self._waiting.append(job)

    def answers(self, tick: Callable[[Any], None] = lambda job: None) -> Iterator[tuple[Any, Any]]:
        """Each job with its answer, until none is left. `tick` is told now and then of a running job."""
        while self._count == 1 and self._waiting:
            job = self._waiting.popleft()
            tick(job)
            yield job, self._function(job)
        while self._waiting or self._busy:
            while self._waiting and len(self._busy) < self._count:
                self._busy.append(self._free_worker())
                self._busy[-1].begin(self._waiting.popleft())
            tick(self._busy[0].job)
            wait([worker.connection for worker in self._busy], timeout=0.25)
            for worker in [worker for worker in self._busy if worker.is_done()]:
                yield worker.job, self._collect(worker)

    def _free_worker(self) -> _Child:
        """One that died while idle costs no job."""
        while self._idle:
            if (worker := self._idle.pop()).process.is_alive():
                return worker
            worker.stop()
        return _Child(self._function)

    def _collect(self, worker: _Child) -> Any:
        answer = worker.answer()
        self._busy.remove(worker)
        if isinstance(answer, Lost):
            worker.stop()
        else:
            self._idle.append(worker)
        if isinstance(answer, Exception):
            raise answer
        return answer
