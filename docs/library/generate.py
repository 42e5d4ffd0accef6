"""Writes README.md here, from claims.toml and the library's statements. Run it with `make library-page`.

Nothing is checked here. That each theorem is proved and each erratum refuted is tested with the derivations.
"""

import sys
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pacsym.files import write
from pacsym.language.modules import Loader, Module
from pacsym.language.statements import Result
from pacsym.resources import DERIVATIONS, library_files

CLAIMS = Path(__file__).with_name("claims.toml")
PAGE = Path(__file__).with_name("README.md")

VERDICTS = {
    "true": "It holds as the source states it.",
    "needs a hypothesis": "It holds with a condition or a convention that the statement leaves out.",
    "false as printed": "It fails as it stands, and the note has the correction.",
    "gap": "The conclusion holds, but the argument given for it is incomplete.",
    "informal": "A remark, with no exact statement.",
    "definition": "It asserts nothing.",
}
#: What a result of each kind is called on the page. A claim may not rest on an `assume`.
STATUS = {"theorem": "proved", "lemma": "proved", "axiom": "axiom", "erratum": "refuted"}

OPENING = """\
<!-- Written by `make library-page`, from docs/library/claims.toml and derivations/. -->
# The library

This page lists each claim of the two source documents with the results that settle it, and then the library's
theorems by chapter. `pacsym show NAME` prints a result's exact statement. `pacsym verify --all` checks that
each theorem and lemma is proved, and that each erratum is refuted by a counterexample.

The checker vouches for the results. The verdicts, and the match between a claim and a result, are a model's
reading of the sources. An erratum beside a true claim refutes a variant of it, which the note names. A
counterexample that is too large for a finite model is proved as a theorem instead.
"""


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def check(claim: Mapping[str, Any], library: Mapping[str, Result]) -> None:
    """Raises ValueError if an entry promises what the library does not state."""
    where, names = f"claim {claim['label']}", claim.get("results", [])
    if claim["verdict"] not in VERDICTS:
        raise ValueError(f"{where}: `{claim['verdict']}` is not one of {code(VERDICTS)}")
    if missing := [name for name in names if name not in library or library[name].kind not in STATUS]:
        raise ValueError(f"{where}: the library has no theorem, lemma, axiom or erratum {code(missing)}")
    found = {STATUS[library[name].kind] for name in names}
    if claim["verdict"] in ("true", "needs a hypothesis") and not found - {"refuted"}:
        raise ValueError(f"{where}: this verdict needs a result that holds")
    if claim["verdict"] == "false as printed" and "refuted" not in found:
        raise ValueError(f"{where}: this verdict needs an erratum")
    if not names and not claim.get("note"):
        raise ValueError(f"{where}: a claim without results needs a note")


def claim_row(claim: Mapping[str, Any], library: Mapping[str, Result]) -> list[str]:
    check(claim, library)
    groups: dict[str, list[str]] = {}
    for name in claim.get("results", []):
        groups.setdefault(STATUS[library[name].kind], []).append(name)
    results = "; ".join(f"{status}: {code(names)}" for status, names in groups.items())
    note = claim.get("note", "")
    return [claim["label"], claim["text"], claim["verdict"], results or "not machine-checked", note]


def source_section(source: Mapping[str, Any], library: Mapping[str, Result]) -> str:
    rows = [claim_row(claim, library) for claim in source["claim"]]
    header = ["", "Claim", "Verdict", "Results", "Note"]
    return f"## {source['title']}\n\n{source['about']}\n{table(header, rows)}"


def chapter_row(module: Module) -> list[str]:
    title = next((line.label for line in module.lines if line.kind == "chapter"), module.path.stem)
    theorems = code(result.name for result in module.results if result.kind == "theorem")
    place = module.path.relative_to(DERIVATIONS).as_posix()
    return [title, f"[{module.path.stem}](../../derivations/{place})", theorems]


def chapters_section(modules: Iterable[Module]) -> str:
    rows = [row for row in map(chapter_row, modules) if row[-1]]
    about = "Each chapter comes after those that it uses. `pacsym list` has the lemmas and errata too.\n"
    return f"## Theorems by chapter\n\n{about}\n{table(['Chapter', 'File', 'Theorems'], rows)}"


def read_library() -> list[Module]:
    """The library's files, each after those that it uses."""
    loader = Loader()
    for path in library_files().values():
        loader.load(path)
    return list(loader.modules.values())


def read_sources() -> list[dict[str, Any]]:
    return tomllib.loads(CLAIMS.read_text(encoding="utf-8"))["source"]


def page(sources: Iterable[Mapping[str, Any]], modules: Sequence[Module]) -> str:
    library = {result.name: result for module in modules for result in module.results}
    sections = [source_section(source, library) for source in sources]
    verdicts = table(["Verdict", "Meaning"], VERDICTS.items())
    return "\n".join([OPENING, verdicts, *sections, chapters_section(modules)])


if __name__ == "__main__":
    try:
        write(PAGE, page(read_sources(), read_library()), force=True)
    except ValueError as error:
        sys.exit(f"{CLAIMS}: {error}")
