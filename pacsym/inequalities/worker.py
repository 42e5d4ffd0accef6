"""The worker that all searches on claims share. This imports nothing heavy, so it can be started first."""

import atexit
import os

from pacsym.checking.processes import Worker

_workers: dict[int, Worker] = {}


def shared_worker() -> Worker:
    """This process's worker: a forked child has its own."""
    return _workers.setdefault(os.getpid(), Worker())


def start(*preparations: str) -> None:
    """Let the worker read the library while this process does."""
    shared_worker().prepare("pacsym.inequalities.settling:warm_up", *preparations)


atexit.register(lambda: shared_worker().stop())
