"""Which names belong to the language, and which the library only lends until an author wants them."""

from collections.abc import Mapping

from pacsym.kernel.memory import memo
from pacsym.kernel.terms import Const, Lam, Term
from pacsym.logic.notation import BIND, PROCESS

#: Defined constants that have syntax, and no name of their own.
UNWRITTEN = ("exists", "almost_surely", "with_probability", "iid")
#: The definitions that the reader, the printers and the models know by name.
CORE = frozenset(
    "abs min max cosh sinh tanh floor ceil pow rpow kl kl_domain convex convex_set density finite_kl map".split()  # noqa: E501, SIM905
)
LENT = frozenset({"bind", "process"})
_PRIMITIVE = {"bind": BIND.name, "process": PROCESS.name}


@memo
def _written_in(term: Term) -> frozenset[str]:
    """The constants that a reader meets in a term, and in the definitions that are printed with it."""
    if isinstance(term, Const):
        is_printed = term.body is not None and term.name not in (*UNWRITTEN, *CORE, "join")
        return _written_in(term.body) | {term.name} if term.body and is_printed else frozenset({term.name})
    return (
        _written_in(term.body) if isinstance(term, Lam) else frozenset().union(*map(_written_in, term.args))
    )


def resting_on(name: str, constants: Mapping[str, Term]) -> frozenset[str]:
    """The constant, and those whose definitions would read otherwise if its name meant something else."""
    inner = _PRIMITIVE.get(name, name)
    return frozenset({name, *(other for other, value in constants.items() if inner in _written_in(value))})
