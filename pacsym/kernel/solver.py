"""z3, in a child process that can be killed. A crash or a time-out is `unknown`.

If z3 cannot be imported there, each question raises `ImportError`.
"""

import atexit
import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from .memory import memo

#: Each with how many times less work it gets in a shared context, where its luck depends on earlier queries.
_STRATEGIES = {
    "nlsat": ("qfnra-nlsat", 4),  # complete for polynomials, but slowed by every needless fact
    "bare": ("(then simplify propagate-values elim-term-ite tseitin-cnf nlsat)", 4),  # that, with no algebra
    "core": ("(then simplify smt)", 20),  # incomplete, but at home among many facts
}
# z3's contexts are half as costly if glibc keeps the memory that they free.
_KEEP_MEMORY = dict.fromkeys(
    ("MALLOC_TOP_PAD_", "MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"), str(2**26)
)


class Answer(StrEnum):
    SAT = "sat"
    UNSAT = "unsat"
    UNKNOWN = "unknown"


class Effort(NamedTuple):
    """How hard z3 tries. `work` is its repeatable `rlimit`; `seconds` of processor time are a backstop."""

    strategy: str = "nlsat"
    work: int = 300_000
    seconds: float = 20.0


DEFAULT_EFFORT = Effort()


class _SolverProcess(threading.local):
    """This thread's z3 process. A forked child starts its own."""

    process: subprocess.Popen[str] | None = None
    owner = asked = lost = 0

    def start(self) -> subprocess.Popen[str]:
        if self.process is None or self.owner != os.getpid():
            command = [sys.executable, "-P", str(Path(__file__).with_name("z3_worker.py"))]
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(
                command,
                stdin=pipe,
                stdout=pipe,
                stderr=subprocess.DEVNULL,
                text=True,
                env=os.environ | _KEEP_MEMORY,
            )
            self.owner = os.getpid()
        return self.process

    def ask(self, *question: object) -> str | None:
        self.asked += 1
        process, label, reply = self.start(), f"{self.asked} ", ""
        try:
            if process.stdin and process.stdout:
                with suppress(BrokenPipeError):
                    print(json.dumps([label, *question]), file=process.stdin, flush=True)
                reply = process.stdout.readline()
        finally:
            # A reply left unread would be taken for the answer to the next question.
            if not (answered := reply.startswith(label) and reply.endswith("\n")):
                self.stop()
        if reply.startswith("!"):
            raise ImportError(json.loads(reply[1:]), name="z3")
        return json.loads(reply.removeprefix(label)) if answered else None

    def stop(self) -> None:
        process, self.process = self.process, None
        if process is not None and self.owner == os.getpid():
            with suppress(OSError), process:
                process.kill()


_worker = _SolverProcess()
atexit.register(_worker.stop)


@memo
def _outputs(query: str, afterwards: str, work: int) -> list[str]:
    """Where z3's output is kept, once there is one."""
    return []


def run(script: str, effort: Effort, afterwards: str = "") -> str:
    """All that z3 prints on checking `script` and then running the commands `afterwards`."""
    tactic, less = _STRATEGIES[effort.strategy]
    query = f"{script}(check-sat-using {tactic})", afterwards, int(effort.work)
    if not (kept := _outputs(*query)):
        if (output := _worker.ask(*query, effort.seconds, less)) is None:
            _worker.lost += 1
            return Answer.UNKNOWN
        kept.append(output)
    return kept[0]


def start() -> None:
    """Let z3 load while the caller does something else."""
    _worker.start()


def lost_answers() -> int:
    """How often this thread's z3 has died or been stopped. Such an `unknown` need not recur."""
    return _worker.lost


def check(script: str, effort: Effort) -> Answer:
    """Any complaint from z3 makes the answer `unknown`."""
    output = run(script, effort).strip()
    return Answer(output) if output in (Answer.SAT, Answer.UNSAT) else Answer.UNKNOWN
