"""What SymPy lacks for the statements of learning theory. docs/manual/sympy.md is the manual.

Contract: these are ordinary SymPy objects, and what SymPy does with them is its opinion. Only
`pacsym.check` turns one into a verdict.
"""

from .binders import AlmostSurely, Exists, Expectation, ForAll, Probability, Supremum, WithProbability
from .functions import Cases, Holds, kl, library_function
from .laws import KL, Draws, FiniteLaw

__all__ = [
    "KL", "AlmostSurely", "Cases", "Draws", "Exists", "Expectation", "FiniteLaw", "ForAll", "Holds",
    "Probability", "Supremum", "WithProbability", "kl", "library_function",
]  # fmt: skip
