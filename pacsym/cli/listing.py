"""`pacsym list`."""

from itertools import groupby

from pacsym.checking.catalogue import listings
from pacsym.checking.layout import WIDTH, short_path
from pacsym.results import Outcome, as_json

from .terminal import Json, say, say_json
from .verify import Targets


def command(targets: Targets = None, in_json: Json = False) -> None:
    """List what the library states, or your own files. Nothing is checked."""
    results = listings(targets or ())
    if in_json:
        return say_json({"schema": Outcome.schema, "results": as_json(results)})
    width = max(len(result.name) for result in results)
    for file, stated in groupby(results, key=lambda result: result.file):
        say(short_path(file))
        for result in stated:
            line = f"  {result.kind:<7}  {result.name:<{width}}  {result.title or result.statement}"
            say(line if len(line) <= WIDTH else line[: WIDTH - 4] + " ...")
