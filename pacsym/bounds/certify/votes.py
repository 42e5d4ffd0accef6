"""From arrays to a certificate for a weighted vote. Each statistic is exact, or is rounded up."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, fmpq

from pacsym.errors import InputError
from pacsym.kernel.precision import precision
from pacsym.learning.decimals import DEFAULT_DIGITS, Number, float_above, up

from .certificates import Certificate, bound
from .gaussians import numbers_in

#: The library's bound of each order. Each grows with the risk and the divergence.
_BOUNDS = {1: "vote_kl", 2: "tandem_kl"}
_BITS, _DIGITS = 192, 15


def _shares(weights: Any, name: str) -> list[int]:
    """Whole numbers in exactly the proportions of the weights."""
    values = numbers_in(weights, name)
    if values.ndim != 1 or (values < 0).any() or not values.any():
        raise InputError(f"`{name}` must be one row of numbers, none negative and not all 0")
    exact = [Fraction(value) for value in values.tolist()]
    scale = math.lcm(*(value.denominator for value in exact))
    return [int(value * scale) for value in exact]


def _divergence(posterior: list[int], prior: Any) -> arb:
    others = [1] * len(posterior) if prior is None else _shares(prior, "prior")
    if len(others) != len(posterior):
        raise InputError(f"there are {len(posterior)} weights, and {len(others)} in the prior")
    if any(q and not p for q, p in zip(posterior, others, strict=True)):
        raise InputError("the divergence is infinite: a weight is positive where the prior is 0")
    total, other = sum(posterior), sum(others)
    terms = (
        arb(fmpq(q, total)) * arb(fmpq(q * other, p * total)).log()
        for q, p in zip(posterior, others, strict=True)
        if q
    )
    return sum(terms, arb(0))


def discrete_kl(weights: Any, prior: Any = None) -> float:
    """KL(weights, prior) in nats, rounded up. Each is scaled to sum to 1. By default the prior is uniform."""
    with precision(_BITS):
        return float_above(_divergence(_shares(weights, "weights"), prior))


def _errors(losses: Any, voters: int) -> np.ndarray:
    errors = numbers_in(losses, "losses")
    if errors.ndim != 2 or len(errors) != voters or not errors.size:
        remedy = "Give a row for each voter, and a column for each held-out point."
        raise InputError(
            f"there are {voters} weights, and the losses have the shape {errors.shape}", None, remedy
        )
    if not np.isin(errors, (0, 1)).all():
        raise InputError("each loss must be 0 or 1", None, "Give `predictions != labels`.")
    return errors.astype(float)  # Counts below 2^53 are exact, and are multiplied far faster.


def vote_bound(
    losses: Any,
    weights: Any,
    *,
    delta: Number,
    prior: Any = None,
    order: int = 2,
    digits: int = DEFAULT_DIGITS,
) -> Certificate:
    """Bound the risk of a weighted plurality vote: by `tandem_kl`, or with `order=1` by `vote_kl`.

    `losses[j, i]` is 1 if voter j errs on point i. No voter, nor the prior, may depend on those points.
    The weights may. Weights and prior are scaled to sum to 1, and by default the prior is uniform.
    """
    if type(order) is not int or order not in _BOUNDS:
        raise InputError(f"`order` cannot be {order!r}", None, "Give 1, or 2 for the tandem bound.")
    shares = np.array(_shares(weights, "weights"), dtype=object)
    errors = _errors(losses, len(shares))
    counts = (errors.sum(axis=1) if order == 1 else errors @ errors.T).astype(np.int64).astype(object)
    weighted = counts @ shares if order == 1 else shares @ counts @ shares
    risk = Fraction(weighted, shares.sum() ** order * errors.shape[1])
    with precision(_BITS):
        kl = up(_divergence(list(shares), prior), _DIGITS)
    return bound(_BOUNDS[order], n=errors.shape[1], risk=up(risk, _DIGITS), kl=kl, delta=delta, digits=digits)
