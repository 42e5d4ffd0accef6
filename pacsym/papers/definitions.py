"""The commands that define a macro, and what they define."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from .pieces import Piece, Stream, spelled

#: What stands for an optional argument that was not given, and for a star that was or was not.
NO_VALUE, STARRED, UNSTARRED = r"\NoValue", r"\BooleanTrue", r"\BooleanFalse"


class Parameter(NamedTuple):
    kind: str = "required"  # or optional, star, delimited, or literal: text that is only skipped
    texts: tuple[str, ...] = ()  # the default, or the delimiter


class Macro(NamedTuple):
    parameters: tuple[Parameter, ...]
    body: tuple[str, ...]

    def arguments(self, call: Piece, stream: Stream) -> list[list[Piece]]:
        found = []
        for kind, texts in self.parameters:
            if kind == "optional":
                given = stream.optional()
                found.append([*map(call.saying, texts)] if given is None else given)
            elif kind == "star":
                found.append([call.saying(STARRED if stream.take("*") else UNSTARRED)])
            elif kind == "literal":
                for text in texts:
                    stream.take(text)
            else:
                found.append(stream.until(*texts) if texts else stream.argument())
        return found

    def expansion(self, call: Piece, stream: Stream) -> list[Piece]:
        """An argument keeps its place, and all else stands where the call does."""
        arguments, found, body = self.arguments(call, stream), list[Piece](), iter(self.body)
        for text in body:
            if text == "#" and (text := next(body, "")) in map(str, range(1, len(arguments) + 1)):
                found += arguments[int(text) - 1]
            else:
                found.append(call.saying(text))
        return found


#: Each name with its macro; with none, if it is of a kind that is not read. `\begin{name}` is a name too.
Defined = list[tuple[str, Macro | None]]


def _texts(pieces: list[Piece]) -> tuple[str, ...]:
    return tuple(piece.text for piece in pieces)


def _name(stream: Stream) -> str:
    stream.take("*")
    return spelled(stream.argument())


def _counted(stream: Stream) -> tuple[Parameter, ...]:
    count, default = spelled(stream.optional() or []), stream.optional()
    parameters = [Parameter()] * (int(count) if count in tuple("123456789") else 0)
    return tuple(parameters if default is None else [Parameter("optional", _texts(default)), *parameters[1:]])


def _command(stream: Stream) -> Defined:
    return [(_name(stream), Macro(_counted(stream), _texts(stream.argument())))]


def _environment(stream: Stream) -> Defined:
    ((name, opening),) = _command(stream)
    return [(rf"\begin{{{name}}}", opening), (rf"\end{{{name}}}", Macro((), _texts(stream.argument())))]


def _def(stream: Stream) -> Defined:
    name, runs = spelled(stream.token()), list[list[str]]([[]])
    for text in (texts := iter(_texts(stream.until("{")))):
        if text == "#" and next(texts, ""):
            runs.append([])
        else:
            runs[-1].append(text)
    parameters = [Parameter("delimited", tuple(run)) for run in runs[1:]]
    return [(name, Macro((Parameter("literal", tuple(runs[0])), *parameters), _texts(stream.until("}"))))]


def _operator(stream: Stream) -> Defined:
    return [(_name(stream), Macro((), (r"\operatorname", "{", *_texts(stream.argument()), "}")))]


def _delimiter(stream: Stream, has_body: bool = False) -> Defined:
    """Its star and its size come last among the arguments, so that the others keep their numbers."""
    name, parameters = _name(stream), _counted(stream) or (Parameter(),)
    left, right = _texts(stream.argument()), _texts(stream.argument())
    inside = _texts(stream.argument()) if has_body else ("#", "1")
    inner, sized = f"{name}@sized", (Parameter("star"), Parameter("optional"))
    return [
        (name, Macro(sized, (inner,))),
        (inner, Macro(parameters, (r"\left", *left, *inside, r"\right", *right))),
    ]


def _document_command(stream: Stream) -> Defined:
    name, signature, body = _name(stream), Stream(stream.argument()), _texts(stream.argument())
    kinds = {"m": Parameter(), "s": Parameter("star"), "o": Parameter("optional", (NO_VALUE,))}
    parameters = []
    while letter := spelled(signature.token()):
        if letter not in (*kinds, "O"):
            return [(name, None)]
        parameters.append(kinds.get(letter) or Parameter("optional", _texts(signature.argument())))
    return [(name, Macro(tuple(parameters), body))]


def _flag(stream: Stream) -> Defined:
    """`\\newif\\iflong` gives `\\longtrue` and `\\longfalse`."""
    name = re.sub(r"^\\if|\W", "", test := spelled(stream.token()))
    return [(rf"\{name}{value}", Macro((), (r"\let", test, rf"\if{value}"))) for value in ("true", "false")]


DEFINERS: Mapping[str, Callable[[Stream], Defined]] = {
    **dict.fromkeys(
        (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand"), _command
    ),
    **dict.fromkeys((r"\newenvironment", r"\renewenvironment"), _environment),
    **dict.fromkeys((r"\def", r"\gdef", r"\edef", r"\xdef"), _def),
    **{rf"\{verb}DocumentCommand": _document_command for verb in ("New", "Renew", "Declare", "Provide")},
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _delimiter,
    r"\DeclarePairedDelimiterX": lambda stream: _delimiter(stream, has_body=True),
    r"\newif": _flag,
}
