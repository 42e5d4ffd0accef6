"""What a report holds, in no particular format. Templates see these records."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from pacsym.checking.checked import Checked
from pacsym.printing.latex_layout import Math, signs


@dataclass(frozen=True)
class Code:
    """Text in a typewriter face."""

    text: str


@dataclass(frozen=True)
class Name:
    """The name of a result. If the report states that result, `label` and `kind` say where and as what."""

    text: str
    label: str = ""
    kind: str = ""


@dataclass(frozen=True)
class Tall:
    """A formula within a sentence that is set like a display."""

    math: Math


Span = str | Math | Tall | Code | Name
#: A run of text. Printing one in a template escapes its strings and typesets its formulas.
Text = tuple[Span, ...]


@dataclass(frozen=True)
class Fault:
    """Why something was not proved."""

    verdict: str
    paragraphs: tuple[Text, ...]
    counterexample: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Row:
    """One line of a proof: a sentence, a formula, or a chain whose `links` continue `formula`."""

    depth: int = 0
    tag: str = ""  # what later steps call it
    text: Text = ()
    formula: Math | None = None
    links: tuple[Row, ...] = ()
    reasons: Text = ()
    verdict: str = ""  # empty if the line claims nothing
    fault: Fault | None = None


@dataclass(frozen=True)
class Clause:
    """One paragraph of a statement. `word` stands before it: the label of a hypothesis, if it has one."""

    word: str
    text: Text = ()
    display: Math | None = None
    notes: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Heading:
    template: ClassVar[str] = "heading"
    level: int  # 1 or 2
    text: Text
    plain: str
    number: str = ""


@dataclass(frozen=True)
class Prose:
    template: ClassVar[str] = "prose"
    text: Text


@dataclass(frozen=True)
class Definition:
    """A `define` or a `setting`."""

    template: ClassVar[str] = "definition"
    kind: str
    name: str
    clauses: tuple[Clause, ...]


@dataclass(frozen=True)
class Table:
    template: ClassVar[str] = "table"
    caption: Text
    columns: tuple[Math, ...]
    rows: tuple[tuple[Math, tuple[Text, ...]], ...]  # the values that a row assigns, and its cells

    @property
    def wide(self) -> bool:
        """Whether the head of some column is wider than a number."""
        return any(signs(str(column)) > 8 for column in self.columns)


@dataclass(frozen=True)
class Exhibit:
    """A theorem, a lemma, an erratum, an assumed result or an axiom."""

    template: ClassVar[str] = "result"
    kind: str  # as it is printed: `Theorem`, `Assumption`, ...
    name: str
    label: str
    title: Text
    verdict: str  # or `axiom`, or `assumed`
    clauses: tuple[Clause, ...]
    checked: Checked | None
    cited: bool  # it is here only because a proof cites it
    proof: tuple[Row, ...] = ()
    fault: Fault | None = None
    checks: Text = ()  # how it was checked, in a few sentences
    rests_on: tuple[str, ...] = ()  # the labels of the entries beneath it
    number: str = ""


Block = Heading | Prose | Definition | Table | Exhibit


@dataclass(frozen=True)
class Document:
    title: Text
    plain_title: str
    summary: Text
    blocks: tuple[Block, ...]
    trusted: tuple[Text, ...]  # paragraphs
    long: bool = False  # it has a table of contents, and numbers its results by chapter
    fragment: bool = False
    version: str = ""

    @property
    def entries(self) -> list[Exhibit]:
        return [block for block in self.blocks if isinstance(block, Exhibit)]

    @property
    def headings(self) -> list[Heading]:
        return [block for block in self.blocks if isinstance(block, Heading)]
