"""Expands the author's macros, and reads the files that a document takes in."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from pacsym.errors import InputError
from pacsym.syntax.limits import MAX_EXPANSION, MAX_PAPER

from .commands import ARITIES, DISPLAYS, LAYOUTS, SIZES
from .definitions import DEFINERS, NO_VALUE, STARRED, Macro
from .pieces import MISSING, UNKNOWN, Piece, Stream, Unclosed, pieces_of, spelled

Read = Callable[[Path], str]
#: A macro, or else the name of one of LaTeX's own commands.
Meaning = Macro | str

_END_OF_FILE = "%end"
_CALL_COST = 10  # in pieces
_FILES = (r"\input", r"\include", r"\subfile", r"\import", r"\subimport")
_PACKAGES = {r"\usepackage": ".sty", r"\RequirePackage": ".sty", r"\documentclass": ".cls"}
TAKING_IN = frozenset({*_FILES, *_PACKAGES})
#: A class may dress these up, but they still mean what they did.
_STRUCTURE = re.compile(
    r"\\([][(){}\\ ]|begin|end|label|tag|input|include|usepackage|newtheorem|left|right|par|(re)?newcommand|"
    r"(script|footnote|normal)size|small|tiny|(?i:large|huge)|"
    rf"(begin|end)\{{({'|'.join(map(re.escape, (*DISPLAYS, *LAYOUTS)))}|document|proof)\}})"
)
_BRACKETS = (r"\(", r"\)", r"\[", r"\]")  # but for these, which some authors make `\left(` and so on
_DOCUMENT = re.compile(r"(?ms)^\s*\\begin\{document\}(.*)\\end\{document\}")
_CONDITIONAL = re.compile(r"\\if(|true|false|x|num|dim|case|odd|cat|[hvm]mode|defined|csname|pdf|\w+tex|@.*)")
#: Commands that choose among their arguments: what the first one is, if they choose the second.
_CHOICES = {r"\ifblank": "", r"\ifstrempty": "", r"\IfNoValueTF": NO_VALUE, r"\IfBooleanTF": STARRED}


class Expander(Stream):
    """Files are sought in `folder`, and nowhere outside it."""

    def __init__(self, folder: Path, read: Read) -> None:
        super().__init__([])
        self.folder, self.read = folder, read
        self.meanings: dict[str, Meaning] = {}
        self._groups: list[dict[str, Meaning]] = []  # for each, the meanings to be restored at its end
        self._branches: list[bool] = []  # for each open conditional, whether it was decided
        self._open: list[Path] = []
        self._packages: set[Path] = set()
        self._found: list[Piece] = []
        # The call in the source that is being expanded: what lies below it, and what it has given and cost.
        self._floor = self._start = self._work = self._total = 0

    def expand(self, pieces: list[Piece]) -> list[Piece]:
        self.pending, self._found = pieces[::-1], []
        self._floor, call = len(pieces), None
        self._open = [Path(os.path.realpath(piece.line.file)) for piece in pieces[:1]]
        while self.pending:
            if len(self.pending) <= self._floor:
                self._floor, self._start, self._work = len(self.pending), len(self._found), 0
                call = self.pending[-1]
            piece = self.pending.pop()
            if piece.text[0] not in "\\{}%":
                self._found.append(piece)
                continue
            try:
                self._act(piece)
            except Unclosed as unclosed:
                self._found.append(piece.saying(f"{MISSING}an argument of `{piece.text}` does not end"))
                self._push(unclosed.args[0])
            if self._work > MAX_EXPANSION and call:
                del self.pending[self._floor :], self._found[self._start :]
                self._found.append(call.saying(f"{MISSING}`{call.text}` loops, or expands to too much text"))
                if self.meanings.get(call.text, "")[:1] == ((),):  # With no argument, it would do so again.
                    self.meanings[call.text] = self._found[-1].text
        return self._found

    def _push(self, pieces: list[Piece]) -> None:
        self._floor = min(self._floor, len(self.pending))
        self.pending += reversed(pieces)
        self._work += len(pieces) + _CALL_COST
        self._total += len(pieces) + _CALL_COST
        if self._total > MAX_PAPER:
            cause = f"with its macros expanded, the paper has more than {MAX_PAPER:,} characters"
            raise InputError(cause, pieces[0].position if pieces else None, "Check a part of it.")

    def _meaning(self, text: str) -> Meaning:
        return self.meanings.get(text, text)

    def _act(self, piece: Piece) -> None:
        meaning = self._meaning(piece.text)
        if isinstance(meaning, Macro):
            return self._push(meaning.expansion(piece, self))
        piece = piece.saying(meaning)
        if meaning in DEFINERS:
            self._define(meaning)
        elif meaning in TAKING_IN:
            self._take_in(piece)
        elif _CONDITIONAL.fullmatch(meaning) or meaning in (r"\else", r"\fi"):
            self._branch(piece)
        elif meaning in (r"\begin", r"\end"):
            self._environment(piece)
        elif not self._primitive(piece):
            self._brace_arguments(piece)

    def _brace_arguments(self, piece: Piece) -> None:
        """`\\hat\\w` takes all that `\\w` stands for."""
        self._found.append(piece)
        if count := ARITIES.get(piece.text, 0):
            self.take("*")
            size, braced = self.optional() if piece.text not in (r"\text", r"\frac") else None, []
            if size is not None and piece.text == r"\sqrt":
                braced += [piece.saying("["), *size, piece.saying("]")]
            for _ in range(count):
                braced += [piece.saying("{"), *self.argument(), piece.saying("}")]
            self._push(braced)

    def _primitive(self, piece: Piece) -> bool:
        """Whether the piece is used up."""
        match piece.text:
            case "{" | r"\begingroup" if self._groups:  # In the preamble, braces mostly hold an argument.
                self._groups.append({})
                return piece.text != "{"
            case "}" | r"\endgroup" | r"\end@" if self._groups:
                self.meanings |= self._groups.pop() if len(self._groups) > (piece.text != r"\end@") else {}
                return piece.text != "}"
            case r"\let":
                name, _, other = spelled(self.token()), self.take("="), spelled(self.token())
                self._give(name, self._meaning(other or r"\relax"))
            case r"\csname":
                self._push([self._named(piece)])
            case r"\expandafter":
                first, second = self.token(), self.token()
                if second and isinstance(macro := self._meaning(second[0].text), Macro):
                    second = macro.expansion(second[0], self)
                elif spelled(second) == r"\csname":
                    second = [self._named(piece)]
                elif spelled(second) in (r"\fi", r"\else"):
                    self._branch(second.pop())
                self._push(first + second)
            case r"\@ifstar":
                starred, plain = self.argument(), self.argument()
                self._push(starred if self.take("*") else plain)
            case r"\endinput":
                while self.pending and self.pending[-1].text != _END_OF_FILE:
                    self.pending.pop()
            case text if text in _CHOICES:
                test, then, otherwise = (self.argument() for _ in range(3))
                self._push(then if spelled(test) == _CHOICES[text] else otherwise)
            case text if text == _END_OF_FILE:
                self._open = self._open[:-1]
            case _:
                return False
        return True

    def _named(self, piece: Piece) -> Piece:
        return piece.saying("\\" + spelled(self.until(r"\endcsname")))

    # Definitions

    def _give(self, name: str, meaning: Meaning, is_global: bool = False) -> None:
        is_bracket = name in _BRACKETS and isinstance(meaning, Macro) and not SIZES.isdisjoint(meaning.body)
        if name.startswith("\\") and (is_bracket or not _STRUCTURE.fullmatch(name)):
            if self._groups and not is_global:
                self._groups[-1].setdefault(name, self._meaning(name))
            self.meanings[name] = meaning

    def _define(self, definer: str) -> None:
        """A macro with two definitions, of which only TeX knows the one that counts, has none."""
        if definer == r"\newif":
            self._give(self.peek(), r"\iffalse")
        for name, macro in DEFINERS[definer](self):
            earlier = self._meaning(name)
            if "provide" in definer.lower() and (earlier != name or name in ARITIES):
                continue
            is_unsure = definer == r"\newcommand" or not all(self._branches)
            if is_unsure and isinstance(earlier, Macro) and macro and earlier.body != macro.body:
                macro = None
            unknown = f"{UNKNOWN} what `{name}` stands for"
            if macro and name in macro.body and not macro.parameters:
                macro, unknown = None, f"{UNKNOWN} whether `{name}` ends: it calls itself"
            self._give(name, macro or unknown, definer in (r"\gdef", r"\xdef"))

    def _environment(self, piece: Piece) -> None:
        marker = piece.saying(f"{piece.text}{{{spelled(self.argument())}}}")
        own = self.meanings.get(marker.text)
        code = own.expansion(marker, self) if isinstance(own, Macro) else []
        if piece.text == r"\begin":
            self._groups.append({})
            self._found.append(marker)
            self._push(code)
        else:  # A space keeps the marker from being taken for the macro again.
            self._push([*code, marker.saying(marker.text + " "), piece.saying(r"\end@")])

    # Conditionals

    def _test(self, text: str) -> bool | None:
        if text == r"\ifx":
            first, second = (self._meaning(spelled(self.token())) for _ in range(2))
            is_undefined = isinstance(first, str) and second in (r"\undefined", r"\@undefined")
            return first == second or is_undefined
        if text == r"\ifdefined":
            return spelled(self.token()) in self.meanings
        if text == r"\if" and self.take("0"):
            return bool(self.take("0"))
        return {r"\iftrue": True, r"\iffalse": False, r"\ifmmode": True}.get(text)

    def _skip(self, *ends: str) -> str:
        depth = 0
        while self.pending and self.pending[-1].text != _END_OF_FILE:
            meaning = self._meaning(self.pending.pop().text)
            if not depth and meaning in ends:
                return str(meaning)
            depth += isinstance(meaning, str) and bool(_CONDITIONAL.fullmatch(meaning))
            depth -= meaning == r"\fi"
        return ""

    def _branch(self, piece: Piece) -> None:
        """Of a conditional that cannot be decided, both branches are read, and it stays in the text."""
        if piece.text not in (r"\else", r"\fi"):
            holds = self._test(piece.text)
            if holds is not False or self._skip(r"\else", r"\fi") == r"\else":
                self._branches.append(holds is not None)
            self._found += [piece] * (holds is None)
        elif not any(self._branches[-1:]):
            self._found.append(piece)
            del self._branches[len(self._branches) - (piece.text == r"\fi") :]
        elif piece.text == r"\fi" or self._skip(r"\fi"):
            self._branches.pop()

    # Files

    def _take_in(self, piece: Piece) -> None:
        if piece.text in _FILES:
            name = spelled(self.argument() if self.peek() == "{" else self.until(" "))
            name = os.path.join(name, spelled(self.argument())) if piece.text.endswith("import") else name
            return self._file(piece, name if name.endswith((".tex", ".sty")) else name + ".tex")
        self.optional()
        for name in reversed(spelled(self.argument()).split(",")):
            path = self.folder / (name.strip() + _PACKAGES[piece.text])
            if path not in self._packages and os.path.isfile(path):
                self._packages.add(path)
                self._file(piece, name.strip() + _PACKAGES[piece.text])

    def _file(self, piece: Piece, name: str) -> None:
        path = Path(os.path.realpath(self.folder / name))
        try:
            if not path.is_relative_to(os.path.realpath(self.folder)):
                raise InputError("it lies outside the paper's folder")
            if path in self._open:
                raise InputError("it takes itself in")
            text = self.read(path)
        except InputError as error:
            self._found.append(piece.saying(f"{MISSING}`{name}` was not read: {error.cause}"))
            return
        if body := piece.text == r"\subfile" and _DOCUMENT.search(text):
            text = "\n" * text.count("\n", 0, body.start(1)) + body[1]
        self._open.append(path)
        self._push([*pieces_of(text, os.path.normpath(self.folder / name)), piece.saying(_END_OF_FILE)])
        self._floor, self._work = len(self.pending), 0
