"""The timeout holds in any thread and any process, and no process is left behind."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import pacsym
from pacsym.checking.processes import Pool

SPIN = "while True: pass"


@pytest.fixture
def worker():
    yield (worker := Pool())
    worker.stop()


def test_a_process_is_reused_until_it_hangs_or_dies(worker):
    first = worker.run(os.getpid, seconds=60)
    with pytest.raises(ZeroDivisionError):
        worker.run(divmod, 1, 0, seconds=60)
    assert worker.run(print, "no reply", seconds=60) is None
    assert worker.run(os.getpid, seconds=60) == first != os.getpid()
    with pytest.raises(TimeoutError):
        worker.run(time.sleep, 3600, seconds=0.1)
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)
    with pytest.raises(ChildProcessError):
        worker.run(signal.raise_signal, signal.SIGKILL, seconds=60)
    assert worker.run(abs, -1, seconds=60) == 1


def test_a_job_that_can_be_interrupted_costs_no_process(worker, monkeypatch):
    monkeypatch.setattr("pacsym.checking.processes._GRACE", 600)
    first = worker.run(os.getpid, seconds=60)
    with pytest.raises(TimeoutError):
        worker.run(exec, SPIN, {}, seconds=0.05)
    assert worker.run(os.getpid, seconds=60) == first


def test_a_new_process_is_prepared_too(worker):
    worker.prepare("gc:disable", "no_such_module:ignored")
    with pytest.raises(ChildProcessError):
        worker.run(os._exit, 1, seconds=60)
    assert worker.run(eval, "__import__('gc').isenabled()", {}, seconds=60) is False


def test_no_thread_waits_for_the_job_of_another(worker, tmp_path):
    def meet(name):
        """Each job ends only once both have begun."""
        code = "(folder / name).touch()\nwhile len([*folder.iterdir()]) < 2: pass"
        return worker.run(exec, code, {"folder": tmp_path, "name": name}, seconds=60)

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(meet, "ab")) == [None, None]


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(2) as pool:
        decisions = list(pool.map(lambda k: pacsym.prove(f"t{k} != {k}", timeout=60), range(4)))
    assert [dict(decision.witness) for decision in decisions] == [{f"t{k}": str(k)} for k in range(4)]


def test_a_search_is_stopped_in_a_daemonic_process_that_cannot_fork(tmp_path):
    (tmp_path / "pool.py").write_text(
        "import multiprocessing, os\n"
        "def ask():\n"
        "    vars(os).pop('fork', None)\n"
        "    import pacsym\n"
        "    from pacsym.inequalities.worker import shared_worker\n"
        "    hang = 'import time, pacsym.inequalities.settling as s; s.prove = lambda *_: time.sleep(999)'\n"
        "    shared_worker().run(exec, hang, {}, seconds=600)\n"
        "    return str(pacsym.prove('x^2 >= 0', timeout=0.2))\n"
        "if __name__ == '__main__':\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        print(pool.apply(ask))\n"
    )
    done = subprocess.run([sys.executable, tmp_path / "pool.py"], capture_output=True, text=True, timeout=600)
    assert "stopped after 0.2 s" in done.stdout and not done.stderr
