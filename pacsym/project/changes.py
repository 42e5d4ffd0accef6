"""What has changed since a lock file was written, and which theorems it reaches."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from pacsym.checking import fingerprints
from pacsym.checking.checker import Checker
from pacsym.checking.layout import counted, labelled
from pacsym.checking.sources import Sources
from pacsym.errors import InputError
from pacsym.language.statements import Result
from pacsym.logic.notation import heads
from pacsym.results import Outcome, Status, printable
from pacsym.syntax.parser import parse
from pacsym.syntax.trees import Node, needed

from .implication import implication
from .lockfile import Locked
from .survey import Standing, meaning

_RELATIONS = {
    (True, True): ("equivalent", "Proved: each statement implies the other."),
    (True, False): ("stronger", "Proved: the new statement implies the old. The converse was not shown."),
    (False, True): ("weaker", "Proved: the old statement implies the new. The converse was not shown."),
    (False, False): ("not comparable", "Neither statement was shown to imply the other."),
}
_REDEFINED = ("not comparable", "The old text no longer means what it did: a definition in it has changed.")


@dataclass(frozen=True)
class Change:
    name: str
    file: str
    # added, removed, redefined, edited, stronger, weaker, equivalent, not comparable, or same statement
    change: str
    notes: tuple[str, ...] = ()
    old: tuple[str, ...] = ()  # the lines that are gone from the statement
    new: tuple[str, ...] = ()
    new_hypotheses: tuple[str, ...] = ()
    new_assumptions: tuple[str, ...] = ()
    new_axioms: tuple[str, ...] = ()
    affected: tuple[str, ...] = ()  # downstream


@dataclass(frozen=True)
class Changes(Outcome):
    changes: tuple[Change, ...]
    compared: int

    JSON = "schema changes"

    @property
    def status(self) -> Status:
        return Status.WRONG if self.changes else Status.AS_EXPECTED

    def __str__(self) -> str:
        if not self.changes:
            return f"No change in {counted(self.compared, 'statement')}."
        end = f"{counted(len(self.changes), 'change')}. If intended, record with `pacsym lock`."
        return printable("\n\n".join([*("\n".join(_lines(change)) for change in self.changes), end]))


def _lines(change: Change) -> Iterator[str]:
    yield f"{change.name} ({change.file}): {change.change}"
    for sign, lines in (("-", change.old), ("+", change.new)):
        yield from (wrapped for line in lines for wrapped in labelled(sign, [line], 2))
    yield from labelled("", change.notes, 0)
    yield from labelled("new hypothesis:", change.new_hypotheses, 16)
    yield from labelled("new assumption:", change.new_assumptions, 16)
    yield from labelled("new axioms:", [", ".join(change.new_axioms)], 16)
    yield from labelled("affects:", [", ".join(change.affected)], 16)


def compare(locked: Sequence[Locked], state: Standing, sources: Sources, checker: Checker) -> Changes:
    unmatched = list(locked)
    present = {_identity(entry) for entry in state.entries}
    users, changes = _users(state), []
    for entry, result in state.entries.items():
        namesakes = [old for old in unmatched if _identity(old)[1:] == _identity(entry)[1:]]
        moved = [old for old in namesakes if _identity(old) not in present]
        old = next(iter([old for old in namesakes if old.file == entry.file] or moved), None)
        if old is None:
            added = Change(
                entry.name, entry.file, "added", new=entry.statement, new_assumptions=entry.assumed
            )
            changes.append(added)
            continue
        unmatched.remove(old)
        if _substance(old) != _substance(entry):
            change = _changed(old, entry, result, sources, checker)
            changes.append(replace(change, affected=_affected(entry, result, users)))
    changes += [Change(old.name, old.file, "removed", old=old.statement) for old in unmatched]
    return Changes(tuple(changes), len(state.entries))


def _identity(entry: Locked) -> tuple[str, str, bool]:
    return entry.file, entry.name, entry.kind == "definition"


def _substance(entry: Locked) -> Locked:
    """Other brackets, or other names for bound variables and abbreviations, are no change."""
    return replace(entry, statement=(), implicit=())


def _only(these: Iterable[str], others: Sequence[str]) -> tuple[str, ...]:
    return tuple(item for item in these if item not in others)


def _changed(old: Locked, new: Locked, result: Result | None, sources: Sources, checker: Checker) -> Change:
    restated = old.meaning != new.meaning
    word, note = "redefined" if restated else "same statement", ""
    if restated and result is not None:
        word, note = _relation(old, result, sources, checker)
    elif restated and old.statement == new.statement:
        note = "A definition in it has changed."
    denied = old.kind == new.kind == "erratum" and word in ("stronger", "weaker")
    notes = [
        note,
        "An erratum denies its claim, so the stronger the claim, the less it says." * denied,
        f"It has moved from {old.file}." * (old.file != new.file),
        f"It was stated as `{old.kind}`, and is now `{new.kind}`." * (old.kind != new.kind),
        f"It was {old.verdict}, and is now {new.verdict}." * (old.verdict != new.verdict),
    ]
    if freed := _only((*old.assumed, *old.axioms), (*new.assumed, *new.axioms)):
        notes.append(f"It no longer rests on {', '.join(freed)}.")
    return Change(
        new.name,
        new.file,
        word,
        tuple(filter(None, notes)),
        old=_only(old.statement, new.statement),
        new=_only(new.statement, old.statement),
        new_hypotheses=_only(new.hypotheses, old.hypotheses) if restated else (),
        new_assumptions=_only(new.assumed, old.assumed),
        new_axioms=_only(new.axioms, old.axioms),
    )


def _relation(old: Locked, new: Result, sources: Sources, checker: Checker) -> tuple[str, str]:
    if "proof" in (old.kind, new.kind):  # A paper's links are no one statement.
        return "edited", ""
    kind = "axiom" if old.kind == new.kind == "axiom" else "theorem"
    try:
        header = parse("\n".join([f"{kind} locked'' in none", *old.statement]), old.file)[0]
        before = sources.restated(new, header)
    except InputError as error:
        return "not comparable", f"The old text can no longer be read here: {error.cause}."
    if meaning(before) != old.meaning:
        return _REDEFINED
    stronger = checker.grounds({before: implication(new, before)}).proved
    weaker = checker.grounds({new: implication(before, new)}).proved
    return _RELATIONS[stronger, weaker]


def _users(state: Standing) -> dict[Result, list[Result]]:
    """What uses each result, or tries to: a step that an edit broke still cites it."""
    verdicts = {checked.key: checked for checked in state.verification}
    users: dict[Result, list[Result]] = {result: [] for result in state.entries.values() if result}
    for user in users:
        cited = (reason.text for line in user.syntax.walk() for reason in line.reasons)
        for name in {*verdicts[user.key].uses, *verdicts[user.key].axioms, *cited}:
            if user.visible.get(name) in users:
                users[user.visible[name]].append(user)
    return users


def _mentions(result: Result, defined: Locked) -> bool:
    """Whether its statement or its proof has the definition, even within another or an abbreviation."""
    constant = result.scope.constants.get(defined.name)
    if constant is None or not fingerprints.of_term(constant).startswith(defined.meaning):
        return False
    nodes = [given.node for given in result.hypotheses]
    for line in result.syntax.walk():
        nodes += [*line.nodes, *line.reasons, *(Node("name", reason.text) for reason in line.reasons)]
    written = {line.label for line in needed([*result.defines, *result.lets], nodes)}
    return defined.name in written | heads(result.statement)


def _affected(
    changed: Locked, result: Result | None, users: Mapping[Result, list[Result]]
) -> tuple[str, ...]:
    """Downstream of a result, or of a definition."""
    pending = list(users[result]) if result else [r for r in users if _mentions(r, changed)]
    reached = set()
    while pending:
        if (user := pending.pop()) not in reached:
            reached.add(user)
            pending += users[user]
    return tuple(user.name for user in users if user in reached)
