"""`pacsym init`."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from pacsym import files
from pacsym.errors import InputError, Position
from pacsym.results import Outcome

from .terminal import Json, say, say_json

STARTER = Path(__file__).with_name("starter")
_NEXT = """
Next, in that folder:
  pacsym verify bounds.pac    checks the proof; add --watch while you edit
  pacsym lock                 records the statements
  pytest                      checks every proof, and that no statement has changed"""


def command(
    folder: Annotated[Path, typer.Argument(help="Made if it does not exist.")] = Path(),
    as_json: Json = False,
) -> None:
    """Start a project with a small derivation and its test. Nothing is overwritten."""
    sources = {folder / source.name.removesuffix(".txt"): source for source in sorted(STARTER.iterdir())}
    for path in sources:
        if os.path.lexists(path):
            remedy = "Nothing was written. Start in another folder: `pacsym init FOLDER`."
            raise InputError("this file already exists", Position(str(path)), remedy)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"cannot make the folder: {error.strerror}"
        raise InputError(cause, Position(str(folder)), "Choose another.") from None
    with ExitStack() as undo:  # Half a project would stop the next try.
        for path, source in sources.items():
            files.write(path, source.read_bytes())
            undo.callback(path.unlink)
        undo.pop_all()
    if as_json:
        say_json({"schema": Outcome.schema, "written": list(map(str, sources))})
    else:
        say(f"Wrote {' and '.join(map(str, sources))}.\n{_NEXT}")
