"""Verdicts as text: in full for what was asked for, in brief for what lies beneath it."""

import os
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pacsym.resources import DERIVATIONS
from pacsym.results import Status, printable

from .results import Checked, CheckedStep, Verification

WIDTH = 110
#: With more results than this, those that came out as expected get one line each.
MAX_IN_FULL = 3
MAX_NAMED = 12
MAX_UNBROKEN = 45
_UNBROKEN = re.compile(r"\bby |(?<=, )[\w']+ = ")


def short_path(file: str | Path) -> str:
    path = Path(file)
    if path.is_relative_to(os.getcwd()):
        return str(path.relative_to(os.getcwd()))
    return str(path.relative_to(DERIVATIONS.parent) if path.is_relative_to(DERIVATIONS) else path)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def labelled(label: str, texts: Iterable[str], width: int = 11) -> Iterator[str]:
    """Each text on lines of its own, beside one label."""
    for place, text in enumerate(texts):
        start = f"  {'' if place else label:<{width}}"
        yield from _wrapped(text, start, " " * (len(start) + 2))


def _wrapped(text: str, start: str, indent: str) -> list[str]:
    """Lines of at most `WIDTH`, broken neither inside a short bracket nor after `by` or `x =`."""
    characters, opened = list(_UNBROKEN.sub(lambda match: match[0].replace(" ", "\0"), text)), []
    for place, character in enumerate(characters):
        if character in "([":
            opened.append(place)
        elif character in ")]" and opened and place - (begin := opened.pop()) <= MAX_UNBROKEN:
            characters[begin:place] = "".join(characters[begin:place]).replace(" ", "\0")
    wrapper = textwrap.TextWrapper(WIDTH, start, indent, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in wrapper.wrap("".join(characters))]


def _sentences(*texts: str) -> Iterator[str]:
    for line in "\n".join(texts).splitlines():
        indent = " " * (6 + len(line) - len(line.lstrip()))
        yield from _wrapped(line.strip(), indent, indent)


def _word(result: Checked) -> str:
    if result.kind == "axiom":
        return "an axiom"
    if _is_erratum(result):
        return "refuted, as its file expects"
    return result.verdict + ", but its file expects it to be refuted" * (result.expected == "refuted")


def _numeric(step: CheckedStep) -> str:
    if step.numeric is None:
        return ""
    count = counted(step.numeric.models, "model") if step.numeric.models else "no model"
    return count + ("*" if step.numeric.sampled else " ")


def _numeric_notes(steps: Sequence[CheckedStep]) -> Iterator[str]:
    """How far the numeric check went, and why it went no further."""
    checks = [(step, step.numeric) for step in steps if step.numeric]
    if checks:
        yield f"Numeric check on finite models, at {checks[0][1].dps} digits."
    if any(check.sampled for _, check in checks):
        yield "* A `for all` or `sup` over an infinite range was tried at a few values only."
    missed: dict[str, list[int]] = {}
    for step, check in checks:
        if not check.models and check.why and not step.counterexample:
            missed.setdefault(check.why, []).append(step.line)
    for why, lines in missed.items():
        yield f"Not exercised, at line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}: {why}."


def statement(result: Checked) -> Iterator[str]:
    title = f' "{result.title}"' if result.title else ""
    yield f"{result.kind} {result.name}{title}  ({short_path(result.file)}:{result.line})"
    yield from labelled("define", result.defines)
    yield from labelled("given", result.hypotheses)
    yield from labelled("implicit", (*result.absorbed, *result.conventions))
    yield from labelled("let", result.definitions)
    yield from labelled("show", [result.statement])


def _steps(result: Checked) -> Iterator[str]:
    for step in result.steps:
        start = f"{step.line:>6}  {step.verdict:<11}  {_numeric(step):>11}| "
        margin = " " * (len(start) - 2) + "| "
        yield from _wrapped(step.start, margin, margin + "    ")
        yield from _wrapped(step.text, start, margin + "    ")
    for note in _numeric_notes(result.steps):
        yield from _wrapped(note, " " * 8, " " * 10)


def foundations(result: Checked, limit: int | None = None) -> Iterator[str]:
    """What a result rests on. Past `limit`, those that its proof cites come first, then the nearest."""
    cited = [name for step in result.steps for name in step.by if name in result.uses]
    uses = list(dict.fromkeys([*cited, *result.uses[::-1]]))
    more = f" and {len(uses) - limit} more" if limit and len(uses) > limit else ""
    yield from labelled("assumes", [", ".join(result.assumed)])
    yield from labelled("rests on", [", ".join(uses[:limit]) + more])
    yield from labelled("axioms", [", ".join(result.axioms)])


def faults(result: Checked) -> Iterator[str]:
    """Each step that failed, and then the verdict on the result itself."""
    file = short_path(result.file)
    shown = None
    for step in result.steps:
        if step.failed:
            yield f"{file}:{step.line}: {step.verdict}: {step.message}"
            yield from _wrapped(step.text, f"{step.line:>5} | ", f"{'':>5} |     ")
            shown = step.counterexample
            yield from _sentences(shown.text if shown else "", *step.details)
            yield from _sentences(f"Left to prove: {step.goal}" if step.goal else "")
    yield f"{result.name}: {_word(result)}"
    case = result.counterexample
    yield from _sentences(result.message, result.remark, case.text if case and case != shown else "")


def in_full(result: Checked) -> str:
    parts = (statement(result), _steps(result), foundations(result, MAX_NAMED), faults(result))
    return printable("\n\n".join(text for part in parts if (text := "\n".join(part))))


def _table(results: Sequence[Checked]) -> Iterator[str]:
    width = max(len(result.name) for result in results)
    for result in results:
        word = "axiom" if result.kind == "axiom" else result.verdict
        note = f"  ({result.kind})" if result.kind in ("erratum", "assume") else ""
        note += "  (says nothing)" * bool(result.remark)
        yield f"{word:<11}  {result.name:<{width}}  {short_path(result.file)}:{result.line}{note}"


def tally(results: Sequence[Checked]) -> str:
    words = ("axiom" if r.kind == "axiom" else r.verdict + " as expected" * _is_erratum(r) for r in results)
    counts = Counter(words).items()
    return ", ".join(counted(n, word) if word == "axiom" else f"{n} {word}" for word, n in counts)


def _is_erratum(result: Checked) -> bool:
    return result.expected == result.verdict == "refuted"


def is_to_blame(result: Checked) -> bool:
    """Is something amiss in this result itself, and not only in what it rests on?"""
    own = result.verdict != "conditional" or any(step.failed for step in result.steps)
    return result.status != Status.AS_EXPECTED and (own or result.expected == "refuted")


def overview(verification: Verification, full: bool = False) -> str:
    asked = verification.requested
    beneath = [result for result in verification.results if not result.requested]
    full = full or len(asked) <= MAX_IN_FULL
    blocks = ["\n".join(faults(result)) for result in beneath if is_to_blame(result)]
    if full:
        blocks += [in_full(result) for result in asked]
    else:
        blocks += ["\n".join(_table(asked)), *("\n".join(faults(r)) for r in asked if is_to_blame(r))]
        waiting = [r for r in asked if r.verdict == "conditional" and (r.assumed or r.unproved)]
        blocks.append("\n".join(_awaited(waiting, {result.name for result in verification.results})))
    if beneath or len(asked) > 1:
        them = "it" if len(asked) == 1 else "them"
        blocks.append(
            f"Checked: {tally(asked)}." + (f" Beneath {them}: {tally(beneath)}." if beneath else "")
        )
    return printable("\n\n".join(block for block in blocks if block))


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
