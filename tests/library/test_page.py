"""docs/library/README.md is current, covers both source documents, and names only results that exist."""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

generate = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "docs/library/generate.py")))

LABELS = {
    "Shi 2012": [str(number) for number in range(1, 39)],
    "Yang, Sun and Roy 2019": [
        *("Theorem 1", "Theorem 2", "(3)", "(4)", "(5)", "Theorem 3"),
        *("(7)", "Theorem 4", "(9)", "(10)", "(11)", "Theorem 5"),
    ],
}


@pytest.fixture(scope="module")
def modules():
    return generate.read_library()


def test_the_page_is_current(modules):
    current = generate.PAGE.read_text(encoding="utf-8") == generate.page(generate.read_sources(), modules)
    assert current, "docs/library/README.md is stale: run `make library-page`"


def test_every_claim_has_an_entry():
    sources = generate.read_sources()
    assert {source["title"]: [claim["label"] for claim in source["claim"]] for source in sources} == LABELS


def test_names_in_the_prose_exist(modules):
    names = {result.name for module in modules for result in module.results}
    assert set(re.findall(r"`([a-z]+_\w+)`", generate.PAGE.read_text(encoding="utf-8"))) <= names


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"verdict": "true", "results": ["sour"]}, "no theorem, lemma, axiom or erratum `sour`"),
        ({"verdict": "true", "results": ["shi_markov_as_printed"]}, "needs a result that holds"),
        ({"verdict": "false as printed", "results": ["sauer"]}, "needs an erratum"),
        ({"verdict": "gap"}, "needs a note"),
        ({"verdict": "likely", "results": ["sauer"]}, "is not one of"),
    ],
)
def test_an_entry_that_the_library_does_not_support_is_refused(modules, entry, message):
    source = {"title": "A lecture", "about": "", "claim": [{"label": "1", "text": "A claim.", **entry}]}
    with pytest.raises(ValueError, match=message):
        generate.page([source], modules)
