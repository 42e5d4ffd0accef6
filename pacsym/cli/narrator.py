"""Prints the text of `verify` while the check runs."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence

from pacsym.checking.checked import Checked, CheckedStep, fault, row, statement
from pacsym.checking.listening import Listener
from pacsym.checking.verification import MAX_IN_FULL, Verification, in_brief, overview
from pacsym.results import Listing, printable

from .terminal import say, warn

#: A step that has failed is explained on standard error, if its result is still unfinished so much later.
LATE_SECONDS = 2.0


class Narrator(Listener):
    """Standard output gets the text of the whole, each line as soon as it and those above it are known."""

    def __init__(self, in_full: bool, is_silent: bool = False) -> None:
        self._in_full, self._is_silent, self._width = in_full, is_silent, 0
        self._keys: deque[str] = deque()  # of the results that are not yet printed whole
        self._printed: list[str] = []
        self._start = 0  # where the first of those begins
        self._begun: dict[str, tuple[Listing, deque[int], dict[int, CheckedStep | None]]] = {}
        self._ended: dict[str, Checked] = {}
        self._failures: deque[tuple[float, str, CheckedStep]] = deque()
        self.pause: Callable[[], None] = lambda: None  # called before anything is printed

    def expect(self, names: Mapping[str, str]) -> None:
        self._keys, self._width = deque(names), max(map(len, names.values()), default=0)
        self._in_full |= len(names) <= MAX_IN_FULL

    def begin(self, key: str, stated: Listing, lines: Sequence[int]) -> None:
        self._begun[key] = stated, deque(lines), {}
        self._advance()

    def step(self, key: str, line: int, step: CheckedStep | None) -> None:
        self._begun[key][2][line] = step
        if step is not None and step.failed:
            self._failures.append((time.monotonic() + LATE_SECONDS, key, step))
        self._advance()

    def end(self, result: Checked) -> None:
        self._ended[result.key] = result
        self._advance()

    def tick(self) -> None:
        while self._failures and self._failures[0][0] < time.monotonic():
            _, key, step = self._failures.popleft()
            if key in self._keys or not self._in_full or self._is_silent:
                self.pause()
                warn("\n".join(fault(step, self._begun[key][0].file)))

    def finish(self, verification: Verification) -> None:
        self._complete(overview(verification, self._in_full), 0)

    def _print(self, lines: Iterable[str]) -> None:
        if lines := [printable(line) for line in lines]:
            self.pause()
            say("\n".join(lines))
            self._printed += lines

    def _complete(self, text: str, start: int) -> None:
        """Print those lines of the text that are not printed yet."""
        done, missing = deque(self._printed[start:]), []
        for line in text.split("\n"):
            done.popleft() if done and done[0] == line else missing.append(line)
        self._print(missing)
        self._printed[start:] = text.split("\n")

    def _advance(self) -> None:
        while self._keys and not self._is_silent:
            key, gap = self._keys[0], [""] * bool(self._start)
            if key not in self._ended:
                return self._print(self._so_far(key, gap)) if self._in_full and key in self._begun else None
            result = self._ended[self._keys.popleft()]
            text = (
                "\n".join([*gap, str(result)]) if self._in_full else printable(in_brief(result, self._width))
            )
            self._complete(text, self._start)
            self._start = len(self._printed)

    def _so_far(self, key: str, gap: list[str]) -> Iterable[str]:
        stated, lines, steps = self._begun[key]
        if len(self._printed) == self._start:
            yield from [*gap, *statement(stated), ""]
        while lines and lines[0] in steps:
            yield from () if (step := steps[lines.popleft()]) is None else row(step)
