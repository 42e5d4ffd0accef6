"""What files state, as plain text. For the library that is in its record, so no file need be read."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pacsym.resources import library_files
from pacsym.results import Listing

from .options import Options
from .record import record
from .targets import resolve

if TYPE_CHECKING:
    from pacsym.language.statements import Result


def stated(targets: Sequence[str | os.PathLike[str]] = ()) -> list["Result"]:
    """Those of the targets, or else of the library. Each file comes after those that it uses."""
    from .sources import Sources

    results = (sources := Sources(Options())).results(resolve(targets, not targets), axioms=True)
    order = {path: place for place, path in enumerate(sources.modules)}
    return sorted(results, key=lambda result: order[result.path])


def listings(targets: Sequence[str | os.PathLike[str]] = ()) -> list[Listing]:
    if not targets and record().unchanged() == {*library_files().values()}:
        return record().listings
    from pacsym.language.presentation import listing

    return [*map(listing, stated(targets))]
