"""The verdicts on a paper's links, in the author's symbols."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pacsym.language.statements import Result
from pacsym.printing.text import show_node
from pacsym.results import Counterexample
from pacsym.syntax.trees import Line

from .checked import CheckedStep
from .findings import lines_of

_IF_PROSE = "If it rests on something that only the text says, add that with `%pac given`."


def _in_symbols(case: Counterexample | None, result: Result) -> Counterexample | None:
    def spelled(name: re.Match[str]) -> str:
        return result.notation.get(name[0], name[0])

    named = r"(?<=[ (])[^\W\d][\w']*(?= = )"
    return case and replace(case, description=re.sub(named, spelled, case.description))


def _placed(step: CheckedStep, line: Line, result: Result) -> CheckedStep:
    file = os.path.realpath(line.position.file)
    may_rest = step.verdict in ("refuted", "undefined") and line.is_link and result.is_declared
    rivals = [node for node in line.nodes[1:-1] if node.kind != "not"] * (step.verdict == "unknown")
    doubts = [f"It may also mean `{show_node(node)}`. Brackets would settle that." for node in rivals[:1]]
    return replace(
        step,
        line=line.position.line,
        column=line.position.column,
        file=file * (file != str(result.path)),
        reading=line.nodes[-1].text if line.is_link and line.nodes[1:] else "",
        details=(*step.details, *doubts, *[_IF_PROSE] * may_rest),
        counterexample=_in_symbols(step.counterexample, result),
    )


def link_steps(result: Result, examined: Iterable[CheckedStep]) -> Iterator[CheckedStep]:
    """One for each link, in order. The `line` of each step that was examined is a place in `lines_of`."""
    found = {step.line: step for step in examined}
    for place, line in enumerate(lines_of(result)):
        if line.kind == "unread":
            found[place] = CheckedStep(place, line.text, "unchecked", message=line.label)
        elif line.kind == "granted":
            found[place] = CheckedStep(place, line.text, "conditional", message="it is assumed")
        if place in found:
            yield _placed(found[place], line, result)


def needs(result: Result, steps: Sequence[CheckedStep]) -> tuple[str, ...]:
    """A draft of the `%pac` lines that would let its other links be checked."""
    is_needed = any(step.verdict == "unchecked" for step in steps)
    return tuple(line.label for line in result.syntax.body if line.kind == "prose" and is_needed)
