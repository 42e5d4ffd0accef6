"""How thoroughly, and with what resources, to check."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass, field

from pacsym.errors import InputError

DEFAULT_DPS, MIN_DPS, MAX_DPS = 50, 15, 10_000
MAX_JOBS = 256

#: Told how many jobs are done, how many are known so far, and the name of one that is running.
Progress = Callable[[int, int, str], None]


@dataclass(frozen=True)
class Options:
    dps: int = DEFAULT_DPS  # digits of the numeric check
    quick: bool = False  # no numeric check, and nothing but what was asked for
    cache: bool = True
    jobs: int | None = None  # processes; by default, one a core
    timeout: float = math.inf  # seconds for each step
    cited_only: bool = field(default_factory=lambda: bool(os.environ.get("PACSYM_CITED_ONLY")))

    def allows_search(self, in_library: bool) -> bool:
        """Whether a step whose reasons fail goes on to the general methods."""
        return in_library or not self.cited_only

    def __post_init__(self) -> None:
        _require("dps", self.dps, MIN_DPS, MAX_DPS)
        _require("jobs", 1 if self.jobs is None else self.jobs, 1, MAX_JOBS)
        if type(self.timeout) not in (int, float) or not self.timeout > 0:
            raise InputError(
                f"`timeout` cannot be {self.timeout!r}", None, "Give a number of seconds above 0."
            )


def _require(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise InputError(
            f"`{name}` cannot be {value!r}", None, f"Give a whole number from {low} to {high:,}."
        )
