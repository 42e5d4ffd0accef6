"""A display as chains of links. Rows, remarks and side conditions end here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from .commands import ARROWS, RELATIONS, SIZES
from .parts import Part, latex, shown, words_of

Parts = Sequence[Part]

_OPENING, _CLOSING = ("(", "[", r"\{", r"\langle"), (")", "]", r"\}", r"\rangle")
_OPERATORS = frozenset({*"+-−*/·×", r"\cdot", r"\times", r"\pm", r"\mp", r"\wedge", r"\vee"})
_SIGNS = frozenset({*RELATIONS, *ARROWS})
_SPACES, _STOPS = ("&", r"\quad"), (",", ";", ".", ":")
_UNSEEN = frozenset({" ", *_SPACES, *SIZES})
_JOINS = re.compile(r"(and|so|hence|thus|therefore|then|i\.e\.|that is|which gives|[\s,])+")
#: Words that start a condition which may be read, and words that start or betray any other.
_CONDITION = re.compile(r"\W*(for( (all|every|any|each))?|if|when(ever)?|where|provided( that)?)\W*")
_RESTRICTION = re.compile(
    r"^\W*(for|if|when|whenever|where|with|provided|unless|otherwise|on|as|at|or|a\.s|s\.t|such|assuming|under|"
    r"given|in|up to|once|almost)\b|probab|w\.(h\.)?p|forall"
)
_TAG = re.compile(r"\(.{,12}\)|\\\w*(ref|square).*")
_REASON = re.compile(r"\s*([(\[]|(by|since|because|using|from|due)\b)")
_RESTRICTING_NOTE = re.compile(r"[?!]|w\.?(h\.?)?p|a\.s|prob|^(\\\w+\{)?(d|D|L|law|dist)\}?$")


class Sides(NamedTuple):
    """One link. The sides of an arrow are formulas."""

    left: Parts
    sign: Part
    right: Parts


@dataclass
class Chain:
    parts: list[Part] = field(default_factory=list)
    conditions: list[Parts] = field(default_factory=list)
    doubt: str = ""  # why it may say something else than is read

    def may_depend_on(self, parts: Parts) -> None:
        self.doubt = self.doubt or f"it may depend on `{latex(parts)[:60]}`"

    def links(self) -> Iterator[Sides]:
        """One that starts with a relation has an empty left side."""
        parts = self.parts
        first = next((place for place in _outermost(parts) if parts[place].text in ARROWS), None)
        if first is not None and not shown(parts[:first]):
            self.doubt = self.doubt or "it follows from something outside its display"
            parts = parts[first + 1 :]
        places = [place for place in _outermost(parts) if parts[place].text in ARROWS]
        places = places or [place for place in _outermost(parts) if parts[place].text in RELATIONS]
        places = [place for place in places if not place or parts[place - 1].text != r"\not"]
        for start, place, end in zip([-1, *places], places, [*places[1:], len(parts)], strict=False):
            yield Sides(parts[start + 1 : place], parts[place], parts[place + 1 : end])


def restricts(sign: Part) -> bool:
    """Whether what stands over a relation makes it another."""
    return bool(sign.arguments and _RESTRICTING_NOTE.search(latex(sign.arguments[0])))


def _change(part: Part) -> int:
    return (part.text in _OPENING) - (part.text in _CLOSING)


def _outermost(parts: Parts, depth: int = 0) -> Iterator[int]:
    for place, part in enumerate(parts):
        yield from [place] * (not depth)
        depth = max(depth + _change(part), 0)


def _seen(parts: Parts) -> list[Part]:
    return [part for part in parts if part.text not in _UNSEEN]


def _relates(parts: Parts, depth: int = 0) -> bool:
    return any(parts[place].text in _SIGNS for place in _outermost(parts, depth))


def _is_complete(parts: Parts) -> bool:
    last = _seen(parts)[-1:]
    return bool(last) and last[0].text not in (*_SIGNS, *_OPERATORS) and sum(map(_change, parts)) <= 0


def _is_prose(row: Parts, place: int) -> bool:
    """`\\text{KL}` is a name."""
    if not (words := words_of(row[place])):
        return False
    if (after := _seen(row[place + 1 :])) and after[0].text in _SIGNS:
        return False
    is_apart = any(part.text in (*_SPACES, *_STOPS) for part in shown(row[:place])[-1:]) and _relates(row)
    is_last = is_apart and not after and _is_complete(row[:place])
    return not words.isalnum() or bool(_JOINS.fullmatch(words) or _CONDITION.fullmatch(words)) or is_last


def _is_gap(row: Parts, place: int) -> bool:
    if (text := row[place].text) not in (*_STOPS, *_SPACES):
        return False
    before, after = _seen(row[:place])[-1:], _seen(row[place + 1 :])[:1]
    if text in _STOPS:
        is_in_number = after and row[place + 1].text.isdigit()
        return not (is_in_number and (text == "." or row[place - 1].text.isdigit()))
    return bool(before) and all(part.text not in (*_SIGNS, *_OPERATORS) for part in (*before, *after))


def _phrases(row: Parts, depth: int) -> Iterator[list[Part]]:
    """A row, cut before each gap, each piece of prose and each `\\forall`."""
    cuts = [
        place
        for place in _outermost(row, depth)
        if row[place].text in (r"\forall", "∀") or _is_gap(row, place) or _is_prose(row, place)
    ]
    for start, end in zip([0, *cuts], [*cuts, len(row)], strict=True):
        if start < end:
            yield list(row[start:end])


def _names(parts: Parts) -> set[str]:
    return {part.text for part in parts}.union(*(_names(inner) for p in parts for inner in p.arguments))


class _Chainer:
    def __init__(self, is_one_line: bool) -> None:
        self.is_one_line, self.chains = is_one_line, [Chain()]
        self.is_stopped = False  # by a comma, a full stop or a word

    @property
    def chain(self) -> Chain:
        return self.chains[-1]

    def start(self) -> None:
        if _relates(self.chain.parts):
            self.chains.append(Chain())
        elif self.chain.parts:
            self.chain.may_depend_on(self.chain.parts)
            self.chain.parts = []

    def row(self, row: Parts) -> None:
        depth = max(sum(map(_change, self.chain.parts)), 0)
        phrases, is_first = list(_phrases(row, depth)), True
        for place, phrase in enumerate(phrases):
            is_apart = phrase[0].text in (*_STOPS, *_SPACES) and (place > 0 or phrase[0].text in _STOPS)
            self.is_stopped |= phrase[0].text in _STOPS
            if not (seen := _seen(phrase := phrase[is_apart:])):
                continue
            rest = [part for later in phrases[place:] for part in later][is_apart:]
            if seen[0].text in (r"\forall", "∀"):
                self.chain.conditions.append(phrase[1:])
                is_first = is_first or not self.chain.parts
            elif phrase[0] == seen[0] and _is_prose(rest, 0) or (not is_first and words_of(seen[0])):
                if not self.words(phrase, rest, phrases[place - 1] if place else []):
                    return
            elif is_first:
                self.first(phrase, depth)
                is_first = False
            elif not self.later(phrase, rest):
                return

    def words(self, phrase: Parts, rest: Parts, before: Parts) -> bool:
        """Whether more of the row is to be read."""
        text, *after = _seen(phrase)
        words = " ".join(words_of(text).lower().split())
        if _JOINS.fullmatch(words) and not self.chain.conditions:
            self.start()
            self.chain.parts += phrase[phrase.index(text) + 1 :]
            return True
        if (_CONDITION.fullmatch(words) or _JOINS.fullmatch(words)) and words[0] not in "([":
            self.chain.conditions += [phrase[phrase.index(text) + 1 :]] * bool(after)
            return True
        if _RESTRICTION.search(words) or (_seen(before[1:]) and not _REASON.match(words)):
            self.chain.may_depend_on(rest)
        if not self.chain.parts:
            self.chain.parts += phrase[phrase.index(text) + 1 :]
            self.chain.may_depend_on(rest)
        return not self.chain.parts or not before

    def first(self, phrase: Parts, depth: int) -> None:
        """The start of a row goes on with the row above, or begins another chain."""
        head, parts = _seen(phrase)[0].text, self.chain.parts
        is_indented = self.is_one_line or shown(phrase)[0].text in _SPACES
        is_new = _relates(phrase, depth) and _relates(parts)
        goes_on = head in (*_SIGNS, *_OPERATORS) and not (head == "-" and is_new and not is_indented)
        if _is_complete(parts) and not goes_on:
            if self.is_stopped or (is_new and not self.is_one_line):
                self.start()
            else:
                self.chain.doubt = "one of its rows may be a factor of the row above, or start afresh"
        self.chain.parts += [part for part in phrase if part.text not in _SPACES]
        self.is_stopped = False

    def later(self, phrase: Parts, rest: Parts) -> bool:
        """What follows a gap: a remark, a condition such as `x > 0`, or another chain."""
        seen = _seen(phrase)
        if seen[0].text in ("(", "[") and any(map(words_of, seen)):
            if _RESTRICTION.search(" ".join(map(words_of, seen)).lower()):
                self.chain.may_depend_on(rest)
            return False
        if not _relates(phrase) or not _is_complete(self.chain.parts):
            if not _is_complete(self.chain.parts) or not _TAG.fullmatch(latex(seen)):
                self.chain.may_depend_on(rest)
            return False
        subject = next(link.left if link.left else link.right for link in Chain(list(phrase)).links())
        subject = _seen(subject) if not latex(subject).isdigit() else seen[2:3]
        is_condition = (
            len(subject) == 1 and subject[0].text in _names(self.chain.parts) and seen[0].text not in _SIGNS
        )
        if self.chain.conditions or (is_condition and _relates(self.chain.parts)):
            self.chain.conditions.append(phrase)
        else:
            self.start()
            self.chain.parts += phrase
            self.is_stopped = False
        return True


def chains_of(parts: Parts, is_one_line: bool = False) -> list[Chain]:
    """In `multline` all rows are one line."""
    chainer = _Chainer(is_one_line)
    for is_break, row in groupby(parts, lambda part: part.text == r"\\"):
        if not is_break:
            chainer.row(list(row))
    return [chain for chain in chainer.chains if _relates(chain.parts)]
