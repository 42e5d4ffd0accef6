"""Runs a function in a new interpreter, for a limited time.

Nothing is forked, so this is the same on every system, in any thread and in a daemonic process.
Contract: starting a process, importing a job's modules and the preparations are not on a job's clock.
A job that overruns is interrupted, which keeps its process, and killed if it does not stop.
No process outlives its parent.
"""

import _thread
import gc
import math
import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar, cast

#: How long an interrupted job has to stop.
_GRACE = 0.3
#: Terms are never freed, so a process is replaced once it has worked for so many seconds.
_WORKING_LIFE = 60.0
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as module; module.serve()"
T = TypeVar("T")


def _send(stream: IO[bytes], message: bytes | str) -> None:
    """Objects travel pickled twice, so that one that cannot be rebuilt leaves the stream in order."""
    pickle.dump(message, stream)
    stream.flush()


class _Overrun(BaseException):
    """No `except Exception` in a job stops it."""


class _Clock:
    """Interrupts the main thread at the deadline, and ends this process when its parent has ended."""

    def __init__(self) -> None:
        self.deadline = math.inf
        signal.signal(signal.SIGINT, self._interrupt)  # The parent answers Ctrl-C for all.
        threading.Thread(target=self._watch, args=(os.getppid(),), daemon=True).start()

    def _interrupt(self, *details: object) -> None:
        if time.monotonic() > self.deadline:
            self.deadline = math.inf
            raise _Overrun

    def _watch(self, parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.05)
            if time.monotonic() > self.deadline:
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


def serve() -> None:
    """The child's side. A job has two replies: that its clock has started, and its answer."""
    replies, clock = os.fdopen(os.dup(1), "wb"), _Clock()
    os.dup2(2, 1)  # What a job prints is no reply.
    gc.set_threshold(100_000)  # Terms and modules live for ever.
    while True:  # until the parent's end of the pipe is closed
        message = pickle.load(sys.stdin.buffer)
        if isinstance(message, str):
            with suppress(Exception):  # The job that needs it will meet the same error, and report it.
                pkgutil.resolve_name(message)()
            continue
        try:
            try:
                job = pickle.loads(message)
            finally:
                _send(replies, b"")
            answer = pickle.dumps(clock.call(*job))
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            answer = pickle.dumps(error)
        _send(replies, answer)


class _Process:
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
        self.prepared, self.worked = 0, 0.0

    def prepare(self, preparations: list[str]) -> None:
        for name in preparations[self.prepared :]:
            self._send(name)
        self.prepared = len(preparations)

    def _send(self, message: bytes | str) -> None:
        with suppress(OSError):  # If it is dead, there will be no reply.
            _send(cast(IO[bytes], self.child.stdin), message)

    def _reply(self) -> bytes:
        try:
            return pickle.load(cast(IO[bytes], self.child.stdout))
        except (EOFError, pickle.UnpicklingError):
            raise ChildProcessError("its process was killed") from None

    def ask(self, job: bytes, seconds: float) -> bytes:
        self._send(job)
        self._reply()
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
            self.worked += time.monotonic() - started

    def stop(self) -> None:
        with suppress(OSError), self.child:
            self.child.kill()


class Worker:
    """Processes that are kept from one job to the next: as many as there are threads waiting for one."""

    def __init__(self) -> None:
        self._idle: list[_Process] = []
        self._preparations: list[str] = []
        self._lock = threading.Lock()  # of those two
        self._turn, self._holder = threading.Lock(), 0

    def prepare(self, *names: str) -> None:
        """Have each process call each "module:function" once, before its next job. One starts on it now."""
        with self._lock:
            self._preparations += [name for name in names if name not in self._preparations]
        self._idle.append(self._take())

    def wait(self) -> None:
        """Until a process is prepared."""
        with suppress(ChildProcessError):
            self.run(int, seconds=_WORKING_LIFE)

    def run(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """`function(*arguments)`, all of which must pickle. Raises what that raises, `TimeoutError` if
        it takes more than `seconds`, and `ChildProcessError` if its process dies."""
        job, process = pickle.dumps((function, arguments, seconds)), self._take()
        try:
            with self._out_of_turn():
                reply = process.ask(job, seconds)
        except BaseException:
            process.stop()
            raise
        self._idle.append(process)
        answer = pickle.loads(reply)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _take(self) -> _Process:
        """One that died while idle costs no job."""
        with self._lock:
            while self._idle and (self._idle[-1].child.poll() or self._idle[-1].worked > _WORKING_LIFE):
                self._idle.pop().stop()
            process = self._idle.pop() if self._idle else _Process()
            process.prepare(self._preparations)
            return process

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Two threads must not make terms at once, or equal ones may differ. So they take turns, and
        each gives up its turn while it waits for a job."""
        with self._turn:
            self._holder = threading.get_ident()
            try:
                yield
            finally:
                self._holder = 0

    @contextmanager
    def _out_of_turn(self) -> Iterator[None]:
        if self._holder != threading.get_ident():
            yield
            return
        self._holder = 0
        self._turn.release()
        try:
            yield
        finally:
            self._turn.acquire()
            self._holder = threading.get_ident()

    def stop(self) -> None:
        """End the processes that are idle."""
        with self._lock:
            while self._idle:
                self._idle.pop().stop()
