"""The divergence between two Gaussians with diagonal covariances, rounded up."""

import math
from typing import Any

import numpy as np
from flint import arb

from pacsym.errors import InputError
from pacsym.kernel.precision import precision

_BITS = 192


def _exact(array: np.ndarray) -> np.ndarray:
    """NumPy calls it safe to make a float of an integer, though above 2^53 that rounds."""
    return array if array.dtype.kind in "iu" else array.astype(float, casting="safe")


def _columns(**arrays: Any) -> list[list[float]]:
    try:
        values = [_exact(np.asarray(array)) for array in arrays.values()]
    except (TypeError, ValueError):
        raise InputError("gaussian_kl cannot read its arguments as floats") from None
    # Broadcasting (d,) against (d, 1) would count every coordinate d times.
    if len(shapes := {value.shape for value in values if value.ndim}) > 1:
        cause = f"the arrays have different shapes: {', '.join(map(str, sorted(shapes)))}"
        raise InputError(cause, None, "Give arrays of one shape, or single numbers.")
    for name, value in zip(arrays, values, strict=True):
        if not np.isfinite(value).all() or (name.endswith("std") and (value <= 0).any()):
            raise InputError(f"`{name}` must be finite{' and positive' * name.endswith('std')} throughout")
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
        value = float(total.upper())
        return value if arb(value) >= total else math.nextafter(value, math.inf)
