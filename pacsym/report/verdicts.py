"""What a report says about how its results were checked, and about what must be trusted."""

from collections import Counter
from collections.abc import Iterable, Sequence

from pacsym.checking.checked import Checked
from pacsym.checking.layout import counted
from pacsym.checking.verification import from_record, link_tally
from pacsym.results import Status

from .document import Exhibit, Text
from .writer import Writer, listed

CHECKER = (
    "A result is marked proved only if the kernel of pacsym derived it from the axioms, for all values of "
    "its variables. Beside the axioms, that trusts the kernel and its record of what each result cites, the"
    " solver z3 (polynomial arithmetic), Arb (enclosures), the reader of the source files and the printer "
    "of this report. Proof search is not trusted, and the numeric check decides no verdict. Every function "
    "is taken to be measurable. A conclusion also asserts that each term in it has a finite value."
)


def _names(names: Iterable[str], writer: Writer) -> Text:
    return listed((writer.name(name),) for name in names)


def _numeric(checked: Checked) -> str:
    run = [step.numeric for step in checked.steps if step.numeric and step.numeric.models and not step.failed]
    missed = [
        str(step.line) for step in checked.steps if not (step.failed or step.numeric and step.numeric.models)
    ]
    if not run:
        return " No numeric check exercised it." if missed else ""
    least = counted(min(numeric.models for numeric in run), "model")
    text = f" Numeric check at {run[0].dps} digits: {len(run)} of {counted(len(checked.steps), 'step')}"
    text += f" evaluated, on at least {least}{' each' if len(run) > 1 else ''}"
    return text + (f"; none exercised line{'s' * (len(missed) > 1)} {', '.join(missed)}." if missed else ".")


def checks(checked: Checked, source: str, writer: Writer) -> Text:
    """A few sentences on one result."""
    text: Text = (f"{source}, line {checked.line}.",)
    if checked.verdict == "proved":
        text += (f" Derived from {counted(len(checked.axioms), 'axiom')}." if checked.axioms else "",)
    if checked.verdict == "proved" and any(step.failed for step in checked.steps):
        text += (" The derivation uses no step that failed.",)
    if checked.assumed:
        text += (" Assumes without proof: ", *_names(checked.assumed, writer), ".")
    if checked.unproved:
        text += (" Rests on what is not proved: ", *_names(checked.unproved, writer), ".")
    return (*text, _numeric(checked))


def _outcome(entry: Exhibit) -> str:
    if entry.kind != "Erratum" or entry.checked is None:
        return entry.verdict
    expected = entry.checked.status == Status.AS_EXPECTED
    return f"{entry.verdict} {'as expected' if expected else 'but expected to be refuted'}"


def summary(entries: Sequence[Exhibit]) -> Text:
    """Such as `12 results: 11 proved, 1 conditional.`"""
    if proofs := [entry.checked for entry in entries if entry.checked is not None and entry.kind == "Proof"]:
        return (link_tally(proofs),)
    verdicts = Counter(_outcome(entry) for entry in entries if entry.kind != "Axiom" and not entry.cited)
    parts = ", ".join(f"{number} {verdict}" for verdict, number in verdicts.most_common())
    text = (
        f"{verdicts.total()} results: {parts}."
        if verdicts.total() > 1
        else f"Verdict: {next(iter(verdicts), 'axiom')}."
    )
    claimed = [entry.checked for entry in entries if entry.checked is not None and entry.kind != "Erratum"]
    failed = sum(step.failed for checked in claimed for step in checked.steps)
    return (f"{text} {counted(failed, 'step')} failed." if failed else text,)


def trusted(entries: Sequence[Exhibit], writer: Writer, recorded: int) -> tuple[Text, ...]:
    checked = [entry.checked for entry in entries if entry.checked is not None and not entry.cited]
    axioms = sorted({name for one in checked for name in one.axioms})
    assumed = {one.name for one in checked if one.kind == "assume"}.union(*(one.assumed for one in checked))
    return (
        (f"{CHECKER} {from_record(recorded)}" if recorded else CHECKER,),
        ("Axioms used: ", *(_names(axioms, writer) or ("none",)), "."),
        ("Assumed without proof: ", *(_names(sorted(assumed), writer) or ("nothing",)), "."),
    )
