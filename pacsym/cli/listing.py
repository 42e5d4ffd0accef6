"""`pacsym list`."""

from itertools import groupby

from .terminal import Json, say, say_json
from .verify import Targets


def command(targets: Targets = None, as_json: Json = False) -> None:
    """List what the library states, or your own files. Nothing is checked."""
    from pacsym.checking.layout import WIDTH, short_path
    from pacsym.checking.options import Options
    from pacsym.checking.sources import Sources
    from pacsym.checking.targets import resolve
    from pacsym.language.presentation import wording
    from pacsym.results import Outcome

    sources = Sources(Options())
    results = sources.results(resolve(targets or (), everything=not targets), axioms=True)
    order = {path: place for place, path in enumerate(sources.modules)}  # each file after those it uses
    results.sort(key=lambda result: order[result.path])
    if as_json:
        entries = [
            {
                "name": r.name,
                "file": str(r.path),
                "line": r.syntax.position.line,
                "kind": r.kind,
                "title": r.title,
            }
            | wording(r)._asdict()
            for r in results
        ]
        return say_json({"schema": Outcome.schema, "results": entries})
    width = max(len(result.name) for result in results)
    for path, stated in groupby(results, key=lambda result: result.path):
        say(short_path(path))
        for result in stated:
            line = f"  {result.kind:<7}  {result.name:<{width}}  {result.title or wording(result).statement}"
            say(line if len(line) <= WIDTH else line[: WIDTH - 4] + " ...")
