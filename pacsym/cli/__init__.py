"""The command line: a thin front on the Python API.

Contract: results go to standard output, and all else to standard error. Bad input and a dependency
that cannot be imported exit 2, and a bug exits 4, none with a traceback. A command's module imports
nothing heavy until it runs, and this one imports no dependency at all.
"""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from traceback import walk_tb
from typing import Any

from pacsym.results import Status, printable

INTERRUPTED = 130


def _unwind(number: int, frame: Any) -> None:
    raise SystemExit(128 + number)


def _prepare_process() -> None:
    signal.signal(signal.SIGTERM, _unwind)  # Workers and drafts are cleared up on the way out.
    # Terms and modules live long, so looking for garbage among them is wasted, at exit too.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The cores go to worker processes.
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):
            stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]


def _start_worker(arguments: Sequence[str]) -> None:
    """It takes longer to start than this process does, so it starts before the arguments are read."""
    from pacsym.checking.jobs import checks, cores

    is_limited = any(argument.startswith(("-j", "--jobs")) for argument in arguments)
    if arguments[:1] == ["verify"] and cores() > 1 and not is_limited:
        checks().prepare("pacsym.checking.examiner:warm_up")


def _failed_import(error: Exception) -> str:
    """The innermost package that was being imported, if any. One that is broken may raise anything."""
    frames = (frame for frame, _ in walk_tb(error.__traceback__))
    modules = [frame.f_globals["__name__"] for frame in frames if frame.f_code.co_name == "<module>"]
    if isinstance(error, ImportError):
        modules = [*modules, error.name] if error.name else ["a dependency", *modules]
    return next((name for module in modules[::-1] if (name := module.partition(".")[0]) != "pacsym"), "")


def _complain(error: Exception) -> Status:
    package = _failed_import(error)
    cause = str(error) if isinstance(error, ImportError) else f"{type(error).__name__}: {error}"
    if package:
        text = (
            f"error: {package} cannot be imported: {cause}\n"
            f"      Reinstall it, or pacsym, for this Python: {sys.executable}"
        )
    else:
        text = (
            f"internal error: {cause}\n"
            "This is a fault in pacsym, not in your input. Set PACSYM_DEBUG=1 for a traceback."
        )
    with suppress(OSError):
        print(printable(text), file=sys.stderr)
    return Status.BAD_INPUT if package else Status.INTERNAL_ERROR


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if arguments is None:
        _prepare_process()
    try:
        if arguments is None:
            _start_worker(sys.argv[1:])
        from .application import run

        return run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if os.environ.get("PACSYM_DEBUG"):
            raise
        return _complain(error)
