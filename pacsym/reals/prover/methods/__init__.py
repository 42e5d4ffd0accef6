"""The methods, in the order in which they are tried."""

from typing import NamedTuple

from ..problems import Method
from . import (
    abstraction,
    boxes,
    cases,
    combinations,
    comparison,
    concavity,
    envelopes,
    hypotheses,
    integers,
    inversion,
    monotone,
    polynomial,
    preparation,
    reshaping,
    signs,
    substitution,
)


class Listed(NamedTuple):
    name: str
    method: Method
    least: int = 0  # the cost of its cheapest move


#: The first of these that applies is the only move.
PREPARATIONS: tuple[Method, ...] = (
    preparation.hypotheses,
    preparation.connectives,
    preparation.definitions,
    preparation.opaque_terms,
    preparation.equations,
)

#: In order of `least`.
METHODS = (
    Listed("ball arithmetic", polynomial.constants),
    Listed("comparing parts", comparison.by_parts),
    Listed("lowering powers", comparison.lower_powers),
    Listed("taking logarithms", comparison.logarithms),
    Listed("polynomial arithmetic", polynomial.arithmetic),
    Listed("dropping hypotheses", hypotheses.weakening),
    Listed("eliminating variables", hypotheses.projection),
    Listed("case splits", cases.disjunctions),
    Listed("case splits", cases.conditionals),
    Listed("algebra", hypotheses.equations),
    Listed("algebra", integers.powers),
    Listed("integer cases", integers.relaxation),
    Listed("algebra", cases.equalities),
    Listed("contradiction", cases.contradictions),
    Listed("solving hypotheses", hypotheses.solved_bounds),
    Listed("naming logarithms", abstraction.logarithms),
    Listed("Taylor and Pade bounds", envelopes.in_hypotheses),
    Listed("contraposition", inversion.contraposition),
    Listed("factoring", signs.products),
    Listed("tangents", envelopes.tangents),
    Listed("factoring", signs.normal_forms),
    Listed("absorbing logarithms", inversion.absorption),
    Listed("combining hypotheses", combinations.with_hypotheses),
    Listed("taking logarithms", reshaping.logarithms),
    Listed("exponentiating", reshaping.exponentials),
    Listed("changing variables", substitution.radicals),
    Listed("squaring", reshaping.squares),
    Listed("derivatives", monotone.anchors),
    Listed("interval subdivision", boxes.subdivision),
    Listed("facts about exp and log", polynomial.known_facts, 1),
    Listed("splitting ranges", monotone.splits, 1),
    Listed("splitting ranges", boxes.cuts, 1),
    Listed("concavity", concavity.between_ends, 1),
    Listed("changing variables", substitution.compactions, 1),
    Listed("Taylor and Pade bounds", envelopes.in_goal, 1),
)
