"""Tables of numbers as spreadsheets save them. What has two readings is refused, never guessed at.

Each line that holds numbers becomes a row, or is listed as skipped.
"""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pacsym.errors import InputError, Position
from pacsym.syntax.layout import read_text

from .figures import is_number, marks_shown

MAX_BYTES, MAX_ROWS = 100_000_000, 1_000_000
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers")
_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 50
#: Digits that are no part of a name, a date or a time.
_NUMBER_IN_TEXT = re.compile(r"(?<![\w.])(?<!\w-)(?<!\d[/:])\d*\.?\d+(?:[eE][+-]?\d+)?(?!\w|[-./:]\w)")
#: A whole number after a word, as in `Table 2` or `May 2024`.
_LABEL = re.compile(r"(?<=[^\W\d_] )\d+\b(?![-./:,]\d)")
#: How many of its cells name an input, if a line is taken for a header.
Known = Callable[[list[str]], int]


class SheetLine(NamedTuple):
    number: int
    cells: list[str]


class Skipped(NamedTuple):
    line: int
    reason: str


@dataclass(frozen=True)
class Sheet:
    header: SheetLine
    rows: list[SheetLine]
    skipped: list[Skipped]
    delimiter: str
    titles: list[int]  # the lines above the header whose only numbers are dates, or label something


def _lines(text: str, delimiter: str, file: str, strict: bool = True) -> Iterator[SheetLine]:
    """Those that are not empty. A quoted cell may span several."""
    reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=delimiter, skipinitialspace=True)
    number, beyond = 1, text.count("\n") + 2
    try:
        for cells in reader:
            if strict and cells and reader.line_num == beyond:
                cause = "a quote opens in this row and is never closed, so it would swallow all that follows"
                raise InputError(cause, Position(file, number), "Close it, or remove it.")
            if any(cell.strip().strip("\ufeff\u200b") for cell in cells):
                yield SheetLine(number, cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"this is not CSV: {error}", Position(file, number), "Check its quotes.") from None


def _trimmed(line: SheetLine) -> SheetLine:
    return SheetLine(line.number, [cell.strip().strip("\ufeff\u200b") for cell in line.cells])


def _holds_numbers(cells: list[str], may_be_title: bool) -> bool:
    texts = (_LABEL.sub("", cell) if may_be_title else cell for cell in cells)
    return any(map(is_number, cells)) or any(map(_NUMBER_IN_TEXT.search, texts))


def _header(lines: Iterable[SheetLine], known: Known) -> tuple[int, SheetLine]:
    """The line with the most known columns, down to the first table's first row; and how many it has."""
    most, best = 0, SheetLine(0, [])
    for line in map(_trimmed, islice(lines, _LINES_ABOVE_HEADER)):
        if most > 1 and any(map(is_number, line.cells)) and not any(map(is_number, best.cells)):
            break
        if (count := known(line.cells)) > most:
            most, best = count, line
    return most, best


def _swallowed(line: SheetLine, delimiter: str, width: int) -> Iterator[Skipped]:
    """Two stray quotes make one cell of all the rows between them."""
    number = line.number
    for cell in line.cells:
        for place, piece in enumerate(cell.split("\n") if "\n" in cell else ()):
            number += place > 0
            if len(parts := piece.split(delimiter)) >= width and any(map(is_number, parts)):
                yield Skipped(number, f"it lies inside quotes that open on line {line.number}; check them")


def _text(path: Path) -> str:
    if path.suffix.lower() in _WORKBOOKS:
        raise InputError(
            "this is a workbook; export it as CSV", Position(str(path)), "Choose UTF-8, if asked."
        )
    try:
        return read_text(path, MAX_BYTES)
    except InputError as error:
        if error.position and error.position.line:  # The fault is in what it holds.
            raise InputError(
                error.cause, error.position, "In a spreadsheet, export it as CSV, in UTF-8."
            ) from None
        raise


def read_sheet(path: Path, known: Known) -> Sheet | None:
    """The first table of a file. Titles, comments and repeats of the header are passed over."""
    text, file = _text(path), str(path)
    found = {d: _header(_lines(text[:100_000], d, file, strict=False), known) for d in _DELIMITERS}
    delimiter = max(found, key=lambda d: found[d][0])
    count, header = found[delimiter]
    if not count:
        return None
    rows: list[SheetLine] = []
    skipped: list[Skipped] = []
    titles: list[int] = []
    headings, outside = _folded(header.cells), f"it stands above the header, on line {header.number}"
    for raw in _lines(text, delimiter, file):
        line = number, cells = _trimmed(raw)
        skipped += _swallowed(raw, delimiter, max(count, 2))
        is_below, is_text = number > header.number, not any(map(is_number, cells))
        is_comment = cells[0].startswith(("#", "```")) and (is_text or not any(cells[1:]))
        if number == header.number or (is_below and is_text and _folded(cells) == headings):
            outside = ""
        elif is_below and is_text and known(cells) >= min(count, 2):
            outside = f"it is under other headings, on line {number}; give each table a file of its own"
        elif not (outside or is_comment):
            rows.append(line)
        elif _holds_numbers(cells, not is_below):
            skipped.append(Skipped(number, outside or "it is a comment"))
        elif not is_below and any(map(str.isdigit, "".join(cells))):
            titles.append(number)
        if len(rows) + len(skipped) > MAX_ROWS:
            raise InputError(f"the table has more than {MAX_ROWS:,} rows", Position(file), "Split it.")
    return Sheet(header, rows, sorted(skipped), delimiter, titles)


def _folded(cells: list[str]) -> str:
    """Headings, but for the case of Latin letters and empty ones at the end."""
    return "\0".join(cell.lower() if cell.isascii() else cell for cell in cells).rstrip("\0")


def decimal_marks(sheet: Sheet, places: Iterable[int]) -> str:
    """The marks that a number in those columns may have: each that some cell of the table shows beyond doubt.

    If those columns show none, commas between the cells speak for a full stop."""
    chosen = {*places}
    own = marks_shown(cell for row in sheet.rows for p, cell in enumerate(row.cells) if p in chosen)
    others = marks_shown(cell for row in sheet.rows for p, cell in enumerate(row.cells) if p not in chosen)
    return "".join(sorted(others | (own or ({"."} if sheet.delimiter == "," else set()))))


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that looks like a formula."""
    return "'" + cell if cell.startswith(("=", "+", "-", "@")) and not is_number(cell) else cell


def as_csv(rows: Iterable[Iterable[str]], delimiter: str) -> str:
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter, lineterminator="\n").writerows(map(_as_text, row) for row in rows)
    return output.getvalue()
