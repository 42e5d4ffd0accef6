import gc
import multiprocessing
import os
import signal
import subprocess
import sys

import pytest

from pacsym.checking import examination, workers
from pacsym.checking.workers import Lost, Workers
from pacsym.errors import InputError

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="without fork there are no workers")


def work(job):
    if job == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if job == "hang":
        signal.pause()
    if job == "refuse":
        raise InputError("no")
    return os.getpid()


def answers(*jobs):
    with Workers(work, 2) as pool:
        for job in jobs:
            pool.submit(job)
        return dict(pool.answers())


@pytest.fixture(autouse=True)
def no_strays():
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


def test_a_worker_collects_its_own_garbage_and_leaves_its_callers_heap_alone():
    inherited = []

    def watched(job):
        own = []
        return [any(seen is one for seen in gc.get_objects()) for one in (inherited, own)]

    with Workers(watched, 2) as pool:
        pool.submit("job")
        assert dict(pool.answers()) == {"job": [False, True]}
    assert watched("job") == [True, True]


def test_jobs_are_shared_out_and_may_be_added_meanwhile():
    with Workers(work, 2) as pool:
        pool.submit(1)
        pool.submit(2)
        found = {}
        for job, answer in pool.answers():
            found[job] = answer
            if job < 3:
                pool.submit(job + 2)
    assert sorted(found) == [1, 2, 3, 4] and len(set(found.values()) - {os.getpid()}) == 2


def test_a_killed_worker_loses_only_its_job():
    found = answers("die", 1, 2, 3)
    assert [job for job, answer in found.items() if isinstance(answer, Lost)] == ["die"] and len(found) == 4


def test_a_worker_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(workers, "MAX_JOB_SECONDS", 0.1)
    assert isinstance(answers("hang")["hang"], Lost)


def test_an_error_stops_the_others():
    with pytest.raises(InputError):
        answers("hang", "refuse")


def test_a_killed_worker_gives_unknown(check, monkeypatch):
    monkeypatch.setattr(examination, "attempt", lambda result, search: work("die"))
    outcome = check("theorem t\n  show 1 < 2", jobs=2, cache=False)
    assert (outcome.verdict, outcome.status) == ("unknown", 3) and "killed" in outcome["t"].message


@pytest.mark.parametrize("sign, status", [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_no_worker_outlives_a_stopped_run(write, sign, status):
    code = (
        "import signal, sys, pacsym.cli, pacsym.checking.examination as e\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "e.attempt = lambda result, search: (print('working', flush=True), signal.pause())\n"
        "sys.exit(pacsym.cli.main())"
    )
    command = [sys.executable, "-c", code, "verify", write("theorem t\n  show 1 < 2"), "-j2", "--no-cache"]
    run = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    assert run.stdout.readline() == "working\n"
    run.send_signal(sign)
    _, errors = run.communicate(timeout=60)  # The pipes close only when the worker is gone too.
    assert run.returncode == status and "Traceback" not in errors
