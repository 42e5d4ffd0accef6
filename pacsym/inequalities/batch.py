"""Files of claims, one JSON object a line. A bad line is an error of its own, and costs no other."""

import json
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pacsym.errors import InputError, Position, did_you_mean

DEFAULT_TIMEOUT, MAX_TIMEOUT = 30.0, 600.0
_EXAMPLE = 'Write one object a line, such as {"id": "a", "claim": "x^2 >= x", "assume": ["x >= 1"]}.'
_FIELDS = ("id", "claim", "assume", "integer")


class BatchLine(NamedTuple):
    """One line. `id` is the line's number if it gives none. With an `error`, it has no claim."""

    id: Any
    position: Position
    claim: str = ""
    assume: tuple[str, ...] = ()
    integer: tuple[str, ...] = ()
    error: InputError | None = None


def require_timeout(seconds: float) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds <= MAX_TIMEOUT:
        raise InputError(
            f"the timeout cannot be {seconds!r}", None, f"Give seconds, above 0 and up to {MAX_TIMEOUT:g}."
        )
    return float(seconds)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    names = [name for name, _ in pairs]
    if repeated := [name for name in _FIELDS if names.count(name) > 1]:
        raise ValueError(f"`{repeated[0]}` is given twice")
    return dict(pairs)


def _fields(line: str, position: Position) -> dict[str, Any]:
    try:
        fields = json.loads(line, object_pairs_hook=_object)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", str(error))[:100]
        remedy = "In JSON, each backslash of LaTeX is doubled." if "escape" in cause else _EXAMPLE
        raise InputError(f"this line is not JSON: {cause}", position, remedy) from None
    if not isinstance(fields, dict):
        raise InputError("this line is not a JSON object", position, _EXAMPLE)
    return fields


def _texts(fields: dict[str, Any], name: str, position: Position) -> tuple[str, ...]:
    # Other fields are ignored, but a misspelt `assume` would change the verdict in silence.
    for other in () if name in fields else fields:
        if re.fullmatch(rf"{name[:5]}(e|es|ptions?|er|ers)?", other.strip().lower()):
            raise InputError(f"there is no field `{other}`", position, did_you_mean(name, _FIELDS))
    value = fields.get(name)
    items = [] if value in (None, "") else value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise InputError(f"`{name}` must be text, or a list of texts", position, _EXAMPLE)
    return tuple(items)


def _entry(line: str, position: Position) -> BatchLine:
    name: Any = position.line
    try:
        fields = _fields(line, position)
        given = fields.get("id")
        name = (
            given
            if isinstance(given, str | int) or (isinstance(given, float) and math.isfinite(given))
            else name
        )
        if not isinstance(fields.get("claim"), str):
            raise InputError("this line has no `claim` that is text", position, _EXAMPLE)
        assume, integer = _texts(fields, "assume", position), _texts(fields, "integer", position)
        return BatchLine(name, position, fields["claim"], assume, integer)
    except InputError as error:
        return BatchLine(name, position, error=error)


def read_batch(path: Path) -> Iterator[BatchLine]:
    """The lines that are not empty, in order. Raises `InputError` only if there is no line to read."""
    from pacsym.syntax.layout import read_text

    lines = [line.strip("\ufeff \t\xa0") for line in read_text(path).split("\n")]
    if not any(lines):
        raise InputError("this file holds no claim", Position(str(path)), _EXAMPLE)
    return (_entry(line, Position(str(path), number)) for number, line in enumerate(lines, 1) if line)
