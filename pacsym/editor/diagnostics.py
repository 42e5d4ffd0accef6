"""The verdicts on one draft, as they come in."""

from collections.abc import Iterator

from lsprotocol import types

from pacsym.checking.checked import Checked, CheckedStep, conclusion, explanation
from pacsym.checking.findings import lines_of
from pacsym.checking.listening import Listener
from pacsym.errors import InputError, Position
from pacsym.project.suggestions import citation_at_end
from pacsym.results import Status, status_of
from pacsym.syntax.trees import Line

from .drafts import Draft

_Severity = types.DiagnosticSeverity
_SEVERITIES = {Status.AS_EXPECTED: _Severity.Hint, Status.UNSETTLED: _Severity.Warning}
#: A line, and in a paper a column.
_Place = tuple[int, int | None]


class Marks(Listener):
    def __init__(self, draft: Draft) -> None:
        self.draft, self.is_new = draft, True  # whether there is anything that the editor has not been told
        self.steps: dict[_Place, tuple[str, CheckedStep]] = {}  # each with the key of its result
        self._results: dict[str, Checked] = {}
        self._errors = [*draft.errors]
        self._errata = {result.key for result in draft.module.results if result.kind == "erratum"}
        self._headers = {result.key: result.syntax.position for result in draft.module.results}
        self._lines: dict[_Place, Line] = {}
        for result in draft.module.results:
            for line in reversed(lines_of(result)):
                self._lines[line.position.line, line.position.column if result.root else None] = line

    def step(self, key: str, line: int, step: CheckedStep | None) -> None:
        """Of the links that one macro hides, the first that fails is shown."""
        if step is not None and not step.file:
            earlier = self.steps.get(place := (line, step.column))
            if not (step.column and earlier and earlier[1].failed):
                self.steps[place], self.is_new = (key, step), True

    def refuse(self, key: str, error: InputError) -> None:
        self.steps = {place: (own, step) for place, (own, step) in self.steps.items() if own != key}
        self.add_errors([error])

    def add_errors(self, errors: list[InputError]) -> None:
        self._errors, self.is_new = [*dict.fromkeys([*self._errors, *errors])], True

    def end(self, result: Checked) -> None:
        for step in result.steps:
            self.step(result.key, step.line, step)
        self._results[result.key], self.is_new = result, True

    def diagnostics(self) -> list[types.Diagnostic]:
        self.is_new = False
        marks = [*map(self._of_error, self._errors), *map(self._of_result, self._results.values())]
        marks += [self._of_step(*heard) for heard in [*self.steps.values()]]
        return sorted(marks, key=lambda mark: mark.range.start.line)

    def citations(self, lines: range) -> Iterator[tuple[str, types.TextEdit]]:
        """For the steps on these lines of the editor, what the search found, and the edit that cites it."""
        for place, (_, step) in sorted({**self.steps}.items()):
            span = self.draft.buffer.span(self._lines[place].position)
            ending = citation_at_end(self._lines[place], step)
            if ending and span.start.line < lines.stop and lines.start <= span.end.line:
                yield (
                    ending.strip(" ,").removeprefix("by "),
                    types.TextEdit(types.Range(span.end, span.end), ending),
                )

    def _mark(self, where: Position, code: str, severity: _Severity, *texts: str) -> types.Diagnostic:
        message = "\n".join(filter(None, texts))
        return types.Diagnostic(self.draft.buffer.span(where), message, severity, code, source="pacsym")

    def _of_error(self, error: InputError) -> types.Diagnostic:
        """One in a file that this one uses is shown at the first `use`."""
        if (where := error.position) is None or where.file == str(self.draft.buffer.path):
            return self._mark(where or Position(""), "error", _Severity.Error, error.cause, error.remedy)
        use = next((line.position for line in self.draft.module.lines if line.kind == "use"), Position(""))
        return self._mark(use, "error", _Severity.Error, f"{where}: {error.cause}", error.remedy)

    def _of_step(self, key: str, step: CheckedStep) -> types.Diagnostic:
        where = self._lines[step.line, step.column].position
        found = f"Found: {', '.join(step.found)}." * bool(step.found)
        if not step.failed:
            severity = _Severity.Hint if step.verdict == "proved" else _Severity.Information
            return self._mark(where, step.verdict, severity, step.verdict, found)
        is_quiet = key in self._errata or step.verdict == "unchecked"
        severity = _Severity.Information if is_quiet else _severity(status_of(step.verdict))
        return self._mark(where, step.verdict, severity, step.message, *explanation(step))

    def _of_result(self, result: Checked) -> types.Diagnostic:
        """Where a step has failed, that has the loud mark."""
        severity = _severity(status_of(result.verdict, result.expected))
        is_explained = severity == _Severity.Warning and any(step.failed for step in result.steps)
        severity = _Severity.Information if is_explained or result.remark else severity
        return self._mark(self._headers[result.key], result.verdict, severity, *conclusion(result))


def _severity(status: Status) -> _Severity:
    return _SEVERITIES.get(status, _Severity.Error)
