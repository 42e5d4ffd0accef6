"""Runs the examples of the README and the manual, a page at a time, in one scratch folder for each page.

    ```pac         a whole file, which must verify as it expects. `# name.pac` on its first line names it.
    ```pac fails   one that must not.
    ```console     `$ pacsym ...` or `$ pytest ...`, then lines that its output must hold, in that order.
                   `...` stands for anything, and `$ echo $?` shows the last exit status.
    ```pycon       a doctest.

A block of any other language whose first line is `# name.ext` is saved under that name, without
that line; so is one that follows `<!-- file: name.ext -->`.
"""

import doctest
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from pacsym.cli import main

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\n+)?```(.*)\n((?s:.*?))^```$", re.MULTILINE)
NAMED = re.compile(r"# ([\w/-]+\.\w+)\n")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def squeezed(text):
    return " ".join(text.split())


def require_lines(expected, output, where):
    rest = squeezed(output)
    for line in expected:
        found = re.search(".*?".join(re.escape(squeezed(part)) for part in line.split("...")), rest)
        assert found, f"{where}: the output lacks `{line}`:\n{output}"
        rest = rest[found.end() :]


class Page:
    def __init__(self, capsys):
        self.capsys, self.status, self.names = capsys, 0, {}

    def run(self, command):
        program, *arguments = shlex.split(command, comments=True)
        if command == "echo $?":
            return str(int(self.status))
        if program == "pytest":
            done = subprocess.run(
                [sys.executable, "-m", "pytest", *arguments], capture_output=True, text=True
            )
            self.status = done.returncode
            return done.stdout
        assert program == "pacsym", f"`{command}` cannot be run; put it in a ```sh block"
        self.status = main(arguments)
        output = "".join(self.capsys.readouterr())
        assert self.status != 4, output
        return output

    def console(self, text, where):
        for example in re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
            command, *expected = example.splitlines()
            output = self.run(command)
            assert self.status != 2 or expected, f"{where}: {output}"
            require_lines(expected, output, f"{where}: {command}")

    def pac(self, path, fails, where):
        output = self.run(f"pacsym verify {path}")
        assumes = re.search(r"^assume\b", path.read_text("utf-8"), re.MULTILINE)
        passed = self.status == 0 or (
            assumes and self.status == 3 and ": unknown" not in output and not fails
        )
        assert bool(passed) != fails, f"{where}:\n{output}"

    def pycon(self, text, where):
        test = doctest.DocTestParser().get_doctest(text, self.names, where, None, 0)
        runner, report = (
            doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE),
            [],
        )
        assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
        self.names = test.globs


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_examples(path, tmp_path, monkeypatch, capsys, searching):
    monkeypatch.chdir(tmp_path)
    page, text = Page(capsys), path.read_text("utf-8")
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start()) + 1
        where, language, body = f"{path.name}:{line}", block[2].split(), block[3]
        named, is_pac = NAMED.match(body), language[:1] == ["pac"]
        file = Path(block[1] or (named[1] if named else f"example_{line}.pac"))
        if is_pac or named or block[1]:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(body[named.end() :] if named and not is_pac else body, "utf-8")
        if is_pac:
            page.pac(file, "fails" in language, where)
        elif language in (["console"], ["pycon"]):
            getattr(page, language[0])(body, where)


def test_the_runner_notices_a_missing_or_misplaced_line():
    require_lines(["a ... c", "...", "d"], "a b c\nd", "")
    for expected in (["x"], ["d", "a"]):
        with pytest.raises(AssertionError):
            require_lines(expected, "a b c\nd", "")


def test_the_notebook_prints_what_it_shows(capsys, monkeypatch, searching):
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    notebook, names = json.loads((ROOT / "docs" / "manual" / "notebook.ipynb").read_text("utf-8")), {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
            shown = [line for output in cell["outputs"] for line in output.get("text", [])]
            assert capsys.readouterr().out == "".join(shown)
    assert len(names["axes"].lines) == 2
