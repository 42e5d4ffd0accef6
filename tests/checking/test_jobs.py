"""Jobs run in new interpreters, so nothing here needs `fork`."""

import os
import signal
import subprocess
import sys
from collections import deque

import pytest

from pacsym.checking import jobs
from pacsym.checking.jobs import Lost
from pacsym.errors import InputError

DIE, HANG, PID = "__import__('os')._exit(1)", "__import__('time').sleep(3600)", "__import__('os').getpid()"


def answers(*expressions, function=eval):
    return dict(jobs.answers(function, deque(expressions), 2, lambda job: None))


def test_jobs_are_shared_out_and_may_be_added_meanwhile():
    waiting, found = deque([PID, PID]), []
    for _, answer in jobs.answers(eval, waiting, 2, lambda job: None):
        found.append(answer)
        waiting.extend([PID, PID][len(waiting) :] * (len(set(found)) < 2))  # until both have started
    assert len(set(found) - {os.getpid()}) == 2


def test_a_cancelled_job_costs_no_process(fresh_workers, monkeypatch):
    monkeypatch.setattr(jobs, "CANCEL_SECONDS", 60)
    first = answers(PID)
    with pytest.raises(ZeroDivisionError):
        list(jobs.answers(eval, deque(["[0 for _ in iter(int, 1) if _]"]), 2, lambda job: 1 / 0))
    assert answers(PID) == first


def test_a_process_serves_one_function_after_another():
    assert (answers(-1, function=abs), answers(-1, function=str)) == ({-1: 1}, {-1: "-1"})


def test_a_killed_worker_loses_only_its_job():
    assert answers(DIE, "1", "2", "3") == {DIE: Lost("its process was killed"), "1": 1, "2": 2, "3": 3}


def test_a_worker_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(jobs, "MAX_JOB_SECONDS", 0.1)
    assert isinstance(answers(HANG)[HANG], Lost)


def test_an_error_stops_the_others():
    with pytest.raises(InputError):
        answers(HANG, "from pacsym.errors import InputError; raise InputError('no')", function=exec)


def test_a_killed_worker_gives_unknown(check, fresh_workers):
    code = "import os, pacsym.checking.examination as e; e.outline = lambda *_: os._exit(1)"
    jobs.checks().run(exec, code, {}, seconds=600)
    outcome = check("theorem t\n  show 1 < 2", jobs=2, cache=False)
    assert (outcome.verdict, outcome.status) == ("unknown", 3) and "killed" in outcome["t"].message


def test_a_spawned_daemon_with_threads_and_no_fork_checks_in_parallel(write, tmp_path):
    (tmp_path / "caller.py").write_text(
        "import multiprocessing.pool, os, sys\n"
        "def check(path):\n"
        "    vars(os).pop('fork', None)\n"
        "    import pacsym\n"
        "    verdict = lambda _: pacsym.verify(path, jobs=2, cache=False).verdict\n"
        "    return multiprocessing.pool.ThreadPool(2).map(verdict, 'ab')\n"
        "if __name__ == '__main__':\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        print(*pool.apply(check, sys.argv[1:]))\n"
    )
    path = write("theorem s\n  show 1 < 2\ntheorem t\n  show 2 < 3")
    done = subprocess.run([sys.executable, tmp_path / "caller.py", path], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("proved proved\n", "")


@pytest.mark.parametrize("sign, status", [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_no_worker_outlives_a_stopped_run(write, tmp_path, sign, status):
    os.mkfifo(pipe := tmp_path / "pipe")
    (tmp_path / "stalling.py").write_text(
        "import time, pacsym.checking.examination as e\n"
        f"def stall(): e.outline = lambda *_: (out := open({str(pipe)!r}, 'w'), time.sleep(3600))"
    )
    code = (
        "import signal, sys, pacsym.cli, pacsym.checking.jobs as jobs\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"sys.path.append({str(tmp_path)!r})\n"
        "jobs.checks().prepare('stalling:stall')\n"
        "sys.exit(pacsym.cli.main())"
    )
    command = [sys.executable, "-c", code, "verify", write("theorem t\n  show 1 < 2"), "-j2", "--no-cache"]
    run = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    with pipe.open() as worker:  # It opens when the job has begun, and ends when the workers are gone.
        run.send_signal(sign)
        assert worker.read() == ""
    _, errors = run.communicate()
    assert run.returncode == status and "Traceback" not in errors
