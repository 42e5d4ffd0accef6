"""The tokens of a display. A name is one letter, and its scripts are left to the grammar."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence

from pacsym.errors import InputError, Position
from pacsym.syntax.limits import MAX_LINE_CHARACTERS
from pacsym.syntax.tokens import FUNCTIONS, STAR, Scanner, Token

from .commands import COMPARISONS
from .parts import Part, raw_line
from .pieces import MISSING

BOLD_ONE = "1bb"  # the name of `\mathbb{1}`
#: Commands that the grammar takes as names.
_OPERATORS = ("sum", "prod", "sup", "inf", "Pr", "binom", "bigcup", "bigcap")
#: What each of these names stands for, unless it is declared.
MEANS = {
    **dict.fromkeys(("E", "Ebb", "Ebf", "Exp"), "expect"),
    **dict.fromkeys((r"\Pr", "Pr", "P", "Pbb", "Pbf", "Prob"), "prob"),
    **dict.fromkeys(("Var", "var", "Vbb"), "variance"),
}
NUMBER_SETS = {"Rbb": "real", "Nbb": "nat", "Zbb": "int"}
#: The names after which a subscript binds a variable.
BINDING = frozenset({*MEANS, *(f"\\{name}" for name in _OPERATORS), "min", "max"})

_TEXT = r"\\(?:text\w*|mbox|mathrm)\{\s*(?:%s)\s*\}"
_END = "(?![A-Za-z])"
#: For each kind of token, the spellings that only a display has.
_SPELLINGS = {
    "number": r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+",
    "star": STAR,
    "and": rf"\\(?:land|wedge|cap){_END}|{_TEXT % 'and'}",
    "or": rf"\\(?:lor|vee|cup){_END}|{_TEXT % 'or'}",
    "not": rf"\\(?:lnot|neg){_END}",
    "for all": rf"\\forall{_END}|∀|{_TEXT % 'for (?:all|every)'}",
    "exists": rf"\\exists{_END}|∃",
    "=>": rf"\\(?:implies|Rightarrow|Longrightarrow){_END}",
    ":": ":(?!=)|" + _TEXT % r"s\.t\.|such that",
    "=": ":=",
    "..": r"\\dots|\.\.\.",
    "transposed": r"\^\{\s*(?:\\top|\\intercal|\\math(?:sf|rm)\{T\})\s*\}",
    "'": "['′]",
    ",": r"\\\\|;",
    "": r"\\otimes(?=\s*\\?\w+\s*\})",
}
_KINDS, _SPELLING = list(_SPELLINGS), re.compile("|".join(f"({text})" for text in _SPELLINGS.values()))
_ONE = re.compile(r"\\(?:mathbb|mathbbm|mathds|mathbf|boldsymbol|bm|textbf)\{\s*1\s*\}")
_OPERATOR = re.compile(rf"\\({'|'.join(_OPERATORS)}){_END}|([∑∏])")
_WORD = re.compile(rf"(?:log|ln|exp|min|max|KL|kl|Var|Pr)(?=\s*(?:[(\[_]|\\left|\\[bB]ig))|KL{_END}")
_COMMAND, _LETTERS = re.compile(r"\\[A-Za-z]+|."), re.compile("[A-Za-z]+")


class _DisplayScanner(Scanner):
    signs = Scanner.signs | {*"~⟨⟩!", "given"}
    reserved = ()

    def __init__(self, parts: Sequence[Part], declared: Container[str]) -> None:
        self.raw, self.declared = raw_line(parts), declared
        super().__init__(self.raw.text, "")
        self.latex = True

    def place(self, offset: int) -> Position:
        return self.raw.position(offset)

    def error(self, cause: str, offset: int, remedy: str) -> InputError:
        if self.text.startswith(r"\begin", offset):
            return super().error(f"`{self.text[offset:].partition('}')[0]}}}` is not read", offset, "")
        return super().error(cause.replace("means nothing here", "is not read"), offset, "")

    def token(self) -> tuple[str, str, bool]:
        if match := self.take(_SPELLING):
            kind = _KINDS[(match.lastindex or 0) - 1]
            return kind, "_star" if kind == "star" else "'" if kind == "'" else match[0], False
        if (match := _COMMAND.match(self.text, self.at)) and match[0] in COMPARISONS:
            self.at = match.end()
            return COMPARISONS[match[0]], match[0], False
        if self.take(_ONE):
            return "name", BOLD_ONE, False
        if match := self.take("[𝔼𝕀𝕍ℙℝℕℤ𝟙]"):
            return "name", unicodedata.normalize("NFKC", match[0]) + "bb", False
        if match := self.take(_OPERATOR):
            return "name", "\\" + (match[1] or {"∑": "sum", "∏": "prod"}[match[2]]), False
        run = _LETTERS.match(self.text, self.at)
        if run and (match := self.take(_WORD) or self.take(_LETTERS if run[0] in self.declared else ".")):
            return "function" if match[0] in FUNCTIONS else "name", match[0], False
        return super().token()

    def suffixes(self) -> str:
        return ""


def scan(parts: Sequence[Part], declared: Container[str], end: Position) -> list[Token]:
    """If there are no parts, the last token stands at `end`."""
    scanner = _DisplayScanner(parts, declared)
    if not scanner.text.strip():
        return [Token("end", "", end)]
    if len(scanner.text) > MAX_LINE_CHARACTERS:
        raise InputError(f"it is longer than {MAX_LINE_CHARACTERS:,} characters", end)
    if MISSING in scanner.text:
        raise InputError(next(missing(parts)), end)
    return [token for token in scanner.tokens() if token.kind]


def missing(parts: Sequence[Part]) -> Iterator[str]:
    for part in parts:
        yield from [part.text.removeprefix(MISSING)] * part.text.startswith(MISSING)
        yield from (reason for argument in part.arguments for reason in missing(argument))
