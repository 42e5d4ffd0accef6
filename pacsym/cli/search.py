"""`pacsym search`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from pacsym.checking.catalogue import listings, stated
from pacsym.checking.checked import statement
from pacsym.checking.layout import counted
from pacsym.errors import InputError
from pacsym.lookup.words import by_words
from pacsym.results import Outcome, as_json
from pacsym.syntax.limits import MAX_LINE_CHARACTERS
from pacsym.syntax.spelling import to_ascii

from .claims import CONTEXT as CONTEXT
from .claims import require_claim
from .terminal import Json, say, say_json

_FORMULA = re.compile(r"[\[<>=^+*/|\\]|\w\(|(?<!\w)_(?!\w)")


def command(
    context: typer.Context,
    words: Annotated[
        list[str], typer.Argument(metavar="WORDS|PATTERN", help='Such as "E[x ~ _] exp(_) <= _".')
    ],
    within: Annotated[
        list[Path] | None, typer.Option("--in", metavar="PATH", help="Your file or folder, not the library.")
    ] = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, help="How many to show.")] = 10,
    in_json: Json = False,
) -> None:
    """Find results by name, by title, or by the shape of a formula."""
    for word in words:
        require_claim(context, word)
    if not (query := " ".join(words).strip()) or len(query) > MAX_LINE_CHARACTERS // 10:
        raise InputError(
            "there is nothing to search for, or too much", None, "Give a few words, or a formula."
        )
    if _FORMULA.search(to_ascii(query)):
        from pacsym.language.presentation import listing
        from pacsym.lookup.patterns import by_shape, read_pattern

        matching = by_shape(read_pattern(query), stated(within or ()))
        count, found = len(matching), [*map(listing, matching[:limit])]
    else:
        found = by_words(query, listings(within or ()))
        count, found = len(found), found[:limit]
    if in_json:
        return say_json({"schema": Outcome.schema, "count": count, "results": as_json(found)})
    for result in found:
        say("\n".join(statement(result)) + "\n")
    if not count:
        return say("No result matches. Try fewer words, or `_` for more of the formula.")
    say(f"{counted(count, 'result')} found." + f" --limit {count} shows all." * (count > limit))
