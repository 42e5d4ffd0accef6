"""How much a search may do, and what it did."""

import math
import time
from collections import Counter
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Literal, TypeVar

#: A unit of work takes one or two milliseconds. The margin lets the count, not the clock, end a search.
WORK_PER_SECOND = 200
LEAST_WORK = 4000  # However short the time, it would be a pity to leave any of it unused.


T = TypeVar("T")
_deadline = ContextVar("deadline", default=math.inf)


class Spent(Exception):
    """The budget has run out."""


class Overdue(BaseException):
    """A time limit has passed. No search catches this, so none remembers what it had only begun."""


def require_time() -> None:
    if (deadline := _deadline.get()) < math.inf and time.monotonic() > deadline:
        raise Overdue


def in_time(seconds: float, run: Callable[[], T], otherwise: Callable[[], T]) -> T:
    """`run()`, unless it still spends from any budget after `seconds`."""
    outer, own = _deadline.get(), time.monotonic() + seconds
    token = _deadline.set(min(outer, own))
    try:
        return run()
    except Overdue:
        if outer <= own:
            raise
    finally:
        _deadline.reset(token)
    return otherwise()


@dataclass
class Budget:
    """`work` is repeatable. The clock, which starts when the budget is made, is only a backstop.
    Several calls may share one budget."""

    work: float = 30 * WORK_PER_SECOND
    seconds: float = 60.0
    spent: float = 0
    #: How often each method was tried, by a name that completes "tried ...".
    tried: Counter[str] = field(default_factory=Counter)
    #: Why the last search that failed gave up.
    stopped: Literal["", "work", "time", "looks false", "no method"] = ""
    started: float = field(default_factory=time.monotonic)

    @classmethod
    def of_seconds(cls, seconds: float, backstop: float | None = None) -> "Budget":
        """The work that a slow machine does within `seconds`. That time is the default backstop."""
        return cls(work=max(int(seconds * WORK_PER_SECOND), LEAST_WORK), seconds=backstop or seconds)

    @classmethod
    def of_work(cls, work: float) -> "Budget":
        return cls(work, math.inf)

    @property
    def seconds_left(self) -> float:
        return self.started + self.seconds - time.monotonic()

    def spend(self, work: float) -> None:
        self.spent += work
        require_time()
        if self.spent > self.work or (self.seconds < math.inf and self.seconds_left <= 0):
            self.stopped = "work" if self.spent > self.work else "time"
            raise Spent
