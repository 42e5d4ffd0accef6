"""Files, and what each can see through `use`."""

from __future__ import annotations

import os
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from pacsym.errors import InputError, Position, did_you_mean, raise_all
from pacsym.kernel.formulas import TRUE, conjunction
from pacsym.kernel.sorts import PROP, Refused
from pacsym.kernel.terms import PRIMITIVES, Term, define, var
from pacsym.logic.naming import BoundNames
from pacsym.logic.notation import lambdas
from pacsym.printing.latex_names import check_notation
from pacsym.resources import DERIVATIONS, library_files
from pacsym.syntax.headers import homes
from pacsym.syntax.layout import read_text
from pacsym.syntax.limits import MAX_NESTING
from pacsym.syntax.parser import parse
from pacsym.syntax.trees import Line, Node, names_in
from pacsym.syntax.words import RESULTS

from .elaborator import Elaborator, abbreviation, elaborate
from .lending import CORE, LENT, UNWRITTEN, resting_on
from .marks import plain
from .scope import BUILT_IN, Scope
from .statements import Result, Setting, state
from .suspect_hypotheses import require_no_typo
from .tables import Constants, read_table
from .visibility import HIDDEN, Visible

#: The only files that may state axioms, or vouch for a definition's domain.
AXIOM_FILES = (DERIVATIONS / "foundations/axioms.pac", DERIVATIONS / "gaussian/gaussian_axioms.pac")
#: What every file outside the library sees without asking.
IMPLICIT = DERIVATIONS / "foundations/foundations.pac"
TAGS = ("fact", "rule", "normal", "descent", "witness")


@dataclass(frozen=True, eq=False)
class NamedSetting:
    """Its lines are read again for each result that is stated in it."""

    lines: tuple[Line, ...]
    variables: tuple[str, ...]
    path: Path
    in_library: bool


T = TypeVar("T")
_Named = TypeVar("_Named", Result, NamedSetting)


@dataclass(eq=False)
class Module:
    """A file that has been read. The dictionaries hold all that is visible at its end."""

    path: Path
    lines: list[Line]
    uses: list[Module] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)  # its own, in order
    constants: dict[str, Term] = field(default_factory=lambda: dict(BUILT_IN))
    defines: dict[str, Line] = field(default_factory=dict)  # but for those of the language itself
    marked: dict[str, Term] = field(default_factory=dict)  # the bodies of those, as they were read
    visible: dict[str, Result] = field(default_factory=dict)
    settings: dict[str, NamedSetting] = field(default_factory=dict)
    notation: dict[str, str] = field(default_factory=dict)
    tables: list[Constants] = field(default_factory=list)  # its own, in order
    names: BoundNames = field(default_factory=BoundNames)
    lent: frozenset[str] = LENT  # see `Scope`

    @property
    def in_library(self) -> bool:
        return self.path.is_relative_to(DERIVATIONS)

    @property
    def scope(self) -> Scope:
        return Scope(self.constants, marked=self.marked, names=self.names, lent=self.lent)

    def hide(self, name: str, position: Position) -> None:
        """Give up a constant of the library, and those defined by it, for the author's own of that name."""
        gone = resting_on(name, self.constants)
        if own := sorted(gone - self.lent):
            cause = f"`{name}` cannot be defined again: `{own[0]}` uses the library's"
            raise InputError(cause, position, "Choose another name.")
        self.constants, self.marked = _without(gone, self.constants), _without(gone, self.marked)
        self.defines, self.notation = _without(gone, self.defines), _without(gone, self.notation)
        self.lent -= gone


def _without(names: Container[str], table: Mapping[str, T]) -> dict[str, T]:
    return {name: value for name, value in table.items() if name not in names}


def _where_stated(name: str) -> str:
    """Which `use` makes a library result visible, or "" if there is no such result."""
    path = homes().get(name)
    return f"The library states `{name}` in {path.name}: write `use {path.stem}`." if path else ""


class Loader:
    """Reads each file once. Make a new one to see edits."""

    def __init__(self) -> None:
        self.modules: dict[Path, Module] = {}
        self._reading: list[Path] = []
        self._homes: dict[str, Path] = {}

    def load(self, path: Path, text: str | None = None) -> Module:
        """The file at `path`. If `text` is given, it stands in for the file's contents."""
        real = path.resolve()
        if real not in self.modules:
            module, errors = self.read(path, read_text(path) if text is None else text)
            raise_all(errors)
            self.modules[real] = module
        return self.modules[real]

    def read(self, path: Path, text: str) -> tuple[Module, list[InputError]]:
        """As much of a file as can be read, and the faults of the rest."""
        errors: list[InputError] = []
        module = Module(path.resolve(), parse(text, str(path), errors))
        self._reading.append(module.path)
        try:
            self._read(module, errors)
        finally:
            self._reading.pop()
        module.names = module.names.copy()  # What its results note later is no concern of other files.
        return module, errors

    def opened(self, path: Path, uses: Sequence[Line]) -> tuple[Module, list[Line]]:
        """A file of these `use` lines alone, and the lines of the settings that they put in force."""
        module, errors = Module(path.resolve(), [*uses]), list[InputError]()
        self._read(module, errors)
        raise_all(errors)
        settings = [name for line in uses for name in line.nodes if name.text in module.settings]
        return module, _setting_lines(module, settings)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process reads for itself."""
        return type(self), ()

    def stated(self, name: str) -> Result | None:
        """The library's result of that name."""
        self._homes = self._homes or homes()
        path = self._homes.get(name)
        return self.load(path).visible[name] if path else None

    def everything(self) -> list[Result]:
        return [result for path in library_files().values() for result in self.load(path).results]

    def _read(self, module: Module, errors: list[InputError]) -> None:
        """Adds to the `errors`. It reads on past a result that has one."""
        if module.path != AXIOM_FILES[0]:
            start = self.load(AXIOM_FILES[0] if module.in_library else IMPLICIT)
            _merge(module, start, Position(str(module.path)))
        default: list[Node] = []
        for line in module.lines:
            try:
                for name in line.nodes if line.kind == "use" else ():
                    if name.text not in module.settings:
                        _merge(module, self._used(module, name), name.position)
                if line.kind == "use":
                    default = [name for name in line.nodes if name.text in module.settings] or default
                with module.names.open():
                    _declare(module, line, default, self)
                continue
            except InputError as error:
                remedy = _forgotten_setting(module, line, default, error) or error.remedy
                errors += [InputError(error.cause, error.position or line.position, remedy), *error.others]
            except RecursionError:
                cause = "written out, this is nested too deeply"
                errors.append(InputError(cause, line.position, "Use a lemma for its parts."))
            if line.kind not in RESULTS:
                break

    def _used(self, module: Module, name: Node) -> Module:
        beside, library = module.path.with_name(f"{name.text}.pac"), library_files()
        local = os.path.isfile(beside) and not (beside == module.path and name.text in library)
        path = beside if local else library.get(name.text)
        if path is None:
            known = [*library, *module.settings, *(p.stem for p in module.path.parent.glob("*.pac"))]
            remedy = did_you_mean(name.text, known, f"Put {beside.name} beside this file.")
            cause = f"there is no file or setting `{name.text}`"
            raise InputError(cause, name.position, _where_stated(name.text) or remedy)
        if path.resolve() in self._reading:
            cycle = [*self._reading[self._reading.index(path.resolve()) :], path]
            cause = f"circular `use`: {' uses '.join(p.stem for p in cycle)}"
            raise InputError(cause, name.position, "Move what the files share into a third one.")
        if len(self._reading) > MAX_NESTING:
            raise InputError(f"files use files more than {MAX_NESTING} deep", name.position, "Merge some.")
        return self.load(path)


def _forgotten_setting(module: Module, line: Line, default: list[Node], error: InputError) -> str:
    """The remedy, if a statement that is in no setting lacks a name, and reads like one that is."""
    if default or line.of_kind("name") or not module.settings:
        return ""

    def names(lines: Sequence[Line]) -> set[str]:
        return names_in(top for inner in lines for top in inner.nodes) | {inner.label for inner in lines}

    written = names(line.body) - {""}
    shared = {name: written & names(setting.lines) for name, setting in module.settings.items()}
    best = max(shared, key=lambda setting: len(shared[setting]))
    if len(shared[best]) > 2 and any(error.cause == f"unknown name `{name}`" for name in shared[best]):
        return f"The setting `{best}` has it: write `use {best}` above."
    return ""


def _declare(module: Module, line: Line, default: list[Node], loader: Loader) -> None:
    if line.kind == "notation":
        check_notation(line.nodes[0].text, line.nodes[0].position)
        module.notation = {**module.notation, line.label: line.nodes[0].text}
    elif line.kind == "setting":
        module.settings[line.label] = _named_setting(module, line)
    elif line.kind == "define":
        if line.label in module.lent and not module.in_library:
            module.hide(line.label, line.position)
        scope = replace(module.scope, total=module.path in AXIOM_FILES)
        body = abbreviation(line.nodes[0], line.nodes[1], scope, "define")
        _add_constant(module, line.label, _definition(line, plain(body), scope), line.position)
        module.lent |= {line.label} - CORE if module.in_library else set()
        if not scope.total:
            module.defines[line.label], module.marked = line, {**module.marked, line.label: body}
    elif line.kind == "table":
        shared = _setting_lines(module, line.of_kind("name"))
        module.tables.append(read_table(line, Setting(module.scope).extended(shared)))
    elif line.kind in RESULTS:
        _add_result(module, line, line.of_kind("name") or default, loader)


def _named_setting(module: Module, header: Line) -> NamedSetting:
    inherited = _setting_lines(module, header.of_kind("name"))
    own = [line for line in header.body if line.kind != "prose"]
    before = Setting(module.scope).extended(inherited)
    setting = before.extended(own)
    variables = tuple(x.name for x in setting.variables)
    new, undeclared = setting.undeclared[len(before.undeclared) :], {x.text for x in setting.undeclared}
    require_no_typo(new, setting.variables, module.lines, undeclared)
    return NamedSetting((*inherited, *own), variables, module.path, module.in_library)


def _require_known(name: Node, what: str, known: Sequence[str]) -> None:
    if name.text not in known:
        remedy = did_you_mean(name.text, known, f"Choose from: {', '.join(known)}.")
        raise InputError(f"unknown {what} `{name.text}`", name.position, remedy)


def _setting_lines(module: Module, names: list[Node]) -> list[Line]:
    for name in names:
        _require_known(name, "setting", (*module.settings, "none"))
    chosen = {name.text: module.settings[name.text] for name in names if name.text != "none"}
    for label, setting in chosen.items():
        if taken := [x for x in setting.variables if module.scope.is_taken(x)]:
            cause = f"`{taken[0]}` is both a definition and a variable of the setting `{label}`"
            raise InputError(cause, None, "Rename one of them.")
    lines = (line for setting in chosen.values() for line in setting.lines)
    return list({id(line): line for line in lines}.values())  # Two settings may extend the same one.


def _add_constant(module: Module, name: str, constant: Term, position: Position) -> None:
    if module.constants.get(name, constant) is not constant:
        raise InputError(
            f"`{name}` is already defined, and cannot be defined again", position, "Choose another name."
        )
    module.constants = {**module.constants, name: constant}


def _merge_names(own: dict[str, _Named], used: dict[str, _Named], position: Position) -> None:
    for name, new in used.items():
        present = own.setdefault(name, new)
        if present is not new and present.in_library == new.in_library:
            cause = f"`{name}` is stated in both {present.path.name} and {new.path.name}"
            raise InputError(cause, position, "Rename one of them.")
        if present.in_library:  # An author's own hides the library's.
            own[name] = new


def _merge(module: Module, used: Module, position: Position) -> None:
    module.uses.append(used)
    module.names.update(used.names)
    for name in sorted(module.lent & used.constants.keys() - used.lent):
        module.hide(name, position)
    taken = used.lent & module.constants.keys() - module.lent
    gone = {other for name in taken for other in resting_on(name, used.constants)}
    if own := sorted(gone - used.lent):
        cause = f"`{own[0]}` uses a definition of the library whose name you have taken"
        raise InputError(cause, position, f"Rename {', '.join(sorted(taken))}.")
    for name, constant in _without(gone, used.constants).items():
        if module.constants.get(name) is not constant:
            _add_constant(module, name, constant, position)
    module.lent |= used.lent - gone
    in_library = {name: r for seen in (module, used) for name, r in seen.visible.items() if r.in_library}
    _merge_names(module.visible, used.visible, position)
    module.visible |= {HIDDEN + name: r for name, r in in_library.items() if module.visible[name] is not r}
    _merge_names(module.settings, used.settings, position)
    module.defines.update(_without(gone, used.defines))
    module.marked = {**module.marked, **_without(gone, used.marked)}
    module.notation = {**module.notation, **_without(gone, used.notation)}


def _domain(line: Line, body: Term, scope: Scope) -> Term | None:
    """What the parameters' sorts and `defined when` ask for, and then what the body still needs."""
    binders, _, *declared = line.nodes
    inner, variables, asked = scope, [], []
    for binder in binders.children:
        x = var(binder.text, body.sort.args[0])
        sorts = (Elaborator(inner).membership(sort.children[0], x.sort, {}) for sort in binder.children)
        asked += [plain(inside(x)) for inside in sorts]
        variables.append(x)
        inner, body = inner.binding(binder, x).knowing(conjunction(asked)), body(x)
    if not declared and conjunction(asked) is TRUE:
        return None
    asked += [elaborate(node, inner, PROP) for node in declared]
    needed = [] if scope.total else scope.conditions(body)
    return lambdas(variables, conjunction([*map(inner.asserted, asked), *needed]))


def _definition(line: Line, body: Term, scope: Scope) -> Term:
    if line.label in (*PRIMITIVES, *UNWRITTEN):
        raise InputError(f"`{line.label}` is part of the language", line.position, "Choose another name.")
    try:
        return define(line.label, body, _domain(line, body, scope))
    except Refused as refusal:
        remedy = "Let every space that it mentions appear in the sort of a parameter, under a new name."
        raise InputError(str(refusal), line.position, remedy) from None


def _add_result(module: Module, line: Line, settings: list[Node], loader: Loader) -> None:
    if line.kind == "axiom" and module.path not in AXIOM_FILES:
        remedy = "Write `assume`; what rests on it is then `conditional`."
        raise InputError("only pacsym's own axiom files may state axioms", line.position, remedy)
    earlier = module.visible.get(line.label)
    if earlier and (module.in_library or not earlier.in_library):
        raise InputError(
            f"`{line.label}` is already stated at {earlier.syntax.position}",
            line.position,
            "Choose another name.",
        )
    for tag in line.of_kind("tag"):
        _require_known(tag, "tag", TAGS)
    shared = _setting_lines(module, settings)
    result = state(
        line,
        module.scope,
        shared,
        module.path,
        module.in_library,
        dict(module.visible) if module.in_library else Visible(module.visible, loader),
        module.notation,
        tuple(module.defines.values()),
    )
    if line.kind in ("axiom", "assume") and (result.proof or result.show.reasons):
        raise InputError(
            "an assumed result has no proof", line.position, "Write `theorem`, or remove the proof."
        )
    module.results.append(result)
    module.visible |= {line.label: result, **({HIDDEN + line.label: earlier} if earlier else {})}
