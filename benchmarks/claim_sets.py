"""What the benchmarks of `pacsym prove` share: the claims, the options, the processes and the table."""

import argparse
import json
import multiprocessing
import statistics
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from pacsym.checking.jobs import cores
from pacsym.inequalities import library

CORPUS = Path(__file__).with_name("corpus")
EXPECTED = {"true": "proved", "false": "refuted", "undefined": "undefined", "vacuous": "vacuous"}


class Case(NamedTuple):
    corpus: str
    id: str
    claim: str
    assume: list[str]
    integer: list[str]
    expected: str


class Answer(NamedTuple):
    case: Case
    verdict: str
    seconds: float

    @property
    def settled(self) -> bool:
        return self.verdict == self.case.expected

    @property
    def wrong(self) -> bool:
        return self.verdict not in (self.case.expected, "unknown")


def options(description: str | None, *sets: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "sets", nargs="*", default=sets, help=f"names in corpus/, or paths; default: {' '.join(sets)}"
    )
    parser.add_argument("--timeout", type=float, default=30, help="seconds for each claim; default 30")
    parser.add_argument("--jobs", type=int, default=cores(), help="processes; default one a core")
    parser.add_argument("--every", type=int, default=1, metavar="K", help="take only every Kth claim")
    return parser


def entries(name: str) -> list[dict[str, Any]]:
    path = Path(name) if name.endswith(".jsonl") else CORPUS / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def cases(chosen: argparse.Namespace) -> list[Case]:
    found = []
    for name in chosen.sets:
        for row in entries(name)[:: chosen.every]:
            fields = row["id"], row["claim"], row.get("assume", []), row.get("integer", [])
            found.append(Case(Path(name).stem, *fields, EXPECTED[row["truth"]]))
    return found


def in_parallel(function: Callable[[Any], Any], items: Iterable[Any], jobs: int, chunk: int = 1) -> list[Any]:
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        return list(pool.map(function, items, chunksize=chunk))


def warm_up() -> None:
    """Verify the prover's lemmas now, so that no claim is charged for it."""
    own = ("reals", "real_lemmas")
    library.verdicts(result for result in library.results().values() if result.path.stem in own)


TIMES = ("median search, s", "total search, s")


def times(answers: Sequence[Answer]) -> tuple[str, str]:
    """The median over all the claims, and the total. Both leave out start-up: see command_speed.py."""
    seconds = [answer.seconds for answer in answers]
    return f"{statistics.median(seconds):.2f}", f"{sum(seconds):.0f}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print()


def print_ids(label: str, answers: Iterable[Answer]) -> None:
    print(f"{label}: {', '.join(answer.case.id for answer in answers) or 'none'}.")
