"""Which column of a table has which role."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from pacsym.errors import InputError, Position, did_you_mean
from pacsym.syntax.spelling import to_ascii

from .evaluation import INPUTS, SAMPLING

ROLES = (*INPUTS, *SAMPLING, "reported")
#: Headings, as `_plain` leaves them.
_HEADINGS = {
    **{name.replace("_", ""): name for name in ROLES},
    **dict.fromkeys(("rhat", "empiricalrisk", "emprisk"), "risk"),
    **dict.fromkeys(("reportedbound", "bound"), "reported"),
    **dict.fromkeys(("klnats", "kldivergence"), "kl"),
}
_NEVER_PERCENT = ("n", "kl", "mc_samples")
#: A column's unit, and not a level as in `95% bound`.
_PERCENT = re.compile(r"(?<!\d)(?<!\d )(?:%|％|(?<![a-z])(?:per ?cent(?:age)?|pct)(?![a-z]))", re.IGNORECASE)
#: What does not change a heading's meaning. A prime, a star, a bar or an accent does.
_LAYOUT = re.compile(r"^#|(?<=\w)-(?=\w)|, |[\s_.:$%\\()\[\]{}\"`]")
#: `Δ` is not `δ` in another case.
_CAPITAL_GREEK = re.compile(r"[Α-Ω]|\\[A-Z]")


def is_percent(heading: str) -> bool:
    return bool(_PERCENT.search(heading))


@lru_cache(10_000)
def _spelled(heading: str) -> str:
    return to_ascii(heading[:200]).strip()


@lru_cache(10_000)
def _plain(heading: str) -> str:
    text = _LAYOUT.sub("", re.sub(r"^(\*\*?)(.+)\1$", r"\2", _spelled(heading)))  # Markdown's emphasis
    return text if _CAPITAL_GREEK.search(heading) else text.lower()


class Columns:
    """Finds the roles by the headings, but for those that are `chosen`. A role chosen as "" has no column."""

    def __init__(self, parameters: Collection[str], chosen: Mapping[str, str | None]) -> None:
        self.parameters = parameters
        self.chosen: dict[str, str] = {}
        for written, heading in chosen.items():
            name, roles = _spelled(str(written)), [*ROLES, *parameters]
            if (role := name if name in roles else _HEADINGS.get(_plain(str(written)))) is None:
                remedy = f"Write --column ROLE=HEADING. The roles are: {', '.join(roles)}."
                raise InputError(f"`{written}` is not a role", None, remedy)
            if role in self.chosen:
                raise InputError(f"two columns are chosen for `{role}`", None, "Choose one.")
            self.chosen[role] = "" if heading is None else str(heading).strip()

    def _role(self, heading: str, loose: Mapping[str, str]) -> str | None:
        if _spelled(heading) in self.parameters:
            return _spelled(heading)
        role = _HEADINGS.get(_plain(heading)) or loose.get(_plain(heading))
        return None if role in _NEVER_PERCENT and is_percent(heading) else role

    def _candidates(self, headings: list[str]) -> dict[str, list[int]]:
        """A parameter's name may differ in case only if it is there in no other way."""
        found: dict[str, list[int]] = {}
        for role, name in self.chosen.items():
            same = [place for place, heading in enumerate(headings) if heading == name]
            alike = [place for place, heading in enumerate(headings) if _plain(heading) == _plain(name)]
            if name and alike:
                found[role] = same or alike
        taken, written = {place for places in found.values() for place in places}, {*map(_spelled, headings)}
        loose = {_plain(name): name for name in self.parameters if name not in written}
        for place, heading in enumerate(headings):
            if place not in taken and (own := self._role(heading, loose)) and own not in self.chosen:
                found.setdefault(own, []).append(place)
        return found

    def count(self, headings: list[str]) -> int:
        return len(self._candidates(headings))

    def places(self, headings: list[str], where: Position) -> dict[str, int]:
        """Each role's column, from left to right."""
        found = self._candidates(headings)
        for role, name in self.chosen.items():
            if name and role not in found:
                remedy = did_you_mean(name, headings, f"The columns are: {listing(headings)}.")
                raise InputError(f"there is no column `{name}`", where, remedy)
        for role, places in found.items():
            if len(places) > 1:
                names = [headings[place] for place in places]
                remedy = f"Choose one with --column {role}=HEADING." if len({*names}) > 1 else "Rename one."
                raise InputError(
                    f"the columns `{names[0]}` and `{names[1]}` both give `{role}`", where, remedy
                )
        return {role: places[0] for role, places in sorted(found.items(), key=lambda item: item[1])}


def listing(headings: list[str], most: int = 40) -> str:
    shown = ", ".join(f"`{' '.join(heading.split())[:60]}`" for heading in headings[:most])
    return shown + f" and {len(headings) - most:,} more" * (len(headings) > most)


def new_heading(name: str, prefix: str, headings: Collection[str]) -> str:
    """For a column that is added beside those."""
    taken = {*map(_plain, headings)}
    while _plain(name) in taken and len(name) < 200:
        name = f"{prefix}_{name}"
    return name
