"""The divergence between two Gaussians with diagonal covariances, rounded up: `gaussian_kl_diagonal`."""

from typing import Any

import numpy as np
from flint import arb

from pacsym.errors import InputError
from pacsym.kernel.precision import precision
from pacsym.learning.decimals import float_above

_BITS = 192


def numbers_in(array: Any, name: str) -> np.ndarray:
    """Integers stay so. NumPy calls it safe to make floats of them, though above 2^53 that rounds."""
    try:
        values = np.asarray(array)
        values = values if values.dtype.kind in "iu" else values.astype(float, casting="safe")
    except (TypeError, ValueError):
        raise InputError(f"cannot read `{name}` as floats") from None
    if not np.isfinite(values).all():
        raise InputError(f"`{name}` must be finite throughout")
    return values


def _columns(**arrays: Any) -> list[list[float]]:
    values = [numbers_in(array, name) for name, array in arrays.items()]
    # Broadcasting (d,) against (d, 1) would count every coordinate d times.
    if len(shapes := {value.shape for value in values if value.ndim}) > 1:
        cause = f"the arrays have different shapes: {', '.join(map(str, sorted(shapes)))}"
        raise InputError(cause, None, "Give arrays of one shape, or single numbers.")
    for name, value in zip(arrays, values, strict=True):
        if name.endswith("std") and (value <= 0).any():
            raise InputError(f"`{name}` must be finite and positive throughout")
    return [value.ravel().tolist() for value in np.broadcast_arrays(*values)]


def gaussian_kl(mean: Any, std: Any, prior_mean: Any, prior_std: Any) -> float:
    """KL(N(mean, std^2), N(prior_mean, prior_std^2)) in nats, summed over coordinates and rounded up.

    Each argument is an array or one number for all coordinates. `std` is not a variance."""
    columns = _columns(mean=mean, std=std, prior_mean=prior_mean, prior_std=prior_std)
    with precision(_BITS):
        total = arb(0)
        for centre, width, prior_centre, prior_width in zip(*columns, strict=True):
            ratio, shift = arb(width) / prior_width, (arb(centre) - prior_centre) / prior_width
            total += (shift * shift + (ratio - 1) * (ratio + 1)) / 2 - ratio.log()
        return float_above(total)
