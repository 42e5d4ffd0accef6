"""What all results of the public API share."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from enum import IntEnum
from inspect import ismethod
from operator import attrgetter
from typing import Any, ClassVar, Literal, NamedTuple, NoReturn

Verdict = Literal["proved", "conditional", "refuted", "undefined", "vacuous", "unknown", "unchecked"]

# Control characters other than a new line, and the marks that reorder text.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Status(IntEnum):
    """Exit statuses."""

    AS_EXPECTED = 0
    WRONG = 1
    BAD_INPUT = 2
    UNSETTLED = 3
    INTERNAL_ERROR = 4


@dataclass(frozen=True)
class Listing:
    """A result as it is stated, in plain text. The fields are those of `Checked`."""

    name: str
    file: str
    line: int
    kind: str
    title: str
    statement: str
    hypotheses: tuple[str, ...]
    absorbed: tuple[str, ...]
    conventions: tuple[str, ...]
    definitions: tuple[str, ...]
    defines: tuple[str, ...]

    @property
    def wording(self) -> tuple[str, ...]:
        return self.statement, *self.hypotheses, *self.definitions, *self.defines


class Origin(NamedTuple):
    """Where a result can be read again."""

    file: str = ""
    name: str = ""
    wording: tuple[str, ...] = ()  # as its `Listing` had it
    text: str = ""  # of the file, if that was never saved


def status_of(verdict: str, expected: str = "proved") -> Status:
    if verdict == expected:
        return Status.AS_EXPECTED
    return Status.UNSETTLED if verdict in ("unknown", "unchecked", "conditional") else Status.WRONG


def worst(statuses: Iterable[Status]) -> Status:
    gravity = (Status.AS_EXPECTED, Status.UNSETTLED, Status.WRONG, Status.BAD_INPUT, Status.INTERNAL_ERROR)
    return max(statuses, key=gravity.index, default=Status.AS_EXPECTED)


def printable(text: str) -> str:
    """The text with whatever a terminal would act on spelled out."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def as_json(value: Any) -> Any:
    """A record becomes an object of all its fields, or else of the attributes that its `JSON` lists.

    There `key=attribute` renames one, `*attribute` adds all its keys, and a closing `?` leaves one out
    if it is None, "" or ().
    """
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    keys = [field.name for field in fields(value)] if is_dataclass(value) else getattr(value, "_fields", [])
    if keys := getattr(value, "JSON", "").split() or keys:
        found: dict[str, Any] = {}
        for key in keys:
            names = key.strip("*?").split("=")
            item = attrgetter(names[-1])(value)
            item = as_json(item() if ismethod(item) else item)
            if key[-1] != "?" or item not in (None, "", []):
                found |= item if key[0] == "*" else {names[0]: item}
        return found
    if isinstance(value, tuple | list):
        return [as_json(item) for item in value]
    return (
        round(value, 3)
        if isinstance(value, float)
        else value
        if isinstance(value, int | None)
        else str(value)
    )


class Outcome:
    """The base of frozen results. One has no truth value, so `unknown` cannot pass for an answer."""

    JSON: ClassVar[str] = ""  # see `as_json`
    schema: ClassVar[int] = 1  # the version of what `to_json` gives

    def __bool__(self) -> NoReturn:
        raise TypeError(f'a {type(self).__name__} is neither true nor false: compare `.verdict == "proved"`')

    def to_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return as_json(self)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(printable(str(self)))


@dataclass(frozen=True)
class Counterexample:
    """A case that was confirmed in exact or ball arithmetic."""

    description: str  # whole sentences, perhaps on several lines
    values: dict[str, str] = field(default_factory=dict)  # of each variable, exactly
    kind: Literal["false", "undefined"] = "false"
    spaces: dict[str, int] = field(default_factory=dict)  # the number of points in each
    reverse_holds: bool = False  # on every model that was tried

    JSON = "text values"

    @property
    def text(self) -> str:
        return self.description + "\nThe reverse inequality holds on every model tried." * self.reverse_holds

    @property
    def verdict(self) -> Verdict:
        return "refuted" if self.kind == "false" else "undefined"
