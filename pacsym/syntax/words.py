"""The tokens of a line in a file. There names are written out, and some words are the language's own."""

import re
import unicodedata

from pacsym.errors import InputError, Position

from .habits import remedy_for_habit
from .layout import RawLine
from .spelling import RAISED, narrowed, to_ascii
from .tokens import LAST_STOP, Scanner, Token

RESULTS = ("axiom", "assume", "theorem", "lemma", "erratum")
BIG = ("E", "Pr", "sum", "prod", "sup", "inf")
_RESERVED = frozenset(
    """use notation setting define given because let model show proof qed have obtain fix suppose case on
    induction conclude by in with over if then else or and not bounded finite times""".split()  # noqa: SIM905
)
#: Each is a token of that kind.
_PHRASES = {
    "defined when": r"defined\s+when\b",
    "generalising": r"generali[sz]ing\b",
    "for all": r"for\s+(?:all|every)\b",
    "exists": r"(?:there\s+)?exists\b",
    "a.s.": r"a\.s\.",
    "with probability": r"with\s+probability(?:\s+at\s+least)?\b",
    "integrable under": r"integrable\s+under\b",
    "convex on": r"convex\s+on\b",
    "times": r"(?<=\] )x(?=\s*\[[^:\]]*,)|(?<=\])×|(?<=\] )×|(?<=\]  )×|×(?=\s*\[)",
    "=>": r"implies\b",
    "<=>": r"iff\b",
    "heading": r'(?:chapter|section)(?=\s*")',
    "result": rf"^(?:{'|'.join(RESULTS)})\b",
    "table": r'^table(?=\s*")',
    "row": r"^row(?=\s+[^\W\d])(?!\s+(?:in|and|or|by)\b)",
    "column": r"^column(?=\s+\w)(?!\s+(?:in|and|or|by)\b)",
    "string": r'"[^"]*"',
    "..": r"\.\.",
    ":=": ":=",
    "->": "->",
}
_KINDS, _PHRASE = list(_PHRASES), re.compile("|".join(f"({pattern})" for pattern in _PHRASES.values()))
_NAME = re.compile(rf"(?![\d{''.join(RAISED)}']|(?<=\w)_)(?:(?![{''.join(RAISED)}]|_[{{\\])[\w'])+")
_PLAIN_SIGN = re.compile(r"[-+/^,:~()\[\]|]|\*(?!\*)")
_OPENS, _DRAWS = re.compile(r"\s*\["), re.compile(r"\s*\[[^\[\]:]*?(~|\\sim)")


class _LineScanner(Scanner):
    signs = Scanner.signs | {*_PHRASES, *_RESERVED, *"~:⟨⟩", "sum", "prod"}

    def __init__(self, raw: RawLine) -> None:
        super().__init__(re.sub('"[^"]*"', "", text := narrowed(raw.written)), "")
        self.raw, self.text = raw, LAST_STOP.sub(" ", text) if self.latex else text

    def place(self, offset: int) -> Position:
        return self.raw.position(offset)

    def instead_of(self, sign: str) -> str:
        return "Remove or replace it."

    def error(self, cause: str, offset: int, remedy: str) -> InputError:
        habit = remedy_for_habit(self.text, offset + (self.text[offset] == "_"))
        return super().error(cause, offset, habit or remedy)

    def token(self) -> tuple[str, str, bool]:
        loose = False
        if match := self.take(_PHRASE):
            return _KINDS[(match.lastindex or 0) - 1], match[0], False
        if match := self.take(_PLAIN_SIGN):
            return match[0], match[0], False
        if match := self.take(_NAME):
            text = self.spelled(match) + self.suffixes()
            kind, loose = text if text in _RESERVED else "name", len(text) > 1 and text.isalpha()
        else:
            kind, text, _ = super().token()
        word = text if kind == "name" else kind
        is_big = word in BIG or (word == "Var" and _DRAWS.match(self.text, self.at))
        return (f"{word}[", text, False) if is_big and self.take(_OPENS) else (kind, text, loose)

    def spelled(self, name: re.Match[str]) -> str:
        """Greek is spelled out. Other alphabets can pass for Latin, and `½` for a number."""
        for offset, character in enumerate("" if name[0].isascii() else name[0], name.start()):
            if not unicodedata.normalize("NFD", to_ascii(character))[0].isascii():
                title = unicodedata.name(character, "unnamed").lower()
                remedy = "Use Latin or Greek letters, digits, `_` and `'`."
                raise InputError(f"`{character}` ({title}) cannot be in a name", self.place(offset), remedy)
        return to_ascii(name[0])


def tokens_of(raw: RawLine) -> list[Token]:
    return list(_LineScanner(raw).tokens())
