"""A proof of a paper as the lines of a result. `syntax/trees.py` lists their kinds."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from pacsym.errors import InputError, Position
from pacsym.language.presentation import definition
from pacsym.printing.text import show_node
from pacsym.syntax.spelling import require_one_form
from pacsym.syntax.trees import Line, Node, free_names, ungrouped

from .chains import Chain, Parts, Sides, chains_of, restricts
from .commands import DEFINING, RELATIONS
from .directives import Directives
from .documents import Formula, Item, Section, is_directive
from .drafting import Construal, draft
from .links import LinkReader
from .parts import latex, parts_of, shown
from .pieces import MISSING, Piece

_MAX_REMARK = 20  # parts of a formula in the text that may give a range


def _step(kind: str, where: Position, label: str, *nodes: Node) -> Line:
    return Line(kind, label, nodes, position=where, text=where.source.strip())


def _unread(where: Position, reason: str, written: str = "") -> Line:
    return _step("unread", where, reason, Node("string", written))


def _missing(pieces: Iterable[Piece]) -> Iterator[Line]:
    return (_unread(p.position, p.text.removeprefix(MISSING)) for p in pieces if p.text.startswith(MISSING))


def _sides(node: Node) -> Iterator[Node]:
    if (node := ungrouped(node)).kind in ("compare", "member"):
        yield from node.children[: 1 if node.kind == "member" else None]
    elif node.kind in ("implies", "iff", "and"):
        yield from (side for child in node.children for side in _sides(child))


def _subject(node: Node) -> str:
    """The name of `x` or of `f(x)`."""
    head = node.children[0] if (node := ungrouped(node)).kind == "call" else node
    return head.text if head.kind == "name" else ""


def _is_hopeless(reading: Construal) -> bool:
    """Whether one side is a symbol of which the other knows nothing, so that no search can prove it."""
    sides = reading.node.children if reading.node.kind == "compare" and not reading.lets else ()
    return any(
        _subject(side) in {*reading.symbols} - {name.text for name in free_names(other)}
        for side, other in zip(sides, reversed(sides), strict=True)
    )


def _ranged(node: Node) -> Iterator[str]:
    """The names that side conditions give a set to."""
    if node.kind == "implies":
        yield from [node.children[0].children[0].text] if node.children[0].kind == "member" else ()
        yield from _ranged(node.children[1])


def _for_all(reading: Construal) -> Node:
    """`f(x) := ...` holds for each `x`."""
    own = dict.fromkeys(x.text for x in free_names(reading.node.children[0]) if x.text in reading.symbols)
    binders = Node("binders", "", tuple(Node("binder", name) for name in own))
    return Node("forall", "", (binders, reading.node), reading.node.position) if own else reading.node


class PassageReader:
    """`is_declared` says whether a `given` is in force."""

    def __init__(self, links: LinkReader, directives: Directives, is_declared: bool) -> None:
        self.links, self.directives, self.is_declared = links, directives, is_declared
        self._loose: list[Construal] = []  # the links with undeclared symbols
        self._remarks: list[Parts] = []  # the formulas in the text
        self._orders: list[Line] = []  # `by`, `assume` and `skip`, for the next display
        self._last_side: Parts = ()
        self._written: list[tuple[str, Position]] = []
        self._picked: dict[str, str] = {}  # the definitions that are in force, as they were written
        self._redefined: set[str] = set()
        self._choices: list[Node] = []  # the values that the text gives to declared variables

    def needs(self) -> list[str]:
        """A draft of the declarations that the links so far lack."""
        short = (parts for parts in self._remarks if len(parts) < _MAX_REMARK)
        remarks = (self._formula(parts) for parts in short if any(part.text in RELATIONS for part in parts))
        return draft(self._loose, filter(None, remarks), self.links.setting.scope) if self._loose else []

    def _formula(self, parts: Parts) -> Construal | None:
        with suppress(InputError, IndexError):
            return self.links.formula(parts, parts[0].piece.position)
        return None

    # The text

    def hear(self, formula: Formula, is_near: bool = True) -> None:
        """One that claims nothing here may define or draw something."""
        self._remarks += [formula.parts] * is_near
        if is_near and any(part.text == r"\sim" for part in formula.parts):
            self.links.note_draw(formula.parts)
        for link in formula.definitions:
            if not self._define(link, is_near) and is_near and (choice := self._choice(link)):
                self._choices += [choice] * all(self._is_known(name.text) for name in free_names(choice))

    def _is_known(self, name: str) -> bool:
        return name in self.links.sorts()

    def _define(self, link: Sides, is_near: bool) -> bool:
        """Whether it gives a new name its meaning."""
        name = self.links.define(link, is_near)
        if name in self._picked and self._picked[name] != latex(self.links.definitions[name].body):
            self._redefined.add(name)
        return bool(name) and (name in self._picked or not self._is_known(name))

    def _choice(self, link: Sides) -> Node | None:
        """What `:=` says of a declared variable."""
        given = {variable.name for variable in self.links.setting.variables}
        with suppress(InputError):
            reading = self.links.link(link)
            if not reading.fault and _subject(reading.node.children[0]) in given:
                return _for_all(reading)
        return None

    # Declarations

    def lines(self, items: Sequence[Item]) -> Iterator[Line]:
        for are_directives, run in groupby(items, is_directive):
            if are_directives:
                yield from self._declare([item for item in run if isinstance(item, Piece)])
                continue
            for item in run:
                if isinstance(item, Piece):
                    yield from _missing([item])
                elif isinstance(item, Section):
                    yield from self._within(self.lines(item.items))
                elif item.is_display:
                    yield from self._display(item)
                else:
                    self.hear(item)

    def _within(self, lines: Iterable[Line]) -> Iterator[Line]:
        """The lines are made in here, so that what they declare lapses."""
        outside = self.links.setting, self.is_declared, {**self._picked}, [*self._choices]
        try:
            body = tuple(lines)
        finally:
            self.links.setting, self.is_declared, self._picked, self._choices = outside
        yield from [Line("within", body=body, position=body[0].position)] if body else ()

    def _extend(self, *lines: Line) -> Sequence[Line]:
        given = (replace(line, kind="given") if line.kind == "wherever" else line for line in lines)
        self.links.setting = self.links.setting.extended(given)
        return lines

    def _declare(self, pieces: list[Piece]) -> Iterator[Line]:
        for line in self.directives.read(pieces):
            if line.kind in ("given", "let"):
                self.is_declared |= line.kind == "given"
                yield from self._extend(line)
            elif line.kind != "use":
                self._orders.append(line)

    def _pick(self, reading: Construal) -> Sequence[Line]:
        self._picked |= {line.label: latex(self.links.definitions[line.label].body) for line in reading.lets}
        return self._extend(*reading.lets)

    # Displays

    def _display(self, formula: Formula) -> Iterator[Line]:
        before, self._orders = self._orders, []
        yield from self._declare([piece for piece in formula.pieces if is_directive(piece)])
        inside, self._orders = self._orders, []
        if any(line.kind == "skip" for line in before):
            self._last_side = ()
            return self.hear(formula)
        try:
            parts = formula.parts or parts_of(formula.printed)  # If it has none, this says why.
            chains = chains_of(parts, formula.is_one_line)
        except InputError as error:
            yield _unread(error.position or formula.pieces[0].position, error.cause)
            return
        yield from () if chains else _missing(formula.pieces)
        for chain in chains:
            yield from self._chain(chain, before, inside)

    def _conditions(self, chain: Chain) -> list[Parts]:
        """Those that restrict it. If one cannot be read, the chain is in doubt."""
        readings = [(parts, self._formula(parts)) for parts in chain.conditions]
        kept = [(parts, one) for parts, one in readings if not one or one.node.kind not in ("name", "tuple")]
        for parts in (parts for parts, reading in kept if not reading or reading.fault):
            chain.may_depend_on(parts)
        return [parts for parts, reading in kept if reading and not reading.fault]

    def _chain(self, chain: Chain, before: list[Line], inside: list[Line]) -> Iterator[Line]:
        """A `%pac` line `inside` a display is for the link on its line, or else the next."""
        links, conditions = list(chain.links()), self._conditions(chain)
        for link in links:
            where, doubts = link.sign.piece.position, [chain.doubt] * bool(chain.doubt)
            own = [line for line in inside if line.position.line <= where.line]
            del inside[: len(own)]
            if not shown(link.left):
                link = link._replace(left=self._last_side)
                doubts.append("its left side was taken from the display above")
            self._last_side = link.right
            doubts += ["what stands over its relation may weaken it"] * restricts(link.sign)
            is_definition = link.sign.text in DEFINING and self._define(link, True)
            if is_definition or any(line.kind == "skip" for line in own):
                continue
            written = latex([*link.left, link.sign, *link.right])
            try:
                require_one_form([*self._written, (written, where)])
                self._written.append((written, where))
                yield from list(self._link(link, conditions, [*before, *own], doubts))
            except InputError as error:
                remedy = error.remedy.rstrip(".") if "eclare" in error.remedy else ""
                yield _unread(where, ". ".join(filter(None, (error.cause, remedy))), written)

    def _granted(self, formula: Node, reading: Construal, told: str) -> Iterator[Line]:
        """If it has undeclared symbols, nothing can rest on it."""
        nodes = (formula, *(Node("lambda", "", line.nodes) for line in reading.lets))
        is_loose = any(name.text in reading.symbols for node in nodes for name in free_names(node))
        yield from () if is_loose else self._pick(reading)
        claim = Node("name", "true") if is_loose else formula
        yield _step("granted", reading.node.position, "", claim, Node("string", told))

    def _link(
        self, link: Sides, conditions: list[Parts], orders: list[Line], doubts: list[str]
    ) -> Iterator[Line]:
        where, reading = link.sign.piece.position, self.links.link(link, conditions)
        unsettled = [name for name in reading.symbols if name not in _ranged(reading.node)]
        self._loose += [reading] * bool(unsettled)
        if reading.fault:
            raise reading.fault
        if twice := self._redefined.intersection(name.text for name in free_names(reading.node)):
            raise InputError(f"`{min(twice)}` is defined twice in this proof")
        told = ", where ".join([show_node(reading.node), *map(definition, reading.lets)])
        choice = self._choice(link) if link.sign.text in DEFINING and not conditions else None
        if choice or any(line.kind == "assume" for line in orders):
            yield from self._granted(choice or reading.node, reading, told)
            return
        if unsettled:
            doubts = [f"no `%pac given` declares {', '.join(f'`{name}`' for name in unsettled)}"]
        elif not (self.is_declared or reading.is_closed):
            doubts = ["no `%pac given` is in force"]
        doubt = next(iter([*doubts, *reading.doubts]), "")
        excuses = [*reading.rivals, *(Node("not", "", (one,)) for one in self._choices)]
        step = _step("try" if doubt else "have", where, doubt, reading.node, *excuses, Node("string", told))
        step = replace(step, reasons=tuple(reason for line in orders for reason in line.reasons))
        if not reading.symbols:
            yield from (*self._pick(reading), step)
        elif unsettled and _is_hopeless(reading):
            yield replace(step, kind="unread", reasons=())
        else:
            wherever = Line("wherever", nodes=reading.declared, position=where)
            finite = tuple(Node("finite", "", (side,), where) for side in _sides(reading.node))
            body = (wherever, *reading.lets, replace(wherever, nodes=finite), step)
            yield from self._within(own for line in body for own in self._extend(line))
