PYTHON ?= python3
BIN := .venv/bin

.PHONY: verify test lint install library-page record

verify: .venv/.installed
	$(BIN)/pacsym verify germain

# The library is checked once, on all cores. Each test that needs a verdict then finds it in the cache.
test: lint
	PACSYM_CACHE=.pacsym_cache $(BIN)/pacsym verify --all | tail -n 1
	$(BIN)/pytest -n auto --dist worksteal --durations 10

lint: .venv/.installed-test
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy

install: .venv/.installed-test

library-page: .venv/.installed
	$(BIN)/python docs/library/generate.py

# After an edit to the library. Until then, the files that were edited are checked wherever they are cited.
record: .venv/.installed
	PACSYM_CACHE=.pacsym_cache $(BIN)/python -m pacsym.project.recording

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/.installed-test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[test]"
	touch $@ .venv/.installed
