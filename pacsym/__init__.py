"""pacsym checks the proofs of PAC-Bayes bounds.

The public API is the table below. Each name is imported when first used, so `import pacsym` is free.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

#: Public name -> the module that defines it.
_EXPORTS = {
    "InputError": "pacsym.errors",
    "audit": "pacsym.bounds.audit.auditing",
    "bound": "pacsym.bounds.certify.certificates",
    "bound_table": "pacsym.bounds.certify.tables",
    "check": "pacsym.checking.notebooks",
    "compare": "pacsym.bounds.compare.comparing",
    "derive": "pacsym.deriving.api",
    "discrete_kl": "pacsym.bounds.certify.votes",
    "gaussian_kl": "pacsym.bounds.certify.gaussians",
    "kl_inverse": "pacsym.learning.inversion",
    "kl_inverse_derivatives": "pacsym.learning.inversion",
    "latex_paragraph": "pacsym.report.certificates",
    "report": "pacsym.report.api",
    "prove": "pacsym.inequalities.proving",
    "sharpen": "pacsym.inequalities.sharpening",
    "verify": "pacsym.checking.runs",
    "vote_bound": "pacsym.bounds.certify.votes",
}
__all__ = sorted(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'pacsym' has no attribute {name!r}")
    return getattr(import_module(_EXPORTS[name]), name)


def __dir__() -> list[str]:
    return __all__


class _Package(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """Importing the package `pacsym.report` must not hide the function of that name."""
        if not (name in _EXPORTS and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
