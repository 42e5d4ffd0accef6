"""How pacsym treats an author who names no lemma: single steps, whole drafts, and the library uncited.

Each result is examined as by `verify --quick --no-cache`, so the library is taken as proved.
"""

import argparse
import gc
import multiprocessing
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from claim_sets import CORPUS, entries
from command_speed import imports

from pacsym.checking.examination import Examination
from pacsym.checking.examiner import warm_up
from pacsym.checking.jobs import cores
from pacsym.checking.notes import Notes
from pacsym.checking.options import Options
from pacsym.kernel.memory import forget
from pacsym.language.modules import IMPLICIT, Loader
from pacsym.language.statements import Result
from pacsym.proofs import outline, search_for
from pacsym.proofs.tasks import Solver
from pacsym.syntax.trees import Line, Node

STEPS = ("steps", "more_steps", "false_steps", "fresh_steps")
DRAFTS = ("drafts", "fresh_drafts")
loader = cache(Loader)


class Answer(NamedTuple):
    name: str
    verdicts: list[str]  # one for each line; `conditional` stands for proved
    seconds: float


def start() -> None:
    gc.set_threshold(100_000, 10**9)
    loader().load(IMPLICIT)
    warm_up()


def in_parallel(work: Callable[[Any], Answer], items: Iterable[Any], jobs: int) -> list[Answer]:
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), start) as pool:
        answers = []
        for answer in pool.map(work, items):
            print(f"  {answer.name}: {' '.join(answer.verdicts)}, {answer.seconds:.1f} s", flush=True)
            answers.append(answer)
        return answers


def check(path: Path) -> Answer:
    forget()
    began, lines = time.perf_counter(), {}
    for result in loader().load(path).results:
        for finding in Examination(result, Options(quick=True), Notes(result)).findings().steps:
            if finding.step.failed or (result, finding.step.line) not in lines:
                lines[result, finding.step.line] = finding.step.verdict
    return Answer(path.stem, list(lines.values()) or ["unknown"], time.perf_counter() - began)


def steps(name: str, jobs: int) -> str:
    cases = list(entries(name))
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{case['id']}.pac") for case in cases]
        for path, case in zip(paths, cases, strict=True):
            lines = ["lemma step", *(f"  given {given}" for given in case["given"]), f"  show {case['show']}"]
            path.write_text("\n".join(lines), "utf-8")
        answers = in_parallel(check, paths, jobs)
    pairs = [(case["truth"], set(answer.verdicts)) for case, answer in zip(cases, answers, strict=True)]
    true, false = ([verdicts for truth, verdicts in pairs if truth == kind] for kind in ("true", "false"))
    proved, refuted = true.count({"conditional"}), sum("refuted" in verdicts for verdicts in false)
    wrong = false.count({"conditional"}) + sum(not v.isdisjoint(("refuted", "undefined")) for v in true)
    median = statistics.median(answer.seconds for answer in answers)
    ratio = median / statistics.median(imports(5))
    return f"`{name}`: {proved} of {len(true)} proved, {refuted} of {len(false)} refuted, {wrong} wrong; median {median:.1f} s, ratio {ratio:.1f}"  # noqa: E501


def drafts(name: str, jobs: int) -> str:
    answers = in_parallel(check, sorted((CORPUS / name).glob("*.pac")), jobs)
    lines = [verdict for answer in answers for verdict in answer.verdicts]
    whole = sum(set(answer.verdicts) == {"conditional"} for answer in answers)
    median = statistics.median(answer.seconds for answer in answers)
    return f"`{name}`: {lines.count('conditional')} of {len(lines)} lines, {whole} of {len(answers)} files; median {median:.0f} s"  # noqa: E501


def cites(result: Result, reason: Node) -> bool:
    labels = {line.label for line in (*result.syntax.walk(), *(h.line for h in result.hypotheses))}
    return reason.text in result.visible and reason.text not in labels


@cache
def library_steps() -> list[tuple[Result, Line]]:
    results = [result for result in loader().everything() if result.kind in ("theorem", "lemma")]
    return [
        (result, line)
        for result in results
        for line in result.syntax.walk()
        if line.kind in ("link", "conclude")
        or (line.kind == "show" and not result.proof)
        or (line.kind in ("have", "obtain") and line.nodes and (line.reasons or not line.body))
    ]


def uncited_step(number: int) -> Answer:
    """One line without the library results that it cites. The other lines are granted."""
    result, chosen = library_steps()[number]

    def uncited(line: Line) -> Line:
        kept = tuple(reason for reason in line.reasons if line is not chosen or not cites(result, reason))
        return replace(line, reasons=kept, body=tuple(map(uncited, line.body)))

    forget()
    began, bare = time.perf_counter(), replace(result, syntax=uncited(result.syntax))
    with result.scope.names.consulted():
        _, waiting = outline(bare, search_for(bare), Solver())
        failed = any(one.settled().failure for one in waiting if one.step.line.position == chosen.position)
    name = f"{result.name}:{chosen.position.line}"
    return Answer(name, ["unknown" if failed else "conditional"], time.perf_counter() - began)


def library(sample: int, jobs: int) -> str:
    every = library_steps()
    citing = [k for k, (result, line) in enumerate(every) if any(cites(result, r) for r in line.reasons)]
    bound = sum(any(r.children and cites(result, r) for r in line.reasons) for result, line in every)
    answers = in_parallel(uncited_step, Random(1).sample(citing, sample), jobs)
    kept = sum(answer.verdicts == ["conditional"] for answer in answers)
    share = 1 - len(citing) / len(every) * (1 - kept / max(sample, 1))
    return (
        f"library: {len(every)} steps, of which {len(citing)} cite a result and {bound} give it values; "
        f"uncited, {kept} of a sample of {sample} are proved, which makes {share:.0%} of all steps"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=[*STEPS, *DRAFTS, "library"])
    parser.add_argument(
        "--sample", type=int, default=40, help="how many of the library's citing steps to try"
    )
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    for name in options.sets:
        measure = drafts if name in DRAFTS else steps
        print(library(options.sample, options.jobs) if name == "library" else measure(name, options.jobs))


if __name__ == "__main__":
    main()
