"""Imports run one way, and the light paths stay light."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "pacsym"
SHARED = {"errors", "files", "resources", "results", "sentences"}
#: What each part may import, besides SHARED and whatever those parts may import.
BELOW = {
    "kernel": [],
    "logic": ["kernel"],
    "syntax": [],
    "printing": ["syntax"],
    "symbolic": ["syntax"],
    "language": ["logic", "printing", "symbolic"],
    "numbers": ["logic"],
    "reals": ["numbers"],
    "models": ["numbers", "language"],
    "learning": ["language", "reals"],
    "tactics": ["reals", "models"],
    "proofs": ["tactics"],
    "papers": ["language"],
    "checking": ["proofs", "learning", "papers"],
    "inequalities": ["checking"],
    "project": ["checking"],
    "lookup": ["checking"],
    "editor": ["project"],
    "bounds": ["inequalities"],
    "deriving": ["bounds"],
    "report": ["bounds"],
    "pytest_plugin": ["checking"],
    "__init__": ["report", "deriving"],
    "cli": ["editor", "lookup", "__init__"],
    "__main__": ["cli"],
    **dict.fromkeys(SHARED, []),
}
SOURCES = sorted(PACKAGE.rglob("*.py"))


def module_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_of(path): ast.parse(path.read_text("utf-8")) for path in SOURCES}
PACKAGES = {module_of(path): module_of(path.with_name("__init__.py")) for path in SOURCES}


def part_of(module):
    return f"{module}.__init__".split(".")[1]


def allowed(part):
    return {part, *SHARED}.union(*map(allowed, BELOW[part]))


def named_modules(tree, package):
    """Those that it imports anywhere, for annotations too, or names in a string to be imported later."""
    for node in ast.walk(tree):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import | ast.ImportFrom) else []
        if isinstance(node, ast.ImportFrom):
            names = [f"{resolve_name('.' * node.level + (node.module or ''), package)}.{n}" for n in names]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            names = [name for name in re.findall(r"^(pacsym[\w.]*)(?::\w+)?$", node.value) if name in MODULES]
            names = [name for name in names if name != "pacsym"]
        for name in names:
            while name and name not in MODULES:
                name = name.rpartition(".")[0]
            yield from [name] if name else []


IMPORTS = {module: {*named_modules(tree, PACKAGES[module])} - {module} for module, tree in MODULES.items()}


def test_imports_run_one_way():
    wrong = [
        f"{module} imports {other}"
        for module, others in IMPORTS.items()
        for other in others
        if part_of(other) not in allowed(part_of(module))
    ]
    assert not wrong


def test_no_modules_import_each_other():
    TopologicalSorter(IMPORTS).prepare()  # It raises an error that shows the cycle.
    assert "pacsym.kernel.terms" in IMPORTS["pacsym.kernel.rules"]


def test_a_module_in_a_string_or_a_function_counts_as_imported():
    code = "HOOK = 'pacsym.report.pdf:run'\ndef late():\n    from . import rules"
    assert {*named_modules(ast.parse(code), "pacsym.kernel")} == {"pacsym.report.pdf", "pacsym.kernel.rules"}


def test_a_class_name_means_one_thing():
    places = defaultdict(list)
    for module, tree in MODULES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                places[node.name.lstrip("_")].append(module)
    assert not {name: modules for name, modules in places.items() if len(modules) > 1}


def test_there_is_one_writer_of_json():
    functions = ((module, node) for module, tree in MODULES.items() for node in ast.walk(tree))
    writers = [m for m, node in functions if isinstance(node, ast.FunctionDef) and node.name == "to_json"]
    assert writers == ["pacsym.results"]


def test_no_guard_vanishes_under_python_O():
    assert not [m for m, tree in MODULES.items() if any(isinstance(n, ast.Assert) for n in ast.walk(tree))]


@pytest.mark.parametrize(
    "code",
    ["import pacsym", "import pacsym.pytest_plugin", "from pacsym.cli import main; main(['--help'])"],
)
def test_nothing_heavy_is_imported_until_needed(code):
    probe = f"{code}\nimport sys; print([m for m in ('sympy', 'numpy', 'z3') if m in sys.modules])"
    done = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "[]"


def test_every_public_name_exists_whatever_was_imported_first():
    import pacsym
    import pacsym.report

    assert all(callable(getattr(pacsym, name)) for name in pacsym.__all__)


def test_the_manual_gives_the_size_of_the_trusted_code():
    page = (PACKAGE.parent / "docs" / "trust.md").read_text("utf-8")
    rows = [row.split(" | ") for row in page.splitlines() if re.search(r"` \| [\d,]+ \| ", row)]
    stated = [int(row[2].replace(",", "")) for row in rows]
    for (_, names, *_), lines in zip(rows, stated, strict=True):
        paths = [path for name in re.findall("`(.*?)`", names) for path in PACKAGE.glob(f"{name}.py")]
        assert lines - 150 < sum(len(path.read_text("utf-8").splitlines()) for path in paths) <= lines, names
    assert f"at most {sum(stated[:5]):,} lines for `verify`, and {sum(stated):,} with" in page
