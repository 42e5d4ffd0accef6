"""What `verify` returns, and its text: in full for what was asked for, in brief for what lies beneath."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pacsym.results import Outcome, Status, Verdict, printable, worst

from .checked import MAX_NAMED, Checked, faults, is_erratum
from .layout import counted, labelled, short_path

#: With more results than this, those that came out as expected get one line each.
MAX_IN_FULL = 3


@dataclass(frozen=True, repr=False)
class Verification(Outcome):
    """The results that were asked for, in order, and then those that they rest on."""

    results: tuple[Checked, ...]

    JSON = "schema results"

    @property
    def requested(self) -> tuple[Checked, ...]:
        return tuple(result for result in self.results if result.requested)

    @property
    def status(self) -> Status:
        return worst(result.status for result in self.results)

    @property
    def verdict(self) -> Verdict:
        """The gravest verdict of the results that were asked for; errata count only if all are errata."""
        claimed = [result for result in self.requested if result.expected == "proved"] or self.requested
        return gravest(result.verdict for result in claimed)

    def __iter__(self) -> Iterator[Checked]:
        return iter(self.results)

    def __getitem__(self, name: str) -> Checked:
        """A result, by its name or its key."""
        for result in self.results:
            if name in (result.name, result.key):
                return result
        raise KeyError(name)

    def to_sympy(self) -> Any:
        """The statement that was asked for; or a list of them, if there are several."""
        statements = [result.to_sympy() for result in self.requested]
        return statements[0] if len(statements) == 1 else statements

    def _repr_latex_(self) -> str:
        return "\n\n".join(result._repr_latex_() for result in self.requested)

    def __repr__(self) -> str:
        return f"<verification of {', '.join(result.name for result in self.requested)}: {self.verdict}>"

    def __str__(self) -> str:
        return overview(self)


def gravest(verdicts: Iterable[Verdict]) -> Verdict:
    order = ("proved", "conditional", "unchecked", "unknown", "vacuous", "undefined", "refuted")
    return max(verdicts, key=order.index, default="unknown")


def in_brief(result: Checked, width: int) -> str:
    word = "axiom" if result.kind == "axiom" else result.verdict
    note = f"  ({result.kind})" if result.kind in ("erratum", "assume") else ""
    note += "  (says nothing)" * bool(result.remark)
    return f"{word:<11}  {result.name:<{width}}  {short_path(result.file)}:{result.line}{note}"


def tally(results: Sequence[Checked]) -> str:
    words = ("axiom" if r.kind == "axiom" else r.verdict + " as expected" * is_erratum(r) for r in results)
    counts = Counter(words).items()
    return ", ".join(counted(n, word) if word == "axiom" else f"{n} {word}" for word, n in counts)


def from_record(count: int) -> str:
    return f"The library's record vouches for {counted(count, 'cited result')}."


def is_to_blame(result: Checked) -> bool:
    """Is something amiss in this result itself, and not only in what it rests on?"""
    own = result.verdict != "conditional" or any(step.failed for step in result.steps)
    return result.status != Status.AS_EXPECTED and (own or result.expected == "refuted")


def overview(verification: Verification, full: bool = False) -> str:
    asked = verification.requested
    beneath = [result for result in verification.results if not result.requested]
    full = full or len(asked) <= MAX_IN_FULL
    width = max((len(result.name) for result in asked), default=0)
    blocks = [*map(str, asked)] if full else ["\n".join(in_brief(result, width) for result in asked)]
    blocks += ["\n".join(faults(r)) for r in (*beneath, *asked * (not full)) if is_to_blame(r)]
    if not full:
        waiting = [r for r in asked if r.verdict == "conditional" and (r.assumed or r.unproved)]
        blocks.append("\n".join(_awaited(waiting, {result.name for result in verification.results})))
    if beneath or len(asked) > 1:
        them = "it" if len(asked) == 1 else "them"
        lines = [f"Checked: {tally(asked)}." + f" Beneath {them}: {tally(beneath)}." * bool(beneath)]
        if count := sum(result.recorded for result in beneath):
            lines.append(f"{from_record(count)} --no-cache checks all from the axioms.")
        blocks.append("\n".join(lines))
    if proofs := [result for result in asked if result.kind == "proof"]:
        blocks.append(link_tally(proofs))
    return printable("\n\n".join(block for block in blocks if block))


def link_tally(proofs: Sequence[Checked]) -> str:
    counts = Counter(dict.fromkeys(("proved", "refuted", "unchecked"), 0))
    counts.update(step.verdict for result in proofs for step in result.steps)
    each = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
    return f"Found {counted(counts.total(), 'link')} in {counted(len(proofs), 'proof')}: {each}."


def _awaited(waiting: Sequence[Checked], checked: set[str]) -> Iterator[str]:
    """What keeps results conditional. Those that a quick check passed over are only counted."""
    unproved = [name for result in waiting for name in result.unproved]
    named = [*(name for result in waiting for name in result.assumed), *(n for n in unproved if n in checked)]
    yield from labelled("assumed or unproved:", [_some(list(dict.fromkeys(named)))], 21)
    if skipped := set(unproved) - checked:
        yield f"  This quick check did not look at {counted(len(skipped), 'result')} beneath these."


def _some(names: Sequence[str]) -> str:
    more = len(names) - 3 * MAX_NAMED
    return ", ".join(names[: 3 * MAX_NAMED]) + (f" and {more} more" if more > 0 else "")
