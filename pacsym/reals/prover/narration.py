"""From the moves of a proof to its explanation, which leaves out what is routine."""

from collections.abc import Sequence

from pacsym.kernel.terms import Num, Term
from pacsym.logic.notation import replaced
from pacsym.sentences import Sentence

from .problems import Move
from .shapes import INEQUALITIES
from .wording import readable

#: The steps of a proof: none if it is routine, and None if its case cannot arise.
Account = tuple[Sentence, ...] | None


def tell(move: Move, accounts: Sequence[Account]) -> Account:
    if accounts and all(account is None for account in accounts) and not move.says:
        return None
    if move.minor and not any(accounts):
        return ()
    steps = _below(move, accounts)
    if move.names:
        steps = tuple(step.map(lambda term: replaced(term, dict(move.names))) for step in steps)
    return (Sentence(move.says), *steps) if move.says else steps


def _below(move: Move, accounts: Sequence[Account]) -> tuple[Sentence, ...]:
    possible = [
        (h, a) for h, a in zip(move.headings or [()] * len(accounts), accounts, strict=True) if a is not None
    ]
    steps: list[Sentence] = []
    for heading, account in possible:
        if heading and account and (move.says or len(possible) > 1):
            steps.append(Sentence((*heading, ":"), account))
        elif heading and not account and not move.says and any(accounts):
            steps.append(Sentence((*heading, ", this is arithmetic.")))
        elif heading == () and not account and move.says:
            steps.append(Sentence(("What remains is arithmetic.",)))
        elif heading is not None:
            steps += account
    return tuple(steps)


def _is_evident(step: Sentence) -> bool:
    """Whether all that a step says is a comparison of two numerals, such as `0 <= 1`."""
    if step.steps:
        return step.pieces[-1] == ":" and all(map(_is_evident, step.steps))
    terms = [piece for piece in step.pieces if isinstance(piece, Term)]
    return bool(terms) and all(
        t.op in INEQUALITIES and all(isinstance(o, Num) for o in t.operands) for t in terms
    )


def _pruned(steps: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """The sentence "the difference is positive at x = 1" needs no proof if the value there is a numeral."""
    kept: list[Sentence] = []
    for step in steps:
        if not _is_evident(step):
            kept.append(Sentence(step.pieces, _pruned(step.steps)))
        elif step.steps and step.pieces[0] != "At ":
            kept.append(Sentence((*step.pieces[:-1], ", this is arithmetic.")))
        elif not step.steps:
            kept.append(Sentence(("What remains is arithmetic.",)))
    return tuple(kept)


def explanation(goal: Term, account: Account) -> Sentence:
    if account is None:
        return Sentence(("By arithmetic, the hypotheses contradict each other.",))
    steps = tuple(step.map(readable) for step in account)
    if all(map(_is_evident, steps)):
        return Sentence(("By algebra and polynomial arithmetic, ", goal, "."))
    steps = _pruned(steps)
    if len(steps) == 1 and not steps[0].steps:
        return steps[0]
    return Sentence(
        ("The hypotheses contradict each other.",) if goal.op == "false" else ("We show that ", goal, "."),
        steps,
    )
