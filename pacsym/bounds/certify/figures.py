"""A cell's number, however a spreadsheet writes it, and how far it may have been rounded."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from pacsym.errors import InputError
from pacsym.learning.decimals import DECIMAL, exact

#: The minus sign, and the full-width forms of ASCII.
_SIGNS = {ord("−"): ord("-"), **{code + 0xFEE0: code for code in range(0x21, 0x7F)}}
_GROUPED = r"[+-]?[1-9]\d{{0,2}}(?:[{0}]\d{{3}})+"
_SPACED = re.compile(_GROUPED.format(" '’_") + r"(?:[.,]\d*)?%?")
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}%?")
_STYLES = {
    mark: re.compile(rf"(?:{_GROUPED.format(other)}|[+-]?\d*)(?:[{mark}]\d*)?(?:[eE][+-]?\d+)?%?")
    for mark, other in (".,", ",.")
}


def _tidy(cell: str) -> str:
    text = re.sub(r"\s", " ", cell).translate(_SIGNS).replace(" %", "%")
    text = text.removeprefix("'")
    return re.sub("[ '’_]", "", text) if _SPACED.fullmatch(text) else text


def _marks(text: str) -> str:
    """The decimal marks under which the text is a number."""
    return "".join(mark for mark, style in _STYLES.items() if style.fullmatch(text))


def is_number(cell: str) -> bool:
    return bool(re.search(r"\d", cell) and _marks(_tidy(cell.strip())))


def has_percent_sign(cell: str) -> bool:
    return cell.endswith(("%", "％"))


def marks_shown(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell uses beyond doubt."""
    marked = {cell for cell in cells if "." in cell or "," in cell or not cell.isascii()}
    return {marks for cell in marked if is_number(cell) and len(marks := _marks(_tidy(cell))) == 1}


class Figure(NamedTuple):
    value: Fraction
    rounding: Fraction = Fraction(0)  # half a unit of its last digit
    digits: int = 0  # significant ones, down to that digit
    is_padded: bool = False  # it ends as 0.10 does, so no zeros were dropped


def figure(cell: str, name: str, marks: str) -> Figure:
    """A cell's number, in a table that uses those decimal marks."""
    text = _tidy(cell)
    own = _marks(text)
    if len(marks) != 1 and _AMBIGUOUS.fullmatch(text):
        cause = f"`{name}` is {text}, which has two readings in this table"
        raise InputError(f"{cause}; write it with no thousands separator, or with a fourth decimal")
    mark = own if len(own) == 1 else marks[:1]
    if own:
        text = text.replace("," if mark == "." else ".", "").replace(",", ".")
    value, decimal = exact(text, name), DECIMAL.fullmatch(text.removesuffix("%"))
    if decimal is None:
        return Figure(value)
    whole, _, decimals = re.split("[eE]", decimal[0])[0].lstrip("+-").partition(".")
    unit = Fraction(10) ** (int(decimal[1] or 0) - len(decimals) - 2 * text.endswith("%"))
    return Figure(value, unit / 2, len((whole + decimals).lstrip("0")), decimals[1:].endswith("0"))


class Fineness(NamedTuple):
    """How finely a column is written. A cell may be finer than it looks: spreadsheets drop trailing zeros."""

    rounding: Fraction  # the least of any cell
    digits: int  # the most

    @classmethod
    def of(cls, column: Iterable[Figure]) -> "Fineness":
        rounded = [figure for figure in column if figure.rounding]
        least = min((figure.rounding for figure in rounded), default=Fraction(0))
        return cls(least, max((figure.digits for figure in rounded), default=0))

    def restored(self, figure: Figure) -> Figure:
        """With as many zeros as the column has room for. A lone digit tells nothing, and counts as exact."""
        if figure.is_padded:
            return figure
        if not figure.rounding or len(str(abs(figure.value) / figure.rounding / 2).rstrip("0")) < 2:
            return Figure(figure.value)
        return figure._replace(
            rounding=max(self.rounding, figure.rounding / 10 ** (self.digits - figure.digits))
        )
