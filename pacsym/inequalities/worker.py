"""The processes that search on claims. This imports nothing heavy, so they can be started first."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pacsym.checking.processes import Pool, shared_pool

_started: ContextVar[float | None] = ContextVar("started", default=None)


@contextmanager
def on_the_clock() -> Iterator[None]:
    """The timeout of a call in this block counts from here, so that it covers what is imported for it."""
    token = _started.set(time.monotonic())
    try:
        yield
    finally:
        _started.reset(token)


def call_started() -> float:
    return _started.get() or time.monotonic()


def shared_worker() -> Pool:
    return shared_pool("claims")


def start(*preparations: str) -> None:
    """Let a worker read the library while this process does."""
    shared_worker().prepare("pacsym.inequalities.settling:warm_up", *preparations)
