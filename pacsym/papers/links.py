"""One link as a formula: what it says, what it needs defined, and which of its symbols nothing declares."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from typing import NamedTuple

from pacsym.errors import InputError, Position
from pacsym.kernel.sorts import PROP, REAL, Sort, function
from pacsym.language.elaborator import elaborate
from pacsym.language.statements import Setting
from pacsym.syntax.formulas import require_readable
from pacsym.syntax.trees import Line, Node, free_names

from .chains import Parts, Sides
from .commands import ARROWS, COMPARISONS, DEFINING, SIZES, UNCHECKED
from .drafting import Construal, declarations
from .operators import Displayed
from .parts import Part, latex, raw_line, shown
from .scanning import NUMBER_SETS, scan
from .symbols import Glossary

_MAX_DEFINITIONS = 20  # that one link may need
_MAX_READINGS = 32

Parse = Callable[[Glossary], Node]


class Defining(NamedTuple):
    """What `f(x) := ...` says of `f`."""

    parameters: tuple[str, ...]
    body: Parts
    position: Position
    is_near: bool  # whether it stands where the link's declarations do


Definitions = Mapping[str, Defining]


def _parser(parts: Parts, glossary: Glossary, where: Position) -> Displayed:
    return Displayed(scan(parts, glossary.sorts, where), raw_line(parts).text, glossary)


def _formula(parts: Parts, glossary: Glossary, where: Position) -> Node:
    parser = _parser(parts, glossary, where)
    return parser.ended(parser.expression())


def _relation(link: Sides, glossary: Glossary) -> Node:
    left, sign, right = link
    where = sign.piece.position
    if sign.text in UNCHECKED:
        raise InputError(f"the relation `{sign.text}` is not checked", where)
    if sign.text in ARROWS:
        first, second = (_formula(side, glossary, where) for side in (left, right))
        is_reversed = ARROWS[sign.text] == "follows"
        sides = (second, first) if is_reversed else (first, second)
        return Node("implies" if is_reversed else ARROWS[sign.text], "", sides, where)
    if sign.text not in (*COMPARISONS, *DEFINING):
        return _formula([*left, sign, *right], glossary, where)
    parsers = (_parser(side, glossary, where) for side in (left, right))
    return Node("compare", COMPARISONS.get(sign.text, "="), tuple(p.ended(p.sum()) for p in parsers), where)


def _other_readings(parse: Parse, usual: Glossary) -> Iterator[Node | None]:
    """Each way to answer what the page leaves open, or None if that makes no sense. One answer may raise
    another question."""
    pending = [frozenset([choice]) for choice in usual.choices]
    for contrary in pending:  # which grows
        glossary, node = replace(usual, choices={}, contrary=contrary, doubts=[]), None
        with suppress(InputError):
            node = require_readable(parse(glossary))
        pending += [more for choice in glossary.choices if (more := contrary | {choice}) not in pending]
        yield node


@dataclass
class LinkReader:
    """It remembers what a proof has drawn, summed over and defined."""

    setting: Setting
    variables: set[str]  # of `e` and `pi`, those that are no constants here
    definitions: dict[str, Defining] = field(default_factory=dict)
    draws: dict[str, Node] = field(default_factory=dict)
    ranges: dict[str, tuple[Node, Node]] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)

    def sorts(self) -> dict[str, Sort]:
        scope = self.setting.scope
        own = {x: term for x, term in scope.constants.items() if x not in (*scope.lent, *self.variables)}
        return {name: term.sort for name, term in {**own, **scope.locals}.items()}

    def _glossary(self, defined: Definitions | None = None) -> Glossary:
        sorts = {name: function(*[REAL] * (len(own.parameters) + 1)) for name, own in (defined or {}).items()}
        spaces = {space.name: space for term in self.setting.variables for space in term.sort.variables}
        given = ([part.text for part in h.node.children] for h in self.setting.hypotheses)
        densities = {(texts[1], texts[2]): texts[3] for texts in given if texts[:1] == ["density"]}
        scope = self.setting.scope
        integers = {name for name, term in scope.locals.items() if term in scope.integers}
        sorts |= self.sorts()
        return Glossary(sorts, spaces, integers, self.draws, self.ranges, densities, self.spellings)

    def note_draw(self, parts: Parts) -> None:
        """`$h \\sim Q$` in the text gives a later `\\mathbb{E}_h` its law."""
        with suppress(InputError):
            _parser(parts, self._glossary(), parts[0].piece.position).draws()

    # Definitions

    def _head(self, parts: Parts, body: Parts, where: Position) -> tuple[str, tuple[str, ...]]:
        """The name and the parameters of `f_t(x, y)`. A subscript is one if the body has it."""
        parser = _parser(parts, self._glossary(), where)
        whole, name, script = parser.scripted(parser.expect("name"))
        indices = [index.text for index in script if index.kind != ","]
        are_names = script and all(index.kind in ("name", ",") for index in script)
        is_own = are_names and {token.text for token in scan(body, (), where)}.issuperset(indices)
        if not is_own or parser.is_known(whole) or all(map(parser.is_known, indices)):
            name, indices = whole, []
        if parser.take("("):
            indices += [word.text for word in parser.listed(parser.word)]
            parser.expect(")")
        if parser.next.kind != "end" or name.startswith("\\"):
            parser.unexpected()
        return name, tuple(indices)

    def define(self, link: Sides, is_near: bool) -> str:
        """The name that it defines, if any."""
        where, orders = link.sign.piece.position, [(link.left, link.right), (link.right, link.left)]
        for head, body in orders if link.sign.text == ":=" else reversed(orders):
            with suppress(InputError):
                name, parameters = self._head(head, body, where)
                self.definitions[name] = Defining(parameters, body, where, is_near)
                return name
        return ""

    def _let(self, name: str, usable: Definitions, reading: Construal) -> Line:
        parameters, body, where, is_near = usable[name]

        def parse(glossary: Glossary) -> Node:
            parser = _parser(body, glossary, where)
            glossary.indexed.update(x for x in parameters if f"{self.spellings.get(x, x)}_" in latex(body))
            with parser.binding({x: glossary.sorts.get(x) for x in parameters}):
                return parser.ended(parser.sum())

        others = {x: own for x, own in usable.items() if x not in (name, *parameters)}
        value, rivals = self._parsed(parse, others, reading)
        reading.doubts += [f"the definition of `{name}` has two readings"] * bool(rivals)
        reading.doubts += [f"`{name}` is defined far above, at line {where.line}"] * (not is_near)
        binders = Node("binders", "", tuple(Node("binder", x, (), where) for x in parameters), where)
        return Line("let", name, (binders, value), position=where)

    # Formulas

    def _parsed(self, parse: Parse, usable: Definitions, reading: Construal) -> tuple[Node, list[Node]]:
        """The tree and its rivals. The definitions that it needs are added to the reading."""
        glossary = self._glossary(usable)
        with suppress(InputError):  # Undeclared names are told apart by what this adds to the glossary.
            parse(glossary)
        node = require_readable(parse(glossary := replace(glossary, choices={}, doubts=[])))
        reading.doubts += glossary.doubts
        others = list(islice(_other_readings(parse, glossary), _MAX_READINGS))
        reading.doubts += ["it has too many readings: add brackets"] * (len(others) == _MAX_READINGS)
        for name in dict.fromkeys(free.text for free in free_names(node) if free.text in usable):
            if all(line.label != name for line in reading.lets) and len(reading.lets) < _MAX_DEFINITIONS:
                reading.lets.append(self._let(name, usable, reading))
        return node, [other for other in dict.fromkeys(others) if other and other != node]

    def _undeclared(self, reading: Construal) -> list[str]:
        nodes = [*(Node("lambda", "", line.nodes) for line in reading.lets), reading.node]
        heads = {part.children[0].text for one in nodes for part in one.walk() if part.kind == "call"}
        lent = {name for name in heads if name in self.setting.scope.constants and len(name) > 2}
        known = {*self.sorts(), *lent, *self._glossary().spaces, *NUMBER_SETS.values()}
        known.update(line.label for line in reading.lets)
        return [*dict.fromkeys(x.text for one in nodes for x in free_names(one) if x.text not in known)]

    def _reading(self, parse: Parse, usable: Definitions) -> Construal:
        reading = Construal()
        reading.node, rivals = self._parsed(parse, usable, reading)
        reading.symbols = self._undeclared(reading)
        try:
            reading.declared = declarations([reading], self.setting.scope)
            scope = self.setting.extended([Line("given", nodes=reading.declared), *reading.lets]).scope
            reading.is_closed = not elaborate(reading.node, scope, PROP).free
        except InputError as error:
            reading.fault = error
            return reading
        for rival in rivals:
            with suppress(InputError):
                elaborate(rival, scope, PROP)
                reading.rivals.append(rival)
        return reading

    def _best(self, parse: Parse) -> Construal:
        """With all the definitions under which it makes sense: a name may have meant something else above."""
        known = self.sorts()
        every = {name: own for name, own in self.definitions.items() if name not in known}
        near = {name: own for name, own in every.items() if own.is_near}
        for usable in [every] * (every != near) + [near] * bool(near):
            with suppress(InputError):
                if not (reading := self._reading(parse, usable)).fault:
                    return reading
        return self._reading(parse, {})

    def formula(self, parts: Parts, where: Position) -> Construal:
        return self._best(lambda glossary: _formula(parts, glossary, where))

    def link(self, link: Sides, conditions: Sequence[Parts] = ()) -> Construal:
        def parse(glossary: Glossary) -> Node:
            node = _relation(link, glossary)
            for parts in reversed(conditions):
                node = Node("implies", "", (_formula(parts, glossary, node.position), node), node.position)
            return node

        return self._best(parse)


def _neighbours(parts: Parts) -> Iterator[tuple[Part, Part]]:
    yield from pairwise(part for part in shown(parts) if part.text not in SIZES)
    yield from (pair for part in parts for argument in part.arguments for pair in _neighbours(argument))


def variable_constants(formulas: Sequence[Parts]) -> set[str]:
    """Which of `e` and `pi` these formulas treat as variables, or name on their own."""
    spelled = {"e": "e", r"\pi": "pi", "π": "pi"}
    before, after = (r"\sim", r"\|", r"\forall"), ("_", "'", ":=", r"\in", r"\|", r"\sim")
    written = {latex(parts) for parts in formulas if len(parts) < 4}
    pairs = [pair for parts in formulas for pair in _neighbours(parts)]
    written |= {first.text for first, second in pairs if second.text in after}
    written |= {second.text for first, second in pairs if first.text in before}
    if any((a.text, b.text) == ("e", "^") and not latex(b.arguments[0]).isdigit() for a, b in pairs):
        written.discard("e")
    return {name for text, name in spelled.items() if text in written}
