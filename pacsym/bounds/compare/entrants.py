"""A bound as it enters a comparison."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from pacsym.kernel.terms import Var

from ..catalog import NamedBound


class Entrant(NamedTuple):
    bound: NamedBound
    values: Mapping[Var, Fraction]
    label: str  # with the parameters that were set
