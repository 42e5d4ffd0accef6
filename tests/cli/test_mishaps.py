"""Ctrl-C, a killed process, a full disk or no home: no stray process, half a file or wrong verdict."""

import errno
import json
import os
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from pacsym import audit, bound, files, prove
from pacsym.bounds import derivations
from pacsym.checking.checker import Checker
from pacsym.checking.findings import unchecked
from pacsym.checking.recollection import Recollection
from pacsym.errors import InputError
from pacsym.inequalities import library
from pacsym.inequalities.worker import shared_worker
from pacsym.kernel import solver

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they use /dev/full and process groups")

TRUE = "lemma t\n  given x > 1\n  show x^3 > x\n"
MCALLESTER = "R <= Rhat + sqrt((KL + log(2*sqrt(n)/delta))/(2*n))"
WRITERS = {
    "report": ["report", "a.pac", "-o", "old.tex", "--force"],
    "lock": ["lock", "a.pac", "-o", "old.tex", "--force"],
    "init": ["init"],
    "table": ["bound", "seeger", "--table", "a.csv", "-o", "old.tex", "--force"],
    "audit": ["audit", MCALLESTER, "--timeout", "600", "-o", "old.tex", "--force"],
    "plot": ["compare", "seeger", "maurer", "mcallester_maurer", "--plot", "new.svg"],
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.pac").write_text(TRUE)
    Path("a.csv").write_text("n,risk,kl,delta\n100,0.1,5,0.05\n")
    Path("a.jsonl").write_text("".join(json.dumps({"claim": f"x^2 + {k} >= 0"}) + "\n" for k in range(2000)))
    Path("old.tex").write_text("old")


def contents():
    return {path: path.read_bytes() for path in Path().iterdir()}


def started(*arguments, **options):
    """In a process group of its own, as a shell would start it."""
    code = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); import pacsym.__main__"
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen([sys.executable, "-c", code, *arguments], text=True, process_group=0, **options)


@pytest.mark.parametrize(
    "mishap, status", [(OSError(errno.ENOSPC, "No space"), 2), (KeyboardInterrupt(), 130)]
)
@pytest.mark.parametrize("name", WRITERS)
def test_a_write_that_stops_halfway_changes_nothing(pacsym, monkeypatch, tmp_path, name, mishap, status):
    before, spared = contents(), [True] * (name == "init")  # which writes two files

    def failing(path, *arguments, **options):
        if path.parent == tmp_path.resolve() and not (spared and spared.pop()):
            path.write_text("half")
            raise mishap
        return open(path, *arguments, **options)

    monkeypatch.setattr(files, "open", failing, raising=False)
    assert pacsym(*WRITERS[name]).status == status and contents() == before


@pytest.mark.parametrize("streams", [["stdout"], ["stdout", "stderr"]])
def test_output_to_a_full_disk(streams):
    with open("/dev/full", "w") as full:
        run = started("init", **dict.fromkeys(streams, full))
    errors = run.communicate(timeout=120)[1]
    assert run.returncode == 2 and errors in (None, "error: No space left on device\n")


def test_ctrl_c_in_a_batch_leaves_whole_lines():
    run = started("prove", "--batch", "a.jsonl", "--timeout", "600")
    first = run.stdout.readline()
    os.killpg(run.pid, signal.SIGINT)
    rest, errors = run.stdout.read(), run.stderr.read()  # They end only when the worker is gone too.
    assert (run.wait(), errors) == (130, "")
    assert {json.loads(line)["verdict"] for line in (first + rest).splitlines()} == {"proved"}


def test_a_home_that_cannot_be_made():
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("XDG", "PACSYM"))
    }
    run = started("lock", "a.pac", env=environment | {"HOME": os.path.abspath("a.pac/home")})
    assert (run.communicate(timeout=600)[1], run.returncode) == ("", 0)


def test_a_worker_killed_between_claims_costs_none():
    worker = shared_worker().run(os.getpid, seconds=600)
    os.kill(worker, signal.SIGKILL)
    os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
    assert prove("x^2 + 1 > 0", timeout=600).verdict == "proved"


def test_a_worker_killed_in_an_audit_gives_unknown(monkeypatch):
    def die(*job, seconds):
        shared_worker().run(signal.raise_signal, signal.SIGKILL, seconds=600)

    monkeypatch.setattr(derivations, "shared_worker", lambda: SimpleNamespace(run=die))
    monkeypatch.setattr("pacsym.bounds.audit.auditing.search", lambda *arguments: None)
    assert audit(MCALLESTER).verdict == "unknown"


def test_a_killed_z3_gives_unknown_once():
    query = "(declare-const killed Real)(assert (< killed killed))"
    solver._worker.ask("", "", 1, 20, 1)
    solver._worker.process.kill()
    solver._worker.process.wait()
    assert [solver.check(query, solver.DEFAULT_EFFORT) for _ in range(2)] == ["unknown", "unsat"]


@pytest.mark.parametrize(
    "module, error, command",
    [
        ("z3", "ImportError", ["verify", "a.pac", "--no-cache", "-j2"]),
        ("z3", "RuntimeError", ["prove", "x^2 + 1 > x"]),
        ("flint", "ValueError", ["prove", "x^2 + 1 > x"]),
        ("typer", "ImportError", ["list"]),
    ],
)
def test_a_dependency_that_cannot_be_imported_is_named(module, error, command):
    Path("broken").mkdir()
    Path("broken", f"{module}.py").write_text(f"raise {error}('wrong architecture')")
    path = os.pathsep.join([os.path.abspath("broken"), *sys.path])
    run = started(*command, env=os.environ | {"PYTHONPATH": path, "PACSYM_DEBUG": ""})
    out, errors = run.communicate(timeout=600)
    assert (run.returncode, out) == (2, "")
    assert errors.startswith(f"error: {module} cannot be imported") and "wrong architecture" in errors


def test_a_lost_check_certifies_nothing_and_is_made_again(monkeypatch):
    given = {"n": 100, "risk": 0.1, "kl": 5, "delta": 0.05}
    monkeypatch.setattr(library, "_checker", cache(Checker))
    with monkeypatch.context() as patch:
        patch.setattr(
            Recollection, "recall", lambda self, result, _: self.keep(result, unchecked("It was killed."))
        )
        with pytest.raises(InputError, match="unknown, so it certifies nothing"):
            bound("seeger", **given)
    assert bound("seeger", **given).bound
