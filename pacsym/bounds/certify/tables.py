"""`pacsym bound --table`: a certified bound for each row of a table, and a check of those reported."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from pacsym.errors import InputError, Position
from pacsym.learning.decimals import DEFAULT_DIGITS, Number, require_digits
from pacsym.learning.statements import R
from pacsym.results import Outcome, Status, printable, worst

from ..catalog import NamedBound, proved_bound
from .columns import Columns, listing, new_heading
from .evaluation import Sampling, named, numbers, parameters, read_inputs, takes
from .rows import InputRow, RowReader
from .sheets import Sheet, Skipped, as_csv, read_sheet

#: The checks that a row fails: the status, and what is said after the certified bound.
_FAILURES = {
    "too low": (Status.WRONG, "beyond rounding"),
    "too few digits": (Status.UNSETTLED, "and too few digits are shown to tell whether rounding explains it"),
}


@dataclass(frozen=True)
class BoundTable(Outcome):
    name: str
    file: str
    columns: list[str]  # of the file
    rows: list[InputRow] = field(repr=False)
    roles: Mapping[str, str]  # the heading that gave each
    unused: list[str]  # the other headings
    skipped: list[Skipped]  # lines that hold numbers and are not rows
    unchecked: list[str]  # the theorem's hypotheses that no number can confirm
    delimiter: str = ","
    decimal_mark: str = "."
    notes: tuple[str, ...] = ()  # how the file was read, and what every row takes for granted
    is_unit: bool = True  # what is bounded cannot exceed 1

    JSON = "name roles unused rows checked skipped unchecked notes"

    @property
    def checked(self) -> int:
        """How many reported bounds were."""
        return sum(bool(row.check) for row in self.rows)

    @property
    def status(self) -> Status:
        failed = (_FAILURES[row.check][0] for row in self.rows if row.check in _FAILURES)
        bad = (Status.BAD_INPUT for row in self.rows if row.error)
        return worst([*failed, *bad, *[Status.UNSETTLED] * bool(self.skipped)])

    def complaints(self) -> Iterator[str]:
        found = [(line, f"skipped, though it holds numbers: {reason}") for line, reason in self.skipped]
        for row in self.rows:
            if row.error:
                found.append((row.line, f"error: {row.error}"))
            elif row.check in _FAILURES:
                found.append(
                    (row.line, f"the reported bound is below {row.bound}, {_FAILURES[row.check][1]}")
                )
        return (f"{self.file}:{line}: {text}" for line, text in sorted(found))

    def _note(self, row: InputRow) -> str:
        return row.error or "says nothing" * (self.is_unit and Decimal(row.bound) >= 1)

    def grid(self) -> Iterator[list[str]]:
        """The header and the rows, with the new columns after the file's own."""
        extra = ["bound", "confidence", *["check"] * bool(self.checked)]
        noted, width = any(map(self._note, self.rows)), len(self.columns)
        yield [*self.columns, *(new_heading(c, self.name, self.columns) for c in (*extra, *["note"] * noted))]
        for row in self.rows:
            shown = [text.replace(".", self.decimal_mark) for text in (row.bound, row.confidence)]
            note = self._note(row)
            yield [*(row.cells + [""] * width)[:width], *[*shown, row.check][: len(extra)], *[note] * noted]

    def __str__(self) -> str:
        """CSV, with the file's own delimiter and decimal mark. Each row carries what is left to the user."""
        if not self.unchecked:
            return as_csv(self.grid(), self.delimiter)
        (header, *rows), condition = self.grid(), "; ".join(self.unchecked)
        header.append(new_heading("provided that", self.name, self.columns))
        return as_csv([header, *([*row, condition] for row in rows)], self.delimiter)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(printable("\n".join([str(self), *self.notes, *self.complaints()])))


def _require_inputs(
    bound: NamedBound, places: Mapping[str, int], given: Iterable[str], sheet: Sheet, where: Position
) -> None:
    present = dict.fromkeys(sorted({*places} - {"reported"} | {*given}), Fraction(1))
    try:
        Sampling.of(present), read_inputs(bound, present)
    except InputError as error:
        remedy = error.remedy
        if idle := [role for role in places if not takes(bound, role)]:
            remedy = f"Choose another bound, or add `--column {idle[0]}=` to leave its column unused."
        elif remedy.startswith("Give"):
            remedy += (
                f" Or name a column with --column ROLE=HEADING. There are: {listing(sheet.header.cells)}."
            )
        raise InputError(error.cause, where, remedy) from None


def bound_table(
    name: str | os.PathLike[str],
    path: str | os.PathLike[str],
    *,
    reported: str | None = None,
    columns: Mapping[str, str | None] | None = None,
    set: Mapping[str, Number] | None = None,
    digits: int = DEFAULT_DIGITS,
    **inputs: Number | None,
) -> BoundTable:
    """`bound` for each row of a CSV file, whose columns are named as its arguments and parameters are.

    `columns` gives the heading for a role, or None for no column; `reported` is that of the bounds to
    check. An argument that is given here serves where the table has no such column, or an empty cell.
    A bad row has an `error`, and costs no other.
    """
    file, options, chosen = os.fspath(path), numbers(inputs), named(set)
    checking = {} if reported is None else {"reported": reported}
    for twice in (options.keys() & chosen.keys()) | (checking.keys() & (columns or {}).keys()):
        raise InputError(f"`{twice}` is given twice", None, "Give it once.")
    digits, bound, defaults = require_digits(digits), proved_bound(name), options | chosen
    finder = Columns(parameters(bound.statement), {**(columns or {}), **checking})
    sheet = read_sheet(Path(path), finder.count)
    if sheet is None:
        wanted = listing([heading for heading in finder.chosen.values() if heading] or ["n", "risk", "kl"])
        remedy = "Give a header such as `n,risk,kl,delta`, or name each column with --column ROLE=HEADING."
        raise InputError(f"this table has no header with any of {wanted}", Position(file), remedy)
    header, where = sheet.header.cells, Position(file, sheet.header.number)
    if not sheet.rows:
        why = "".join(f"Line {line} was skipped: {reason}. " for line, reason in sheet.skipped[:1])
        raise InputError("this table has no rows", where, f"{why}Give a row for each run, below the header.")
    places = finder.places(header, where)
    _require_inputs(bound, places, defaults, sheet, where)
    reader = RowReader(bound, sheet, places, defaults, digits)
    shared, rows = list(reader.shared_roles(where)), list(map(reader.row, sheet.rows))
    unused = [
        heading or f"column {place + 1}"
        for place, heading in enumerate(header)
        if place not in places.values() and (heading or any(any(r.cells[place : place + 1]) for r in rows))
    ]
    titles = (f"Line {line} is taken for a title." for line in sheet.titles)
    return BoundTable(
        bound.name,
        file,
        header,
        rows,
        reader.headings,
        unused,
        sheet.skipped,
        bound.unchecked,
        sheet.delimiter,
        reader.marks[-1:] or ".",
        (*reader.remarks(rows, unused), *titles, *shared, *bound.notes()),
        R in bound.statement.unit,
    )
