"""As much of a buffer as can be read."""

from collections.abc import Iterable
from dataclasses import dataclass

from pacsym.checking.options import Options
from pacsym.checking.sources import Sources
from pacsym.checking.targets import is_paper
from pacsym.errors import InputError, Position
from pacsym.language.modules import Module
from pacsym.language.statements import Result
from pacsym.syntax.layout import require_text
from pacsym.syntax.trees import Line

from .buffers import Buffer


@dataclass(frozen=True)
class Draft:
    buffer: Buffer
    module: Module
    errors: list[InputError]
    sources: Sources

    @staticmethod
    def of(buffer: Buffer, others: Iterable[Buffer], options: Options) -> "Draft":
        """The files that it uses are taken from the editor too, if they are open there."""
        sources = Sources(options, {other.path: other.text for other in others})
        try:
            module, errors = sources.read(buffer.path, require_text(buffer.text, Position(str(buffer.path))))
        except InputError as error:
            module, errors = Module(buffer.path, []), [error, *error.others]
        module.results[:] = [result for result in module.results if result.path == buffer.path]  # no part's
        return Draft(buffer, module, errors, sources)

    def is_ours(self, number: int) -> bool:
        """Whether a line is in pacsym's language. In a paper, the others are left to a server for LaTeX."""
        return not is_paper(self.buffer.path) or "%pac" in self.buffer.source(number)

    def result_at(self, number: int) -> Result | None:
        """The one that a line stands in."""
        for result in self.module.results:
            if result.syntax.position.line <= number <= last_line(result.syntax):
                return result
        return None


def last_line(line: Line) -> int:
    return max(max(inner.position.line, inner.position.end[0]) for inner in line.walk())
