"""Runs the lines of one proof through the tactics.

Contract: `attempt` always returns a theorem of the result's statement. A step that fails is
replaced by a postulate named GAP, so that the steps after it are still checked. Only a search with
limited patience gives up instead, by raising `Abandoned`.
"""

from .citations import search_for
from .script import attempt, has_outline, outline
from .vacuity import is_vacuous
from .well_formed import beyond_doubt

__all__ = ["attempt", "beyond_doubt", "has_outline", "is_vacuous", "outline", "search_for"]
