"""Names in LaTeX. Different names look different, unless the author's `notation` says otherwise."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from pacsym.errors import InputError, Position

from .latex_subset import FENCES, GREEK, LARGE, OPERATORS, SIZES, SPACES, WORDS, NotMathematics, Tex, read
from .text import POSTFIX, PRODUCT, RELATION, SUM

MAX_NOTATION = 200  # characters
_MARKS = {"\u0301": "acute", "\u0300": "grave", "\u0308": "ddot", "\u030c": "check", "\u0307": "dot"}
_ARITHMETIC = {*"+-*/", r"\cdot", r"\times", r"\pm", r"\mp", *LARGE}
_OPENING, _CLOSING = r"\\l(?:[vV]ert|angle|floor|ceil)", r"\\r(?:[vV]ert|angle|floor|ceil)"


def check_notation(text: str, position: Position | None = None) -> None:
    """Refuse notation that is anything but well-formed mathematics, or that hides an argument."""
    remedy = r"Use letters, scripts, accents, fonts and symbols, as in `\hat{L}_S` or `\mathcal{R}_{#1}(#2)`."
    try:
        if not 0 < len(text.strip()) <= MAX_NOTATION:
            raise NotMathematics(f"it must have 1 to {MAX_NOTATION} characters")
        if "^^" in text or not text.isprintable():
            raise NotMathematics("it spells a character by its code")
        read(text)
        places = placeholders(text)
        if places != set(range(1, len(places) + 1)):
            raise NotMathematics("it leaves out an argument")
    except NotMathematics as reason:
        raise InputError(f"this notation cannot be used: {reason}", position, remedy) from None


def placeholders(text: str) -> set[int]:
    return {int(digit) for digit in re.findall(r"(?<!\\)#(\d)", text)}


def _outermost(group: Tex) -> Iterator[str]:
    """The signs that no bracket encloses, without their scripts. A bracketed part counts as `(`."""
    opened: list[str] = []
    for item in group.arguments:
        while item.name in ("_", "^", "_^") or item.name.startswith(SIZES):
            item = item.arguments[0]
        sign = FENCES.get(item.name, "") if item.name != "/" else ""
        if not sign:
            if not opened and item.name not in SPACES:
                yield from _outermost(item) if item.name == "{" else [item.name]
        elif sign in ")]}⟩⌋⌉" or (sign in "|‖" and opened[-1:] == [sign]):
            del opened[-1:]
        elif sign not in "|‖" or not opened:  # A bar within brackets may be alone, as in `KL(Q \\| P)`.
            yield from "(" * (not opened)
            opened.append(sign)


def level_of(notation: str) -> int:
    """How tightly the notation holds together: `1 - \\delta` needs brackets wherever a sum does."""
    outermost = list(_outermost(read(notation)))
    is_call = set(outermost[1:]) == {"("} and outermost[0] not in (*"(0123456789", *_ARITHMETIC)
    if len(outermost) < 2 or is_call:
        return POSTFIX
    if any(sign in (*OPERATORS, *"=<>:,;", ":=") and sign not in _ARITHMETIC for sign in outermost):
        return RELATION
    return SUM if any(sign in _ARITHMETIC or sign in WORDS for sign in outermost) else PRODUCT


class Slot(NamedTuple):
    """The place of an argument in an author's notation."""

    place: int
    held: bool  # it is in a script, or in the argument of a command
    delimited: bool  # it stands between brackets or commas, and needs none of its own
    after: str  # the notation from here to the next slot


def slots_of(notation: str) -> tuple[str, list[Slot]]:
    """The notation up to its first argument, and the rest."""
    check_notation(notation)
    pieces, slots = re.split(r"(?<!\\)#(\d)", notation), []
    for place in range(1, len(pieces), 2):
        before, after = re.sub(rf"\\[{{}}]|{_OPENING}", "|", "".join(pieces[:place])), pieces[place + 1]
        held = before.count("{") > before.count("}") or re.search(r"([_^]|\\[A-Za-z]+)\s*$", before)
        delimited = re.search(r"([{(\[|]|(?<!\\)[,;])(\s|\\,)*$", before) and re.match(
            r"(\s|\\,)*([})\],;|]|\\[|}])", re.sub(_CLOSING, "|", after)
        )
        slots.append(Slot(int(pieces[place]) - 1, bool(held), bool(delimited), after))
    return pieces[0], slots


def _character(character: str) -> str:
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if character.isascii():
        return {"_": r"\_", "'": r"{}^{\prime}"}.get(character, character)
    if letter.isascii() and len(marks) == 1 and marks[0] in _MARKS:
        return rf"\{_MARKS[marks[0]]}{{{letter}}}"
    return f"[U{ord(character):04X}]"


def spelled(name: str, font: str = "mathrm") -> str:
    return rf"\{font}{{{''.join(map(_character, name))}}}"


def _letter(name: str) -> str:
    """One symbol, such as `x`, `delta` or `Rhat`; or nothing."""
    if re.fullmatch("[A-Za-z]", name):
        return name
    if f"\\{name}" in GREEK:
        return f"\\{name}"
    if font := re.fullmatch("([A-Z])(cal|bb)|([A-Za-z])(bf)", name):
        return rf"\math{font[2] or font[4]}{{{font[1] or font[3]}}}"
    accented = re.fullmatch("(.{1,20})(hat|bar|tilde)", name)
    return rf"\{accented[2]}{{{inner}}}" if accented and (inner := _letter(accented[1])) else ""


def _script(text: str) -> str:
    """`1`, `i`, `max` or `{t-1}`."""
    if re.fullmatch(r"\{[\w+,-]+\}", text):
        return "{" + re.sub(r"\w+", lambda part: _script(part[0]), text[1:-1]) + "}"
    return "{" + (text if re.fullmatch("[0-9]+", text) else _letter(text) or spelled(text)) + "}"


def latex_name(name: str) -> str:
    """`delta`, `Rhat`, `C_1` and `c'` as on paper; any other name upright, letter for letter."""
    if f"\\{name}" in WORDS:
        return f"\\{name}"
    stem = name.rstrip("'")
    primes, (base, _, script) = name[len(stem) :], stem.partition("_")
    if _letter(stem):
        return _letter(stem) + primes
    if _letter(base) and script:
        return f"{_letter(base)}_{_script(script)}{primes}"
    return spelled(stem) + primes
