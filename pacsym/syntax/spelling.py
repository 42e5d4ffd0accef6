"""Unicode signs, and the ASCII that each stands for."""

import re
import unicodedata
from collections.abc import Iterable

from pacsym.errors import InputError, Position

SIGNS = {
    "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=", "−": "-", "–": "-", "‐": "-", "‑": "-",
    "·": "*", "⋅": "*", "∗": "*", "÷": "/", "∕": "/", "⁄": "/", "→": "->", "↦": "->", "⇒": "=>", "⇔": "<=>",
    "∼": "~", "′": "'", "’": "'", "≔": ":=", "…": "..", "∣": "|", "“": '"', "”": '"',
    "∀": " for all ", "∃": " exists ", "∈": " in ", "∧": " and ", "∨": " or ", "¬": " not ",
    "×": " times ", "√": " sqrt", "∑": " sum", "∏": " prod", "ℝ": "real", "ℕ": "nat", "ℤ": "int",
    "ℙ": "Pr", "ℓ": "ell", "𝔼": "E", "ⅇ": "e", "ℯ": "e", "\u200b": "", "\ufeff": "", "\u2060": "",
}  # fmt: skip
#: What people call infinity, in lower case. No variable is meant by these.
INFINITY = ("infinity", "infty", "inf", "oo")
_LOWER_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega"
)
GREEK = frozenset(f"{_LOWER_GREEK} {_LOWER_GREEK.title()} ell".split())
_STEM = re.compile(r"(.+?)(?:hat|bar|tilde|cal|bf|bb)?(?:[_0-9'].*)?")
#: Constants whose names a variable may take over, and their values.
SHADOWABLE = {"e": "2.71828...", "pi": "3.14159..."}
RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-n", strict=True))
_LOWERED = dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True))
#: A letter in another face is another name: `ℒ` is `Lcal`. Italic is the ordinary face.
_FACES = {
    "SCRIPT": "cal", "BOLD": "bf", "DOUBLE-STRUCK": "bb", "FRAKTUR": "frak", "BLACK-LETTER": "frak",
    "SANS-SERIF": "sf", "MONOSPACE": "tt",
}  # fmt: skip
_PIECE = re.compile(rf'["“][^"”]*["”]|[{"".join(RAISED)}]+|[{"".join(_LOWERED)}]+|.', re.S)


def _letter(character: str) -> str:
    """What would lose its meaning is left as it is, to be refused: `ˣ` is not `x`, nor `ϖ` the constant."""
    plain, title = unicodedata.normalize("NFKC", character), unicodedata.name(character, "")
    shifted = unicodedata.decomposition(character).startswith(("<super>", "<sub>", "<circle>"))
    if len(plain) != 1 or shifted or title.endswith(" PI SYMBOL"):
        return character
    face = "".join(_FACES.get(word, "") for word in title.split()) if plain.isalpha() else ""
    greek = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(plain, ""))
    if not greek:
        return plain + face
    name = greek[2].lower().replace("lamda", "lambda")
    return (name if greek[1] == "SMALL" else name.capitalize()) + face


def require_one_form(texts: Iterable[tuple[str, Position]]) -> None:
    """`ϵ` and `ε` spell one name, as do `\\epsilon` and `\\varepsilon`. Whoever writes both means two."""
    first: dict[str, tuple[str, bool]] = {}
    for text, position in texts:
        for form in re.findall(r"\\[A-Za-z]+|[^\x00-\x7f]", re.sub('"[^"]*"', "", text)):
            if form.isascii():
                name, variant = form.replace("\\var", "\\"), form.startswith("\\var")
            else:
                name, variant = _letter(form), unicodedata.name(form, "").endswith("SYMBOL")
            other, is_variant = first.setdefault(name, (form, variant))
            if variant != is_variant:
                cause = f"`{other}` and `{form}` would be the same variable"
                raise InputError(cause, position, "Rename one of them.")


def _spell(piece: str) -> str:
    if len(piece) > 1 and piece[0] in '"“':
        return f'"{piece[1:-1]}"'
    if piece[0] in RAISED:
        return f"^({''.join(RAISED[c] for c in piece)})"
    if piece[0] in _LOWERED:
        return "_" + "".join(_LOWERED[c] for c in piece)
    return SIGNS[piece] if piece in SIGNS else _letter(piece)


def to_ascii(text: str) -> str:
    """The text with signs spelled out, strings apart."""
    return text if text.isascii() else _PIECE.sub(lambda match: _spell(match[0]), text)


def narrowed(text: str) -> str:
    """The same for the signs that one character spells, so that all else keeps its place."""

    def narrow(match: re.Match[str]) -> str:
        is_string = match[0][0] in '"“'
        return new if len(new := _spell(match[0])) == 1 or is_string else match[0]

    return text if text.isascii() else _PIECE.sub(narrow, text)


def stem(name: str) -> str:
    """`Rhat_1` as `R`."""
    match = _STEM.fullmatch(name)
    return match[1] if match else name
