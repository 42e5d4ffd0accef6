"""A sheet's rows as inputs: the certified bound of each, and the check of the one that it reports."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Literal

from pacsym.errors import InputError, Position
from pacsym.kernel.terms import Var
from pacsym.learning.decimals import plain, up
from pacsym.learning.statements import KL, RHAT, R

from ..catalog import NamedBound
from .columns import is_percent, listing
from .evaluation import INPUTS, Sampling, confidence, evaluate, parameters, read_inputs, spending
from .figures import Figure, Fineness, figure, has_percent_sign
from .sheets import Sheet, SheetLine, decimal_marks

Check = Literal["", "ok", "within rounding", "too few digits", "too low"]
_ONE = Fraction(1)
_SUMMARY = re.compile(r"(grand |sub)?totals?:?|sum|average", re.IGNORECASE)
_ROUNDED = ("risk", "kl", "reported")


@dataclass(frozen=True, slots=True)
class InputRow:
    line: int
    cells: list[str]
    bound: str = ""  # rounded up; empty if there is an error
    confidence: str = ""
    check: Check = ""  # of the reported bound
    error: str = ""

    JSON = "line bound? confidence? check? error?"


def _option(role: str, bound: NamedBound) -> str:
    return f"--set {role}" if role in parameters(bound.statement) else f"--{role.replace('_', '-')}"


def _lines(rows: Iterable[SheetLine | InputRow], most: int = 8) -> str:
    found = [row.line if isinstance(row, InputRow) else row.number for row in rows]
    more = f" and {len(found) - most:,} more" * (len(found) > most)
    return f"line{'s' * (len(found) > 1)} {', '.join(map(str, found[:most]))}{more}"


class RowReader:
    def __init__(
        self,
        bound: NamedBound,
        sheet: Sheet,
        places: Mapping[str, int],
        defaults: Mapping[str, Fraction],
        digits: int,
    ) -> None:
        self.bound, self.sheet, self.places, self.defaults, self.digits = (
            bound,
            sheet,
            places,
            defaults,
            digits,
        )
        self.headings = {role: sheet.header.cells[place] for role, place in places.items()}
        self.percent = {role for role, heading in self.headings.items() if is_percent(heading)}
        self.marks = decimal_marks(sheet, places.values())
        # Every row may end in a delimiter. If only some do, an unquoted `1,380` may have shifted their cells.
        self.width = max(len(sheet.header.cells), min(len(row.cells) for row in sheet.rows))

    def _cell(self, line: SheetLine, role: str) -> str:
        """With its column's unit. It is empty if there is no such column."""
        place = self.places.get(role, len(line.cells))
        cell = line.cells[place] if place < len(line.cells) else ""
        return cell + "%" if cell and role in self.percent and not has_percent_sign(cell) else cell

    def _column(self, role: str) -> Iterator[tuple[SheetLine, Figure]]:
        """The cells that can be read."""
        for line in self.sheet.rows:
            with suppress(InputError):
                if cell := self._cell(line, role):
                    yield line, figure(cell, role, self.marks)

    def _figures(self, line: SheetLine) -> dict[str, Figure]:
        cells, count = line.cells, len(self.sheet.header.cells)
        # A row may stop before a reported bound, and before nothing else that is used.
        is_cut = any(place >= len(cells) for role, place in self.places.items() if role != "reported")
        if len(cells) > self.width or any(cells[count:]) or is_cut:
            raise InputError(f"this row has {len(cells)} cells, and the header {count}")
        own = {
            role: figure(cell, role, self.marks) for role in self.places if (cell := self._cell(line, role))
        }
        if not own:
            raise InputError(f"this row has nothing under {listing([*self.headings.values()])}")
        return {role: Figure(value) for role, value in self.defaults.items()} | own

    @cached_property
    def _fineness(self) -> dict[str, Fineness]:
        return {role: Fineness.of(number for _, number in self._column(role)) for role in _ROUNDED}

    @cached_property
    def _has_percentages(self) -> bool:
        cells = (self._cell(line, role) for line in self.sheet.rows for role in ("risk", "reported"))
        return any(has_percent_sign(cell) for cell in cells)

    @cached_property
    def _above_one(self) -> list[SheetLine]:
        """The rows whose reported bound has no unit, and is too large for a probability."""
        large = (line for line, number in self._column("reported") if number.value > 1)
        return [line for line in large if not has_percent_sign(self._cell(line, "reported"))]

    def _require_unit(self, line: SheetLine, reported: Fraction, risk: Fraction, certified: Fraction) -> None:
        """Among percentages, a bare number may be one too, unless that would put it below its own risk."""
        cell = self._cell(line, "reported")
        matters = reported / 100 < certified and not has_percent_sign(cell) and self._has_percentages
        if matters and (reported / 100 >= risk or self._above_one):
            raise InputError(
                f"the reported bound {cell} may be in percent, as other numbers here are; "
                "put % in its heading, or write the table without percentages"
            )

    def _capped(self, risk: Fraction) -> Fraction:
        return min(risk, _ONE) if R in self.bound.statement.unit else risk

    def _is_explained(
        self, values: dict[Var, Fraction], figures: Mapping[str, Figure], sampling: Sampling | None
    ) -> bool:
        """Whether the reported bound could be right, if it, the risk and the divergence were rounded so."""
        most = (figures["reported"].value + figures["reported"].rounding) * (1 + Fraction(1, 10**15))
        risks, divergences = (
            sorted(
                {max(figures[name].value + sign * figures[name].rounding, Fraction(0)) for sign in (-1, 0, 1)}
            )
            if name in figures
            else [values.get(INPUTS[name], Fraction(0))]
            for name in ("risk", "kl")
        )
        for risk, kl in product(risks, divergences):
            with suppress(InputError):  # That corner is outside the hypotheses.
                least = evaluate(self.bound, {**values, RHAT: risk, KL: kl}, self.digits, sampling).risk
                if most >= self._capped(least):
                    return True
        return False

    def _shortfall(
        self, values: dict[Var, Fraction], figures: Mapping[str, Figure], sampling: Sampling | None
    ) -> Check:
        if not self._is_explained(values, figures, sampling):
            return "too low"
        finer = {role: self._fineness[role].restored(figures[role]) for role in _ROUNDED if role in figures}
        return "within rounding" if self._is_explained(values, finer, sampling) else "too few digits"

    def _row(self, line: SheetLine) -> InputRow:
        if _SUMMARY.fullmatch(line.cells[0]):
            raise InputError(f"`{line.cells[0]}` looks like a summary, not a run; remove or rename it")
        figures = self._figures(line)
        given = {name: number.value for name, number in figures.items()}
        reported = given.pop("reported", None)
        sampling, values = Sampling.of(given), read_inputs(self.bound, given)
        found = evaluate(self.bound, values, self.digits, sampling)
        check: Check = ""
        if reported is not None:
            certified = self._capped(found.risk)
            check = "ok" if reported >= certified else self._shortfall(values, figures, sampling)
            if check != "too low":
                self._require_unit(line, reported, values.get(RHAT, Fraction(0)), certified)
        level = confidence(spending(self.bound, found.values, sampling))
        return InputRow(line.number, line.cells, up(found.risk, self.digits), level, check)

    def row(self, line: SheetLine) -> InputRow:
        try:
            return self._row(line)
        except InputError as error:
            return InputRow(line.number, line.cells, error=error.cause)

    def shared_roles(self, where: Position) -> Iterator[str]:
        """What to say of each option that a column gives too. One that would serve no row is refused."""
        for role in (role for role in self.defaults if role in self.places):
            option, heading, value = _option(role, self.bound), self.headings[role], self.defaults[role]
            empty = [line for line in self.sheet.rows if not self._cell(line, role)]
            other = [line for line, number in self._column(role) if number.value != value]
            if other and not empty:
                cause = f"{option} is {plain(value)}, but the column `{heading}` differs on {_lines(other)}"
                remedy = f"Drop {option} to use the column, or add `--column {role}=` to leave it unused."
                raise InputError(cause, where, remedy)
            if other:
                yield (
                    f"{option} {plain(value)} serves only where `{heading}` is empty, on {_lines(empty)}. "
                    f"The column overrides it on {_lines(other)}."
                )

    def remarks(self, rows: list[InputRow], unused: list[str]) -> Iterator[str]:
        units = {role: " in percent" * (role in self.percent) for role in self.headings}
        found = [f"{role} from {listing([heading])}{units[role]}" for role, heading in self.headings.items()]
        given = [
            f"{role} = {plain(x)} as given" for role, x in self.defaults.items() if role not in self.places
        ]
        yield f"Read {', '.join([*found, *given])}."
        if unused:
            yield f"Columns not used: {listing(unused)}."
        if not any(row.check for row in rows):
            remedy = " To check a column, add --column reported=HEADING." * ("reported" not in self.places)
            yield f"No reported bound was checked.{remedy}"
        elif silent := [row for row in rows if not (row.check or row.error)]:
            yield f"No bound is reported, and so none was checked, on {_lines(silent)}."
        if self._above_one and not self._has_percentages:
            yield (
                f"The reported bound is above 1, and says nothing, on {_lines(self._above_one)}. "
                "If it is in percent, put % in its heading."
            )
