"""Text and formulas as LaTeX for pdflatex. The macros `\\pac...` are defined in templates/macros.tex."""

import re
import unicodedata

from pacsym.printing.latex_layout import Break, Fit, Math, joined
from pacsym.printing.latex_subset import FENCES, GREEK, LARGE, OPERATORS, SYMBOLS

from .document import Code, Name, Span, Tall

_MATHEMATICS = {sign: name for name, sign in (FENCES | SYMBOLS | OPERATORS | LARGE | GREEK).items()} | {
    "$": r"\$", "<": "<", ">": ">", "\\": r"\backslash", "{": r"\{", "}": r"\}", "|": "|", "~": r"\sim",
    "−": "-", "·": r"\cdot", "√": r"\surd", "¹": "{}^1", "²": "{}^2", "³": "{}^3", "°": r"{}^\circ",
    "µ": r"\mu", "ℝ": r"\mathbb{R}", "ℕ": r"\mathbb{N}", "ℤ": r"\mathbb{Z}", "§": r"\S", "£": r"\pounds",
}  # fmt: skip
#: Only what the default font has, so that no font is generated.
_SPECIAL = {sign: rf"\ensuremath{{{tex}}}" for sign, tex in _MATHEMATICS.items() if sign not in "()[]/:"} | {
    "%": r"\%", "&": r"\&", "#": r"\#", "_": r"\_", "^": r"\^{}", "`": r"\`{}", '"': "''",
    "–": "--", "—": "---", "‘": "{`}", "’": "'", "“": "{``}", "”": "''", "…": r"\dots{}", "\u00a0": "~",
    "ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ø": r"\o{}", "Ø": r"\O{}",
    "ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}", "\t": " ", "\n": " ", "[": "{[}", "]": "{]}",
    "«": "{``}", "»": "''", "„": "{,,}", "¿": "{?`}", "¡": "{!`}", "\u2009": r"\,", "\u202f": r"\,",
    "‐": "-", "‑": "-", "Đ": r"\pacbar{0}{.3}{D}", "Ð": r"\pacbar{0}{.3}{D}", "đ": r"\pacbar{.22}{.75}{d}",
    "ħ": r"\pacbar{0}{.75}{h}", **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),
}  # fmt: skip
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0326\u0328",
        [*"`'^~=u.\"rHvdc", "textcommabelow", "pacogonek"],
        strict=True,
    )
)
_LONGEST_WORD = 18
#: Two fonts have other signs in the places of digits and small letters: `\mathbb{1}` would print as ⊮.
_CAPITALS_ONLY = re.compile(r"\\math(bb|cal)(?=\s*\{[a-z0-9 ]+\}|\s*[0-9]|\s+[a-z])")


def _character(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character.isascii() and character.isprintable():
        return character
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isalpha() and marks and letter in _SPECIAL:
        return _SPECIAL[letter]
    if letter.isalpha() and marks and letter.isascii():  # A name reads better short of a mark than as a code.
        return next((rf"\{_ACCENTS[mark]}{{{letter}}}" for mark in marks if mark in _ACCENTS), letter)
    return rf"\allowbreak{{}}{{[}}U+{ord(character):04X}{{]}}"


def escaped(text: str) -> str:
    """The text as itself. A character that the font lacks is shown by its code; a long word may break."""
    pieces, run = [], 0
    text = re.sub(r'(^|(?<=[\s(]))"(?=\S)', "“", unicodedata.normalize("NFC", text))
    for character in text:
        if run >= _LONGEST_WORD and character != " ":
            pieces.append(r"\pacbr{99}")
            run = 0
        pieces.append(_character(character) + (r"\pacbr{30}" if character == "_" else ""))
        run = 0 if character in " _" else run + 1
    return "".join(pieces)


def formula(math: Math) -> str:
    """Without the dollar signs."""
    pieces = []
    for part in math.parts:
        if isinstance(part, Fit):
            pieces.append(rf"\pacfit{{{part.whole}}}{{{formula(part.loose)}}}")
        else:
            pieces.append(rf"\pacbr{{{min(part.cost, 99)}}}" if isinstance(part, Break) else part)
    return _CAPITALS_ONLY.sub(lambda font: r"\mathbf" if font[1] == "bb" else r"\mathit", joined(pieces))


def span(item: Span) -> str:
    if isinstance(item, Math):
        return f"${formula(item)}$"
    if isinstance(item, Tall):
        return rf"$\displaystyle {formula(item.math)}$"
    if isinstance(item, Code):
        return rf"\texttt{{{escaped(item.text)}}}"
    if isinstance(item, Name):
        name = rf"\pacname{{{escaped(item.text)}}}"
        return rf"{name} \pacref{{{item.kind}}}{{{item.label}}}" if item.label else name
    return escaped(item)
