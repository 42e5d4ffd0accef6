"""Real inequalities as people paste them: plain text, Unicode, LaTeX or SymPy relationals.

Contract: every name but `e`, `pi` and the functions is a real variable. Text that has two
reasonable readings is refused with both; it is never guessed at.
"""

from .expressions import to_sympy
from .reading import Claim, Relation, find_variable, read_claim, variable_name

__all__ = ["Claim", "Relation", "find_variable", "read_claim", "to_sympy", "variable_name"]
