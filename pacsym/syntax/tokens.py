"""From text to tokens. Unicode and LaTeX spellings end here."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pacsym.errors import InputError, Position, did_you_mean

from .limits import MAX_LINE_CHARACTERS
from .spelling import GREEK, INFINITY, RAISED, to_ascii

#: How many arguments each function takes; 0 is two or more.
FUNCTIONS = {
    **dict.fromkeys(("exp", "log", "ln", "sqrt", "abs", "floor", "ceil", "cosh", "sinh", "tanh"), 1),
    **{"kl": 2, "min": 0, "max": 0},
}
RELATIONS = ("<=", "<", ">=", ">", "=", "!=")
BRACKETS = {"(": ")", "[": "]", "⦃": "⦄", "{": "}"}
FENCES = {"|": "|", "⌊": "⌋", "⌈": "⌉"}
#: The kinds of token that a factor starts with.
OPERANDS = frozenset({"number", "name", "function", "frac", "√", "Pr[", *BRACKETS, *FENCES})

_SIGNS = {
    r"\le": "<=", r"\leq": "<=", r"\leqslant": "<=", r"\ge": ">=", r"\geq": ">=", r"\geqslant": ">=",
    r"\lt": "<", r"\gt": ">", r"\ne": "!=", r"\neq": "!=", "==": "=", "≦": "<=", "≧": ">=",
    r"\cdot": "*", r"\times": "*", r"\ast": "*", r"\div": "/", "**": "^", "√": "√", r"\sqrt": "√",
    r"\frac": "frac", r"\dfrac": "frac", r"\tfrac": "frac", r"\{": "⦃", r"\}": "⦄",
    r"\lvert": "|", r"\rvert": "|", r"\vert": "|", r"\|": "‖", r"\Vert": "‖", r"\parallel": "‖", "∥": "‖",
    r"\lfloor": "⌊", r"\rfloor": "⌋", r"\lceil": "⌈", r"\rceil": "⌉",
    r"\langle": "⟨", r"\rangle": "⟩", r"\lVert": "‖", r"\rVert": "‖", r"\mid": "given",
    r"\in": "in", r"\sim": "~", r"\infty": "∞", "×": "*",
}  # fmt: skip
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar"}
_LATEX = re.compile(r"[\\$]|[_^]\{")
_SPACE = re.compile(
    r"(?:[\s\u200b\ufeff\u2060$&]|\\[,;:! ()\[\]]|\\(?:q?quad|(?:display|text)style|nonumber)(?![A-Za-z])"
    r"|\\(?:left|right|middle|[bB]igg?[lrm]?)(?![A-Za-z])|\\(?:begin|end)\{(?:equation|align)\*?\})*"
)
_SEPARATOR = re.compile(r"[&$]|quad|\\[()\[\]]|\\begin|\\end")
_NUMBER = re.compile(r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?")
LAST_STOP = re.compile(r"(?<!\\)[.,;](?=[\s$]*(?:\\[\])])?\s*$)")  # of a sentence
_RAISED = re.compile(f"[{''.join(RAISED)}]+")
_SLANTED = re.compile("[𝑎-𝑧ℎ]{2,5}")
_UPRIGHT = (
    r"\\(?:mathrm|operatorname\*?|text(?:rm|it|sf|up|sc|normal)?|math(?:it|sf)|mbox|mathbf(?=\{\w\w))"
    r"\s*\{\s*([A-Za-z][A-Za-z0-9]*)\s*\}"
)
_NAMED = re.compile(rf"{_UPRIGHT}|\{{\\rm\s+([A-Za-z]+)\s*\}}")
#: What each of these commands adds to a name.
ACCENTS = {
    "hat": "hat",
    "widehat": "hat",
    "tilde": "tilde",
    "widetilde": "tilde",
    "bar": "bar",
    "overline": "bar",
    "vec": "vec",
}
FONTS = {
    "mathcal": "cal", "mathscr": "cal", "mathbf": "bf", "boldsymbol": "bf", "bm": "bf", "mathbb": "bb",
    "mathbbm": "bb", "mathds": "bb", "mathfrak": "frak", "mathtt": "tt",
}  # fmt: skip
_MARKED = re.compile(
    rf"\\({'|'.join([*ACCENTS, *FONTS])})(?![A-Za-z])\s*(\{{\s*)?|(\{{)\\(cal|bf)(?![A-Za-z])\s*"
)
STAR = r"[_^](?:\{\s*(?:\*|\\ast|\\star)\s*\}|\*|\\(?:ast|star)(?![A-Za-z]))"
_PRIME = r"\^(?:\{\s*\\prime\s*\}|\\prime(?![A-Za-z]))"
_COMPOUND = re.compile(r"_\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}|_(\\math\w+\s*\{\s*\w\s*\})")
_SUBSCRIPT = re.compile(
    rf"_(?:\{{\s*(?:{_UPRIGHT}|\\?(\w+))\s*\}}|{_UPRIGHT}|\\([A-Za-z]+)|([0-9]+|[^\W_]))", re.A
)
_SUFFIX = re.compile("[₀-₉]+|['′’]|[\u0302-\u0305]")
_ENDINGS = (re.compile(STAR), re.compile(_PRIME), _SUBSCRIPT, _COMPOUND, _SUFFIX)
#: Spellings that have a second meaning, each with that and the remedy.
_TWO_MEANINGS = {
    r"[_^](\+(?=[-+−\s])|[-−](?=[+\s]))": (
        "may take the positive or negative part",
        "Write `max(x, 0)` for the positive part, and a signed exponent in brackets.",
    ),
    r"(?<=[0-9]),\s*0[0-9]+": (
        "may go on with the number before it",
        "Write a number with no separator, and decimals with a point.",
    ),
    r"(?<![\w.])0·[0-9]+": ("may be a decimal", "Write decimals with a point."),
    r"(?<=[0-9])x10\^": ("may mean times a power of ten", "Write `*10^`."),
    r"(?<=\s)(\+-|-\+)": ("may stand for both signs", "Write one sign, or state each case apart."),
    r"(?<=[^\W\d])[*∗](\s+[-−]|\s*\+)": (
        "may hold the star of a name, such as `x*`",
        "Call that `x_star`. For a product, put the signed factor in brackets.",
    ),
}
_SIGN = re.compile(r"\\[A-Za-z]+|\\.|<=>|[<>=!]=|=>|\*\*|.", re.S)


class Token(NamedTuple):
    """`kind` is number, name, function, raised (`²`), end, or else the sign itself."""

    kind: str
    text: str
    position: Position
    before: str = ""  # the spaces and the commands of layout that come before it
    loose: bool = False  # a name that is only a run of Latin letters, which may be a product
    upright: bool = False  # such a run in `\mathrm` or `\text`, which is no product but may be a word
    offset: int = 0  # in the text that was scanned

    @property
    def spaced(self) -> bool:
        return bool(self.before)

    @property
    def apart(self) -> bool:
        """Whether what comes before it may separate two formulas."""
        return bool(_SEPARATOR.search(self.before))

    @property
    def side(self) -> str:
        """Of a bar: `l` if LaTeX says that it opens, and `r` if it says that it closes."""
        said = re.search(
            r"\\(?:([lr])(?:eft|ight|vert)|[bB]igg?([lr]))\s*(?:\||\\vert)?$", self.before + self.text
        )
        return said[1] or said[2] if said else ""


def subscript(tokens: Iterable[Token]) -> str:
    """As part of a name: `_t`, or `_{t-1}`."""
    text = "".join(
        token.text if token.kind in ("name", "number", "function") else token.kind for token in tokens
    )
    return f"_{text}" if re.fullmatch(r"[\w']+", text) else f"_{{{text}}}"


def is_latex(text: str) -> bool:
    return bool(_LATEX.search(text))


def is_typeset(text: str) -> bool:
    """Whether the text looks copied from a paper, where `xy` is a product."""
    return is_latex(text) or not text.isascii()


class Scanner:
    """Reads text as it is on paper, where `λx` is two names. It is LaTeX if it has any sign of that."""

    signs = frozenset({*RELATIONS, *"+-*/^_,()[]{}|‖⌊⌋⌈⌉⦃⦄√∞", "frac", "in"})
    reserved: Collection[str] = ("Ebb", "Pbb", "Rbb", "Nbb", "Zbb")  # They name no variable.

    def __init__(self, text: str, label: str) -> None:
        self.text, self.label, self.at, self.latex = text, label, 0, is_latex(text)

    def place(self, offset: int) -> Position:
        return Position(self.label, 0, offset + 1, self.text)

    def here(self) -> Position:
        return self.place(self.at)

    def take(self, pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        match = (re.compile(pattern) if isinstance(pattern, str) else pattern).match(self.text, self.at)
        self.at = match.end() if match else self.at
        return match

    def tokens(self) -> Iterator[Token]:
        while True:
            start = self.at
            self.take(_SPACE)
            position, offset = self.here(), self.at
            if offset == len(self.text):
                yield Token("end", "", position, offset=offset)
                return
            kind, text, loose = self.token()
            is_word = kind == "name" and len(text) > 1 and text.isalpha()
            last = self.place(self.at - 1) if self.at > offset + 1 else position
            span = Position(*position[:4], (last.line, last.column + 1))
            upright = is_word and bool(_NAMED.match(self.text, offset))
            yield Token(kind, text, span, self.text[start:offset], loose, upright, offset)

    def token(self) -> tuple[str, str, bool]:
        position, start = self.here(), self.at
        if match := self.take(_NUMBER):
            if self.latex and re.fullmatch(r"(?!1e)\d+e\D\d+", match[0]):
                cause = f"this is ambiguous: `{match[0]}` may hold a power of ten, or the constant `e`"
                raise InputError(cause, position, r"Write `2 \cdot 10^{-1}` or `2 e - 1`.")
            return "number", match[0].replace("−", "-"), False
        if match := self.take(_RAISED):
            return "raised", to_ascii(match[0])[2:-1], False
        slanted = _SLANTED.match(self.text, self.at)
        if slanted and (word := unicodedata.normalize("NFKC", slanted[0])) in FUNCTIONS:
            cause = f"this is ambiguous: `{slanted[0]}` may be a function or a product"
            raise InputError(cause, position, f"Write `{word}` or `{'*'.join(word)}`.")
        if stem := self.stem():
            if stem in FUNCTIONS:
                return "function", stem, False
            if stem.lower() in INFINITY and not _SUBSCRIPT.match(self.text, self.at):
                return "∞", stem, False
            latin = self.text.startswith(stem, start)
            return (
                "name",
                stem + self.suffixes(),
                latin and len(stem) > 1 and stem.isalpha() and stem not in GREEK,
            )
        written = (self.take(_SIGN) or [""])[0]
        sign = _SIGNS.get(written) or to_ascii(written).strip()
        if sign not in self.signs:
            commands = [*_SIGNS, *(rf"\{name}" for name in (*GREEK, *FUNCTIONS))]
            shown = written if written.isprintable() else ascii(written)[1:-1]
            remedy = f"{did_you_mean(written, commands) if len(written) > 4 else ''} {self.instead_of(sign)}"
            raise self.error(f"`{shown}` means nothing here", start, remedy.strip())
        return sign, written, False

    def instead_of(self, sign: str) -> str:
        if sign in ("=>", "->"):
            return "Give the premise as an assumption."
        return f"A claim has numbers, variables, + - * / ^, and the functions {', '.join(FUNCTIONS)}."

    def error(self, cause: str, offset: int, remedy: str) -> InputError:
        return InputError(cause, self.place(offset), remedy)

    def stem(self) -> str:
        """A name without its subscripts, or nothing if no name starts here."""
        if match := self.take(_NAMED):
            return match[1] or match[2]
        if match := _MARKED.match(self.text, self.at):
            return self.marked(match)
        match = self.take(r"[A-Za-z]+[0-9]*" if self.latex else r"[A-Za-z_][A-Za-z0-9_]*")
        return match[0] if match else self.letter()

    def marked(self, match: re.Match[str]) -> str:
        """`\\hat{R}`, `\\mathcal{H}` or `{\\cal H}`. The font comes before the accent, however they nest."""
        self.at, position = match.end(), self.place(match.end())
        is_nested = _MARKED.match(self.text, self.at) or _NAMED.match(self.text, self.at)
        letter = self.stem() if is_nested and self.text.count("{", 0, self.at) < 1000 else self.letter()
        if not letter or ((match[2] or match[3]) and not self.take(r"\s*\}")):
            raise InputError("an accent or a font goes on one letter", position, r"Write `\hat{R}`.")
        if match[1] in ACCENTS:
            return letter + ACCENTS[match[1]]
        name = re.sub("(?=(hat|tilde|bar)?$)", match[4] or FONTS[match[1]], letter, count=1)
        if name in self.reserved:
            written = self.text[match.start() : self.at]
            raise self.error(f"`{written}` means nothing here", match.start(), self.instead_of(""))
        return name

    def letter(self) -> str:
        """One Latin or Greek letter, or a command that names a letter or a function."""
        if match := re.compile(r"\\(?:var)?([A-Za-z]+)").match(self.text, self.at):
            if match[1] not in (*GREEK, *FUNCTIONS) or match[0] in (r"\sqrt", r"\varpi"):
                return ""
            self.at = match.end()
            return match[1]
        character = self.text[self.at : self.at + 1]
        spelled = to_ascii(character)
        # Letters of other alphabets are refused: many look just like Latin ones.
        if not (character.isalpha() and spelled.isalpha() and spelled.isascii()) or character in "ℝℕℤℙ𝔼":
            return ""
        self.at += 1
        digits = None if self.latex or character.isascii() else self.take(r"[0-9]*(_[A-Za-z0-9]+)*")
        return spelled + (digits[0] if digits else "")

    def suffixes(self) -> str:
        parts = []
        while match := next(filter(None, (self.take(pattern) for pattern in _ENDINGS)), None):
            if match.re is _SUBSCRIPT:
                parts.append("_" + next(group for group in match.groups() if group))
            elif match.re is _COMPOUND:
                parts.append(self.compound(match))
            elif match.re is _SUFFIX:
                parts.append(_ACCENTS.get(match[0]) or to_ascii(match[0]))
            else:
                parts.append("'" if "prime" in match[0] else "_star")
        if self.text.startswith("_", self.at):
            raise self.bad_subscript(self.at)
        return "".join(parts)

    def bad_subscript(self, offset: int) -> InputError:
        return self.error("a subscript is names, numbers, `+`, `-` or `,`", offset, "Give this a plain name.")

    def compound(self, match: re.Match[str]) -> str:
        inner = Scanner(match[1] or match[2] or "", "")
        inner.latex = True
        with suppress(InputError):
            *tokens, _ = inner.tokens()
            kinds = {token.kind for token in tokens}
            if kinds <= {"name", "number", *"+-,"} and tokens[-1:] and tokens[-1].kind not in "+-,":
                return subscript(tokens)
        raise self.bad_subscript(match.start())


def tokenise(text: str, label: str) -> list[Token]:
    """The tokens of one relation, the last of kind `end`. `label` names the text in messages."""
    if len(text) > MAX_LINE_CHARACTERS:
        raise InputError(
            f"this is longer than {MAX_LINE_CHARACTERS:,} characters", Position(label), "Split it."
        )
    text = re.sub(r"(?<!\\)~", " ", text) if is_latex(text) else text
    text = re.sub(r"[\t\n\r\u2028\u2029]", "  ", text)  # A wide gap stays one.
    # Only accented letters are decomposed: `≠` would otherwise become `=` and a stroke.
    letters = (unicodedata.normalize("NFD", c) if c.isalpha() else " " if c.isspace() else c for c in text)
    line = LAST_STOP.sub(" ", "".join(letters))
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in line):
        raise InputError("this holds a control character", Position(label), r"In Python, write r'\frac'.")
    for pattern, (meaning, remedy) in _TWO_MEANINGS.items():
        if part := re.search(pattern, line):
            cause = f"this is ambiguous: `{part[0]}` {meaning}"
            raise InputError(cause, Position(label, 0, part.start() + 1, line), remedy)
    return _with_conditions(list(Scanner(line, label).tokens()))


def _with_conditions(tokens: list[Token]) -> list[Token]:
    """A claim reserves no word, unless it has an `if ... then ... else` or an indicator `1[...]`."""
    line = tokens[0].position.source
    if not re.search(r"\bif\b.*\bthen\b.*\belse\b|(?<![\w.])1\[[^\]]*([<>=≤≥≠]|\\[lgn]e)", line):
        return tokens
    words = ("if", "then", "else", "and", "or", "not")
    return [token._replace(kind=token.text) if token.text in words else token for token in tokens]
