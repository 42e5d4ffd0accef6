"""A table of certified bounds, as a LaTeX `tabular` that needs only booktabs."""

import re

from pacsym.bounds.certify.tables import BoundTable

from .tex import escaped

_NUMBER = re.compile(r"([-+]?\d[\d.,]*)(?:[eE]([-+]?\d{1,9}))?")


def _cell(text: str) -> str:
    if match := _NUMBER.fullmatch(text):
        power = rf" \cdot 10^{{{int(match[2])}}}" if match[2] else ""
        return f"${match[1].replace(',', '{,}')}{power}$"
    return as_text(text)


def as_text(text: str) -> str:
    """With none of the reports' macros. After `\\\\`, a star would be taken for part of the command."""
    return re.sub(r"\\pacbr\{\d+\}", "", escaped(text)).replace("*", "{*}")


def latex_table(table: BoundTable) -> str:
    header, *rows = table.grid()
    columns = zip(*rows, strict=True)
    alignment = "".join(
        "r" if all(_NUMBER.match(cell) for cell in column if cell) else "l" for column in columns
    )
    first, *rest = (" & ".join(map(_cell, row)) + r" \\" for row in (header, *rows))
    lines = [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", first, r"\midrule", *rest, r"\bottomrule"]
    lines += [
        rf"\multicolumn{{{len(header)}}}{{l}}{{{_cell(f'Provided that {text}.')}}} \\"
        for text in table.unchecked
    ]
    return "\n".join([*lines, r"\end{tabular}", ""])
