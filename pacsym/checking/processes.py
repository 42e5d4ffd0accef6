"""Runs a function in a new interpreter, for a limited time.

Nothing is forked, so this is the same on every system, in any thread and in a daemonic process.
Contract: starting a process, importing a job's modules and the preparations are not on a job's clock.
A job that overruns is interrupted, which keeps its process, and killed if it does not stop.
No process outlives its parent.
"""

import _thread
import atexit
import gc
import math
import os
import pickle
import pkgutil
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar, cast

from pacsym.kernel.memory import forget

#: How long an interrupted job has to stop.
_GRACE = 0.3
#: A process frees its terms whenever it has worked for so many seconds, or for so many functions.
_MEMORY_SECONDS, _MEMORY_FUNCTIONS = 60.0, 30
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as module; module.serve()"
T = TypeVar("T")


def _send(stream: IO[bytes], message: object) -> None:
    """Objects travel pickled twice, so that one that cannot be rebuilt leaves the stream in order."""
    pickle.dump(message, stream)
    stream.flush()


class _Overrun(BaseException):
    """No `except Exception` in a job stops it."""


class _Clock:
    """Interrupts the main thread at the deadline, and ends this process if it is orphaned."""

    def __init__(self) -> None:
        self.deadline, self.jobs, self.cancelled = math.inf, 0, 0  # Jobs are numbered from 1.
        signal.signal(signal.SIGINT, self._interrupt)  # The parent answers Ctrl-C for all.
        threading.Thread(target=self._watch, args=(os.getppid(),), daemon=True).start()

    def _is_due(self) -> bool:
        return time.monotonic() > self.deadline or (self.deadline < math.inf and self.cancelled == self.jobs)

    def _interrupt(self, *details: object) -> None:
        if self._is_due():
            self.deadline = math.inf
            raise _Overrun

    def _watch(self, parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.05)
            if self._is_due():
                _thread.interrupt_main()
        os._exit(1)

    def call(self, function: Callable[..., T], arguments: tuple[object, ...], seconds: float) -> T:
        try:
            try:
                self.deadline = time.monotonic() + seconds
                return function(*arguments)
            finally:
                self.deadline = math.inf
        except _Overrun:
            raise TimeoutError from None


def _listen(messages: queue.SimpleQueue[Any], clock: _Clock) -> None:
    try:
        while True:
            if isinstance(message := pickle.load(sys.stdin.buffer), int):
                clock.cancelled = message
            else:
                messages.put(message)
    finally:
        os._exit(1)  # The parent has ended.


def serve() -> None:
    """The child's side. A job has two replies: that its clock has started, and its answer."""
    replies, clock, messages = os.fdopen(os.dup(1), "wb"), _Clock(), queue.SimpleQueue[Any]()
    os.dup2(2, 1)  # What a job prints is no reply.
    threading.Thread(target=_listen, args=(messages, clock), daemon=True).start()
    gc.set_threshold(100_000, 10**9)  # What outlives one collection is garbage only after `forget`.
    pickled, function, worked, served = b"", None, time.process_time(), 0
    while True:
        if isinstance(message := messages.get(), str):
            with suppress(Exception):  # The job that needs it will meet the same error, and report it.
                pkgutil.resolve_name(message)()
            continue
        clock.jobs, new, arguments, seconds = message
        try:
            try:
                if new:
                    pickled, function, served = new, None, served + 1
                function, arguments = function or pickle.loads(pickled), pickle.loads(arguments)
            finally:
                _send(replies, b"")
            answer = pickle.dumps(
                (None if arguments is None else clock.call(function, arguments, seconds), None)
            )
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            answer = pickle.dumps((None, error))
        _send(replies, answer)
        if time.process_time() > worked + _MEMORY_SECONDS or served > _MEMORY_FUNCTIONS:
            forget()
            gc.collect()
            worked, served = time.process_time(), 0


class Process:
    def __init__(self) -> None:
        # "" stands for the working directory, which may have changed since pacsym was found in it.
        path = [entry or str(Path(__file__).parents[2]) for entry in sys.path]
        self.child = subprocess.Popen(
            [sys.executable, "-c", _START, *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
        )
        self.prepared, self.function, self.jobs = 0, b"", 0
        self._sending = threading.Lock()

    def prepare(self, preparations: list[str]) -> None:
        for name in preparations[self.prepared :]:
            self._send(name)
        self.prepared = len(preparations)

    def _send(self, message: object) -> None:
        with self._sending, suppress(OSError, ValueError):  # If it is dead, there will be no reply.
            _send(cast(IO[bytes], self.child.stdin), message)

    def _reply(self) -> bytes:
        try:
            return pickle.load(cast(IO[bytes], self.child.stdout))
        except (EOFError, pickle.UnpicklingError):
            raise ChildProcessError("its process was killed") from None

    def cancel(self) -> None:
        """From another thread, have the job in hand end as if its time were up."""
        self._send(self.jobs)

    def call(self, function: bytes, arguments: tuple[object, ...] | None, seconds: float) -> Any:
        """As `Pool.run`. The pickled function travels only if it is not the last one, so it may be large.

        With `None` for arguments, it is only unpickled."""
        self.jobs += 1
        job = self.jobs, b"" if function is self.function else function, pickle.dumps(arguments), seconds
        try:
            self.function = function
            self._send(job)
            self._reply()
            reply = self._reply_within(seconds)
        except BaseException:
            self.stop()
            raise
        answer, error = pickle.loads(reply)
        if error:
            raise error
        return answer

    def _reply_within(self, seconds: float) -> bytes:
        started, killer = time.monotonic(), threading.Timer(seconds + _GRACE, self.child.kill)
        killer.daemon = True
        killer.start()
        try:
            return self._reply()
        except ChildProcessError:
            if time.monotonic() - started > seconds:
                raise TimeoutError from None
            raise
        finally:
            killer.cancel()
            killer.join()

    def stop(self) -> None:
        with suppress(OSError), self.child:
            self.child.kill()


class Pool:
    """Processes that are kept from one job to the next: as many as there are threads waiting for one."""

    def __init__(self) -> None:
        self._idle: list[Process] = []
        self._preparations: list[str] = []
        self._lock = threading.Lock()  # of those two

    def prepare(self, *names: str, count: int = 1) -> None:
        """Have each process call each "module:function" once, before its next job. `count` start now."""
        with self._lock:
            self._preparations += [name for name in names if name not in self._preparations]
        for process in reversed([self.take() for _ in range(count)]):  # The oldest is the next to be taken.
            self.release(process)

    def wait(self) -> None:
        """Until a process is prepared."""
        with suppress(ChildProcessError):
            self.run(int, seconds=60)

    def run(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """`function(*arguments)`, all of which must pickle. Raises what that raises, `TimeoutError` if
        it takes more than `seconds`, and `ChildProcessError` if its process dies."""
        process = self.take()
        try:
            return process.call(pickle.dumps(function), arguments, seconds)
        finally:
            self.release(process)

    def take(self) -> Process:
        """One that died while idle costs no job."""
        with self._lock:
            while self._idle and self._idle[-1].child.poll() is not None:
                self._idle.pop().stop()
            process = self._idle.pop() if self._idle else Process()
            process.prepare(self._preparations)
            return process

    @property
    def has_idle(self) -> bool:
        return bool(self._idle)

    def release(self, process: Process) -> None:
        self._idle.append(process)

    def stop(self) -> None:
        """End the processes that are idle."""
        with self._lock:
            while self._idle:
                self._idle.pop().stop()


_pools: dict[tuple[str, int], Pool] = {}


def shared_pool(purpose: str) -> Pool:
    """This process's pool for one kind of work. If the caller forks, its child has pools of its own."""
    return _pools.setdefault((purpose, os.getpid()), Pool())


@atexit.register
def stop_all() -> None:
    for purpose, _ in list(_pools):
        shared_pool(purpose).stop()
