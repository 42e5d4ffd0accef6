"""From the arguments to one command, and from its outcome to an exit status."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from pacsym.errors import InputError
from pacsym.results import Status

from .terminal import flush, warn

#: Command -> its module here, which defines `command`, and perhaps Typer's context settings as `CONTEXT`.
COMMANDS: dict[str, str] = {
    "verify": "verify",
    "report": "report",
    "list": "listing",
    "search": "search",
    "show": "show",
    "prove": "prove",
    "sharpen": "sharpen",
    "derive": "derive",
    "audit": "audit",
    "bound": "bound",
    "compare": "compare",
    "init": "init",
    "lock": "lock",
    "diff": "diff",
    "mutate": "mutate",
    "lsp": "lsp",
}
PIPE_CLOSED = 141


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"pacsym {version('pacsym')}")
        raise typer.Exit


def _pacsym(
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Print the version.")] = False,
) -> None:
    """Checks the proofs of PAC-Bayes bounds, line by line."""


def _application(arguments: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_pacsym)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        module = import_module(f"{__package__}.{COMMANDS[name]}")
        app.command(name, context_settings=getattr(module, "CONTEXT", None))(module.command)
    return app


def _run(arguments: Sequence[str]) -> int:
    try:
        _application(arguments)(args=list(arguments), prog_name="pacsym")
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        sys.stdout.flush()
        return int(stop.code or 0)
    return Status.AS_EXPECTED


def run(arguments: Sequence[str]) -> int:
    try:
        return _run(arguments)
    except InputError as error:
        warn(str(error))
        return Status.BAD_INPUT
    except BrokenPipeError:
        flush(sys.stdout)
        return PIPE_CLOSED
    except OSError as error:  # The machine refused something: standard output may be on a full disk.
        flush(sys.stdout)
        warn(f"error: {error.strerror or error}" + f": {error.filename}" * bool(error.filename))
        return Status.BAD_INPUT
