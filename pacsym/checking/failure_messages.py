"""Why a step or a result is not proved, in the author's terms."""

from collections.abc import Sequence

from pacsym.kernel.terms import Term
from pacsym.language.presentation import without_conditions
from pacsym.language.readback import show_term
from pacsym.language.scope import Scope
from pacsym.language.statements import Result
from pacsym.logic.notation import conjuncts, heads
from pacsym.proofs.steps import Failure, Step
from pacsym.results import Verdict
from pacsym.tactics.context import NearMiss

from .checked import Checked, CheckedStep

MAX_NAMED = 6
MAX_FORMULA = 600
_SMALLER_STEP = "No counterexample was found. Try a smaller step."
NO_CASE = "there is no case in which its hypotheses hold and its terms have values"
_SUPPLY_IT = "Prove it on an earlier line or, if it does not follow, add it as a hypothesis."
#: What each of these asks of a function of the sample.
_FORESIGHT = {
    "adapted": "A process may not look ahead: its value at time `t` may depend only on the points up to `t`.",
    "predictable": "A rate at time `t` may depend only on the points before `t`, not on the present one.",
    "reads_first": "What is learnt on the first points may not depend on a later one.",
}
_WHOLE_POWER = (
    "If the exponent is whole, declare it `nat` or `int` before the power, or write `pow(x, k)`. "
    "Any other power needs the sign of its base."
)


def _formula(term: Term, step: Step, scope: Scope) -> str:
    text = show_term(without_conditions(term, scope), step.names)
    return text if len(text) <= MAX_FORMULA else text[:MAX_FORMULA] + " ..."


def open_goal(failure: Failure, step: Step, verdict: Verdict, scope: Scope) -> str:
    """What was left to prove, unless the line or the advice says so already."""
    is_written = step.line.kind in ("have", "link", "show")
    if failure.kind != "open" or (is_written and verdict != "unknown"):
        return ""
    goal = _formula(failure.goal, step, scope)
    return "" if is_written and goal == _formula(step.claim, step, scope) else goal


def headline(failure: Failure, verdict: Verdict) -> str:
    if verdict != "unknown":
        return "this step is false" if verdict == "refuted" else "a term of this step can have no value"
    return {
        "undefined": "could not show that every term of this step has a value",
        "premise": f"`{failure.citation}` matches, but one of its hypotheses is not proved",
        "mismatch": f"`{failure.citation}` does not match this step",
        "order": "this step chooses after the sample what must be fixed before it",
        "open": "could not prove this step",
    }[failure.kind]


def advice(failure: Failure, step: Step, verdict: Verdict, scope: Scope) -> tuple[str, ...]:
    """What the tactics found, and what the author can do about it.

    Once a step is known to fail, where the search stopped is moot, unless it explains the failure.
    """
    misses = [miss for miss in failure.nearest if verdict == "unknown" and miss.needs is not failure.goal]
    return (
        *_about_reasons(failure, step, verdict, scope),
        *filter(None, [_FORESIGHT.get(failure.goal.op) or _FORESIGHT.get(step.claim.op)]),
        *(_near_miss(miss, step, scope) for miss in misses),
    )


def _near_miss(miss: NearMiss, step: Step, scope: Scope) -> str:
    if miss.needs:
        return f"`{miss.name}` would settle it, but needs `{_formula(miss.needs, step, scope)}`."
    return f"`{miss.name}` comes near. It gives `{_formula(miss.gives, step, scope)}`."


def _about_reasons(failure: Failure, step: Step, verdict: Verdict, scope: Scope) -> tuple[str, ...]:
    if failure.kind == "order":
        return (failure.detail,)
    if failure.kind == "mismatch":
        hint = _give_values("If it does apply, give its variables", failure) if verdict == "unknown" else ()
        return (failure.detail, *hint) if failure.detail else hint
    if failure.kind == "open":
        guessed = _give_values("Or spare the search a guess", failure)
        return (failure.detail or _SMALLER_STEP, *guessed) if verdict == "unknown" else ()
    goal = _formula(failure.goal, step, scope)
    if failure.kind == "premise":
        need = f"`{failure.citation}` needs `{goal}`, which was not proved here."
        if verdict == "unknown":
            return need, failure.detail or _SUPPLY_IT
        return () if _is_bookkeeping(failure.goal) else (need,)
    if verdict == "refuted":
        return ()
    remedy = _remedy(failure.goal, step)
    who = f"The hypothesis `{step.line.text}`" if step.line.kind == "given" else "It"
    if verdict == "undefined":
        return f"{who} needs `{goal}`, which was not proved here.", *remedy
    return f"{who} needs `{goal}`, which was not proved here.", *(remedy or [failure.detail or _SUPPLY_IT])


def _remedy(condition: Term, step: Step) -> tuple[str, ...]:
    """For the conditions that an author is least likely to expect."""
    if "rpow" in heads(step.claim) and "or" in heads(condition):
        return (_WHOLE_POWER,)
    if step.line.kind in ("given", "show") and "finite_kl" in heads(condition):
        return ("A divergence can be infinite. To leave that case out, write `finite KL(Q, P) and ...`.",)
    return ()


def _give_values(opening: str, failure: Failure) -> tuple[str, ...]:
    if not failure.variables:
        return ()
    return (f"{opening}: `{failure.citation}(name := value)`, for any of {', '.join(failure.variables)}.",)


def _is_bookkeeping(premise: Term) -> bool:
    """On a finite model everything is integrable, so such a premise explains no counterexample."""
    return any(part.op == "integrable" for part in conjuncts(premise)[-1:])


def about_statement(result: Result, fault: Verdict, has_proof: bool) -> str:
    what = "assumed result" if result.kind == "assume" else "statement"
    if fault == "vacuous":
        return "The hypotheses contradict each other, so the statement says nothing."
    if fault == "undefined":
        return f"A term of the {what} itself has no value in a case that its hypotheses allow."
    return f"The {what} itself is false" + (", so no proof can be repaired." if has_proof else ".")


def why_conditional(
    result: Result,
    failed: Sequence[CheckedStep],
    assumed: Sequence[Result],
    unproved: Sequence[tuple[Result, Checked | None]],
) -> str:
    if result.kind == "assume":
        return "It is assumed, not proved."
    sentences = []
    if failed:
        lines = f"line{'s' * (len(failed) > 1)} {_listed([str(step.line) for step in failed])}"
        sentences.append(
            f"The proof fails at {lines}. The statement itself was not refuted, and may be true."
        )
    if assumed:
        sentences.append(f"It rests on what is only assumed: {_listed([f'`{r.name}`' for r in assumed])}.")
    sentences += [f"It rests on {_blame(checked)}." for _, checked in unproved if checked is not None]
    skipped = [f"`{earlier.name}`" for earlier, checked in unproved if checked is None]
    if skipped and not failed:
        shown = skipped if len(skipped) <= MAX_NAMED else [*skipped[:MAX_NAMED], "others"]
        sentences.append(f"No step failed. This quick check did not look at {_listed(shown)}.")
    return "\n".join(sentences) or "No step failed, but a quick check proves nothing."


def _blame(checked: Checked) -> str:
    if checked.kind == "erratum":
        return f"`{checked.name}`, which is an erratum"
    if checked.verdict != "conditional":
        return f"`{checked.name}`, which is {checked.verdict}"
    lines = [str(step.line) for step in checked.steps if step.failed]
    return f"`{checked.name}`, whose proof fails at line{'s' * (len(lines) > 1)} {_listed(lines)}"


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
