"""What a check tells while it runs."""

from collections.abc import Mapping, Sequence

from pacsym.errors import InputError
from pacsym.results import Listing

from .checked import Checked, CheckedStep


class Listener:
    """Hears of the results that were asked for, by their keys. This one does nothing with it."""

    def expect(self, names: Mapping[str, str]) -> None:
        """All of them, in order."""

    def begin(self, key: str, stated: Listing, lines: Sequence[int]) -> None:
        """A proof is checked step by step, and each of these lines will be heard of, or else its end."""

    def step(self, key: str, line: int, step: CheckedStep | None) -> None:
        """In any order. There is no step if the line turned out to claim nothing."""

    def refuse(self, key: str, error: InputError) -> None:
        """Its proof cannot be read, and it has no end."""

    def end(self, result: Checked) -> None:
        """Its verdict. Those on its steps may be news too."""
