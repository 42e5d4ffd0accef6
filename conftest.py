"""The suite keeps its own cache, so tests neither read nor fill the developer's."""

import os
from pathlib import Path

import pytest

os.environ["PACSYM_CACHE"] = str(Path(__file__).with_name(".pacsym_cache"))


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty cache. The suite's own is kept from one run to the next."""
    monkeypatch.setenv("PACSYM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "cache"
