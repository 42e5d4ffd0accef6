"""Feeds each of pacsym's readers seeded mutations of good input. Exits 1 if any crashes or is slow.

A reader may accept an input or raise `InputError`. Anything else is a finding, printed with the
seed that makes it again: `--first SEED --cases 1`. Most mutations keep to the grammar, so that
they get past it; the summary counts the different places at which inputs were refused.
"""

import argparse
import json
import os
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count, islice, pairwise
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from pacsym.bounds.certify import tables
from pacsym.checking.checker import Checker
from pacsym.checking.options import Options
from pacsym.checking.sources import Sources
from pacsym.checking.targets import Target
from pacsym.errors import InputError, raise_all
from pacsym.inequalities.batch import read_batch
from pacsym.kernel.rules import postulate
from pacsym.language.claims import read_claim
from pacsym.language.modules import Loader
from pacsym.language.presentation import listing, typeset
from pacsym.printing.latex import latex_node
from pacsym.project import changes, lockfile
from pacsym.project.survey import survey
from pacsym.proofs import attempt
from pacsym.proofs.ledger import GAP, Basis
from pacsym.proofs.tasks import Derived, Outcomes, Solver, Task
from pacsym.report.bound_tables import latex_table
from pacsym.resources import library_files
from pacsym.syntax.layout import read_text

SLOW_SECONDS = 5  # of processor time
_TOKEN = re.compile(r"\d+\.\d+|\\?\w+|[<>!:]=|\s+|.", re.S)
_NUMBERS = ["0", "1", "2", "0.5", "64", "65", "1e-400", "1e400", "1e1000", "9" * 1000, "1/0", "-1", "9^9^9"]
_FAMILIES = [["+", "-", "*", "/", "^"], ["<=", "<", ">=", ">", "=", "!="], ["and", "or", "=>", "iff"]]
_ODD = [
    *"()[]{}|,:;=<>+-*/^~#\"'\\$%&_.!\n\r\t\0 ²√≤−×∀δ½\u0301\u200b\u202e\ufeff",
    *("0", "-1", "1/0", "1e999999999", "1e-400", "9" * 5000, "nan", "inf", "e", "..", "->", ":=", "\n  "),
]
_WORDS = """given show let define proof qed use setting axiom erratum model table row by with in not
finite bounded if then else exists a.s. E[ Pr[ sum[ sup[ 1[ real nat prop dist sample KL kl pad max"""


class Reader(NamedTuple):
    samples: list[str]
    read: Callable[[Path], object]
    words: list[str]


def _scramble(text: str, reader: Reader, rng: random.Random) -> str:
    """Replace a few tokens by anything at all."""
    tokens, other = _TOKEN.findall(text), _TOKEN.findall(rng.choice(reader.samples))
    start, place = rng.randrange(len(tokens) + 1), rng.randrange(len(other))
    end = start + rng.choice([0, 1, 1, 1, 2, 5, 20])
    tokens[start:end] = rng.choice(
        [
            [],
            [rng.choice(_ODD)],
            [rng.choice(reader.words)],
            other[place : place + rng.randint(1, 12)],
            tokens[start:end] * rng.choice([2, 3, 40, 140, 1000]),
        ]
    )
    return "".join(tokens)


def _swap_token(text: str, reader: Reader, rng: random.Random) -> str:
    """Replace a number, a short name or an operator by another."""
    tokens = _TOKEN.findall(text)
    numbers = [token for token in tokens if token[0].isdigit()]
    names = [token for token in tokens if token.isalpha() and (len(token) == 1 or f"{token}(" in text)]
    old, new = rng.choice([(numbers, _NUMBERS), (names, names), *((kind, kind) for kind in _FAMILIES)])
    if places := [place for place, token in enumerate(tokens) if token in old]:
        tokens[rng.choice(places)] = rng.choice(new)
    return "".join(tokens)


def _swap_group(text: str, reader: Reader, rng: random.Random) -> str:
    """Replace what stands in a pair of brackets or quotes by what stands in another, or nest it in itself."""
    groups = list(re.finditer(r'(?<=[({"])(?:[^(){}"\n]|\([^()\n]*\))+(?=[)}"])', text))
    if not groups:
        return _swap_token(text, reader, rng)
    old, depth = rng.choice(groups), rng.choice([1, 2, 5, 20, 45, 140])
    opening = rng.choice(["(", "-(", "exp(", "log(", "sqrt(", "1/(", "2^(", "abs(", f"{old[0]} * ("])
    new = rng.choice([rng.choice(groups)[0], opening * depth + old[0] + ")" * depth])
    return text[: old.start()] + new + text[old.end() :]


def _swap_line(text: str, reader: Reader, rng: random.Random) -> str:
    """Drop, repeat, indent or borrow a line."""
    lines = text.split("\n")
    line = lines[place := rng.randrange(len(lines))]
    borrowed = rng.choice(rng.choice([text, rng.choice(reader.samples)]).split("\n"))
    lines[place : place + 1] = rng.choice([[], [line, line], [f"  {line}"], [line[2:]], [borrowed, line]])
    return "\n".join(lines)


def mutated(reader: Reader, rng: random.Random) -> bytes:
    text = rng.choice(reader.samples)
    for _ in range(rng.choice([1, 1, 1, 2, 2, 3, 8])):
        text = rng.choice([_scramble, _swap_token, _swap_token, _swap_group, _swap_line])(text, reader, rng)
    data = text.encode(rng.choice(["utf-8"] * 60 + ["utf-16", "utf-8-sig", "cp1252"]), "replace")
    return data[: rng.randrange(len(data) + 1)] if rng.random() < 0.02 else data


class Granting(Solver):
    def outcomes(self, task: Task) -> Outcomes:
        return {goal: Derived((), postulate(GAP, goal)) for goal in task.goals}


def pac() -> Reader:
    """Each sample is a declaration of the library. Its proof is read, with every step granted."""
    loader, samples = Loader(), []
    for name, path in library_files().items():
        blocks = re.split(
            r"\n(?=\w)(?!proof|qed)", re.sub(r"(?m)^\s*(--|#).*\n", "", path.read_text("utf-8"))
        )
        uses = [f"use {name}", *(block.strip() for block in blocks if block.startswith("use"))]
        samples += ["\n".join([*uses, block.strip()]) for block in blocks if not block.startswith("use")]
        loader.load(path)

    @patch("pacsym.proofs.script.is_vacuous", lambda *arguments: False)
    def read(path: Path) -> None:
        try:
            for result in loader.load(path).results:
                listing(result), typeset(result), attempt(result, solver=Granting())
        finally:
            loader.modules.pop(path.resolve(), None)

    own = [sample.replace("\ndefine ", "\ndefine my_").replace("\naxiom ", "\nassume ") for sample in samples]
    return Reader(own, read, _WORDS.split())


def _corpus_lines() -> list[str]:
    return (Path(__file__).with_name("corpus") / "inequalities.jsonl").read_text("utf-8").splitlines()


def _corpus() -> list[list[str]]:
    return [[entry["claim"], *entry["assume"]] for entry in map(json.loads, _corpus_lines())]


def _read_claim(path: Path) -> None:
    claim, *assumptions = path.read_bytes().decode("utf-8", "replace").split(";")
    latex_node(read_claim(claim, assumptions).goal.node)


def claims() -> Reader:
    words = ["log", "sqrt", "kl", "max", "abs", "**", "<=", "and", "Rhat", "x_1", "sin", "floor"]
    return Reader([";".join(formulas) for formulas in _corpus()], _read_claim, words)


def latex() -> Reader:
    words = (
        r"\frac \sqrt \left( \right) \left| \le \log \ln \hat \cdot \mathrm \text \big \, \| ^{ _{ \begin \\"
    )
    samples = [";".join(latex_node(read_claim(text).goal.node) for text in texts) for texts in _corpus()]
    return Reader(samples, _read_claim, words.split())


def paper() -> Reader:
    """Each sample is a paper's preamble with one lemma. Its links are read, granted and printed."""
    samples = []
    for main in sorted((Path(__file__).with_name("corpus") / "papers").glob("*/paper.tex")):
        texts = [path.read_text("utf-8") for path in sorted(main.parent.rglob("*.*"), key=main.__eq__)]
        macros = "\n".join(re.findall(r"(?m)^\\(?:(?:re)?new[ce]|Declare|def|let).*", "\n".join(texts)))
        proofs = re.findall(r"(?s)\\begin\{(?:lem|prop|th).*?\\end\{proof\}", "\n".join(texts))
        samples += [f"{macros}\n{proof}" for proof in proofs]
    words = r"""\def\a{\a\a} \a \def \let \newcommand \input \csname \endcsname \expandafter \iffalse \fi
        \else \ifx #1 ## \begin{align} \end{align} \begin{proof} \end{proof} \\ \left( \right. \frac \sum_
        \sup_ \sim \mathbb{E} \Pr \text{ \overset \underbrace \quad \in \forall \dots \over \| := $$ %pac"""
    sources = Sources()

    @patch("pacsym.proofs.script.is_vacuous", lambda *arguments: False)
    def read(path: Path) -> None:
        module, errors = sources.read(path.with_suffix(".tex"), read_text(path))
        for result in module.results:
            listing(result), typeset(result), attempt(result, solver=Granting())
        raise_all(errors)

    return Reader(samples, read, words.split())


def batch() -> Reader:
    def read(path: Path) -> None:
        for entry in read_batch(path):
            json.dumps(entry.id)
            if entry.error:
                raise entry.error
            read_claim(entry.claim, entry.assume, entry.integer)

    entries = [json.loads(line) for line in _corpus_lines()]
    lines = [
        json.dumps({key: e.get(key, []) for key in ("id", "claim", "assume", "integer")}) for e in entries
    ]
    words = ["null", "true", "NaN", "[]", "{}", '"claim"', '"assume"', '"integer"', r"\u0000", r"\ud800"]
    return Reader(["\n".join(pair) for pair in pairwise(lines)], read, words)


def lock() -> Reader:
    """The lock is compared with a project in which each statement has changed, so those are read too."""
    text = (
        "define f(x) = x^2 + {0}\nassume a\n  given x > 0, n : nat\n  show f(x) + n >= {0}\n"
        "assume b\n  given D : dist X, g : X -> [0, 1]\n  let m = E[x ~ D] g(x)\n  show m <= 1 + {0}\n"
    )
    checker, path = Checker(Options(quick=True, cache=False, jobs=1)), Path(os.devnull, "paper.pac")
    states = []
    for number in (0, 1):
        sources = Sources()
        sources.load(path, text.format(number))
        states.append(survey([Target(path)], path.parent, sources, checker))

    @patch.object(changes, "implication", lambda *_: Basis(gap=True))
    def read(path: Path) -> None:
        str(changes.compare(lockfile.read(path).entries, states[1], sources, checker))

    words = ["[[entry]]", "version", "true", "[]", "{}", '"""', r"\u0000", r"\ud800", r"\n", "1979-05-27"]
    return Reader([states[0].lock(["paper.pac"]).text()], read, [*words, *_WORDS.split()])


def table() -> Reader:
    samples = [
        "run,n,risk,kl,delta\na,1000,0.1,5,0.05\nb,60000,2%,1.5e3,1/40\n",
        "n|risk|kl|delta|reported\n1000|0.10|5|0.05|0.149\n",
        'Results\n\nn;Risk (%);KL;δ\n"1 000";10,5;5;0,05\n',
        "n\trisk\tkl\tdelta\tmc_samples\tmc_delta\n500\t0\t0\t0.01\t1000\t0.01\n",
    ]
    words = ["n", "risk", "kl", "delta", "bound", "=1+1", "1,000", "NA", "100%", "1e300", "1e-300"]
    tables.proved_bound = cache(tables.proved_bound)  # Or the time goes on verifying it again.

    def read(path: Path) -> None:
        found = tables.bound_table("seeger", path)
        str(found), latex_table(found), list(found.complaints())
        if len(found.rows) < 20:  # Tuning a parameter takes milliseconds a row.
            tables.bound_table("thiemann", path)

    return Reader(samples, read, words)


class Slow(BaseException):
    pass


def _interrupt(*_: object) -> None:
    raise Slow


def outcome(reader: Reader, path: Path) -> tuple[str, str]:
    """`accepted`, or else what was raised and where."""
    signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_SECONDS)
    try:
        reader.read(path)
    except (Exception, Slow) as error:
        first = error.__context__ if isinstance(error.__context__, InputError) else error
        frames = traceback.extract_tb(first.__traceback__)
        last = next((frame for frame in reversed(frames) if frame.filename != __file__), frames[-1])
        kind = "refused" if isinstance(error, InputError) and str(error) else type(error).__name__
        return kind, f"{Path(last.filename).name}:{last.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return "accepted", ""


def fuzz(name: str, reader: Reader, path: Path, options: argparse.Namespace) -> bool:
    """Whether the reader withstood it."""
    for sample in reader.samples[:4]:  # What is loaded on first use does not count as slow.
        path.write_text(sample, "utf-8")
        with suppress(InputError):
            reader.read(path)
    seen: Counter[tuple[str, str]] = Counter()
    deadline = time.process_time() + options.seconds
    for seed in islice(count(options.first), options.cases):
        path.write_bytes(data := mutated(reader, random.Random(seed)))
        seen[found := outcome(reader, path)] += 1
        if found[0] not in ("accepted", "refused") and seen[found] == 1:
            print(f"{name}, seed {seed}: {' at '.join(found)}\n  {data[:1000]!r}", flush=True)
        if time.process_time() > deadline:
            break
    accepted, refusals = seen["accepted", ""], [n for (kind, _), n in seen.items() if kind == "refused"]
    findings = seen.total() - accepted - sum(refusals)
    refused = f"{sum(refusals)} refused at {len(refusals)} places"
    print(f"{name}: {accepted} accepted, {refused}, {findings} crashed or slow", flush=True)
    return not findings


def main() -> int:
    readers = {make.__name__: make for make in (pac, claims, latex, paper, batch, lock, table)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "readers", nargs="*", metavar="READER", help=f"of {', '.join(readers)}; by default all"
    )
    parser.add_argument("--seconds", type=float, default=600, help="of processor time, for each reader")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--cases", type=int, help="stop after this many")
    options = parser.parse_args()
    if unknown := [name for name in options.readers if name not in readers]:
        parser.error(f"there is no reader `{unknown[0]}`")
    signal.signal(signal.SIGVTALRM, _interrupt)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input.pac"
        return not all([fuzz(name, readers[name](), path, options) for name in options.readers or readers])


if __name__ == "__main__":
    sys.exit(main())
