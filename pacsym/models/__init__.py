"""A second reading of the kernel's terms, on finite probability spaces.

Contract: `check` gives evidence and never a verdict. A `Counterexample` has been confirmed in exact or
ball arithmetic: every assumption is certainly true in it, and the claim certainly false or undefined.
"""

from .checking import Examined, check
from .glancing import GLANCES, fails_somewhere, surely_fails
from .refuting import has_counterexample, has_model, refute, refute_by_climbing
from .supplied import Supplied

__all__ = [
    "GLANCES",
    "Examined",
    "Supplied",
    "check",
    "fails_somewhere",
    "has_counterexample",
    "has_model",
    "refute",
    "refute_by_climbing",
    "surely_fails",
]
