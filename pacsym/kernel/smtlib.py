"""Quantifier-free formulas as SMT-LIB text.

Only connectives, `if`, comparisons, numerals, + and * are interpreted. Any other subterm is an
atom, keyed by the term itself. Atoms of every sort but `prop` become reals: a model has finitely
many of them, so it embeds, and `unsat` carries back. No name of the user's reaches the text.
"""

from collections.abc import Sequence

from .memory import memo
from .sorts import PROP, Refused
from .terms import Num, Term

MAX_DEGREE = 400
OPERATORS = {
    "true": "true", "false": "false", "not": "not", "and": "and", "or": "or", "implies": "=>",
    "eq": "=", "if": "ite", "le": "<=", "lt": "<", "add": "+", "mul": "*",
}  # fmt: skip


@memo
def _template(formula: Term) -> tuple[str, tuple[Term, ...]]:
    """The assertion of a formula, with a numbered blank for each of its atoms."""
    lets: list[str] = []
    atoms: list[Term] = []
    done: dict[Term, tuple[str, int]] = {}

    def translate(term: Term) -> tuple[str, int]:
        """The text and the degree."""
        if isinstance(term, Num):
            top, bottom = term.value.as_integer_ratio()
            text = f"{abs(top)}.0" if bottom == 1 else f"(/ {abs(top)}.0 {bottom}.0)"
            return f"(- {text})" if top < 0 else text, 0
        if term.op not in OPERATORS:
            atoms.append(term)
            return f"{{{len(atoms) - 1}}}", 1
        if not term.operands:
            return OPERATORS[term.op], 0
        texts, degrees = zip(*map(visit, term.operands), strict=True)
        text = f"({OPERATORS[term.op]} {' '.join(texts)})"
        degree = sum(degrees) if term.op == "mul" else max(degrees)
        if degree > MAX_DEGREE:
            raise Refused("the degree is too high for z3")
        if len(text) > 200:  # Name long texts, so that shared subterms stay shared.
            lets.append(f"(let ((t{len(lets)} {text})) ")
            text = f"t{len(lets) - 1}"
        return text, degree

    def visit(term: Term) -> tuple[str, int]:
        if term not in done:
            done[term] = translate(term)
        return done[term]

    text, _ = visit(formula)
    return f"(assert {''.join(lets)}{text}{')' * len(lets)})", tuple(atoms)


def encode(formulas: Sequence[Term]) -> tuple[str, dict[str, Term]]:
    """A script that asserts the formulas, and the atom behind each of its constants."""
    templates = [_template(formula) for formula in formulas]
    distinct = dict.fromkeys(atom for _, atoms in templates for atom in atoms)
    names = {atom: f"a{place}" for place, atom in enumerate(distinct)}
    lines = [f"(declare-const {a} {'Bool' if atom.sort is PROP else 'Real'})" for atom, a in names.items()]
    lines += [text.format(*map(names.get, atoms)) for text, atoms in templates]
    return "".join(lines), {name: atom for atom, name in names.items()}
