"""The suite keeps its own cache, so tests neither read nor fill the developer's."""

import gc
import os
from pathlib import Path

import pytest

os.environ["PACSYM_CACHE"] = str(Path(__file__).with_name(".pacsym_cache"))
# Hundreds of tests have a step that fails, and the general methods take long to give up on each.
os.environ["PACSYM_CITED_ONLY"] = "1"


def pytest_runtest_logfinish():
    """To scan the terms of all earlier tests would stall later ones for seconds."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def searching(monkeypatch):
    """Steps are searched for as they are by default."""
    monkeypatch.delenv("PACSYM_CITED_ONLY")


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty cache. The suite's own is kept from one run to the next."""
    monkeypatch.setenv("PACSYM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "cache"


@pytest.fixture
def in_worker():
    """Runs code in a new worker for claims, which ends with the test."""
    from pacsym.inequalities.worker import shared_worker

    shared_worker().stop()
    yield lambda code: shared_worker().run(exec, code, {}, seconds=600)
    shared_worker().stop()


@pytest.fixture
def stalling(in_worker):
    """The search on each claim finds 20 seconds gone from its clock."""
    in_worker(
        "from pacsym.logic.budget import Budget\n"
        "left = Budget.seconds_left.fget\n"
        "Budget.seconds_left = property(lambda budget: left(budget) - 20)"
    )


@pytest.fixture
def fresh_workers():
    """No process of an earlier test serves this one, nor the other way round."""
    from pacsym.checking.processes import stop_all

    stop_all()
    yield
    stop_all()
