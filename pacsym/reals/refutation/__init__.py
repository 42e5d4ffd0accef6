"""Finds points at which real inequalities fail.

Contract: the search may be wrong in any way, since a point is returned only after `Point` has
confirmed it on the formulas as given, in exact or ball arithmetic. Work is counted and random
choices are seeded, so the answer is the same in every run. None means only that nothing was found.
"""

from pacsym.numbers.points import Point

from .search import QUICK, THOROUGH, refute, satisfy

__all__ = ["QUICK", "THOROUGH", "Point", "refute", "satisfy"]
