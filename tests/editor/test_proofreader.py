"""The server's thread keeps nothing of earlier versions."""

import gc
import queue

from pacsym.checking.options import Options
from pacsym.editor import proofreader
from pacsym.editor.buffers import Buffer
from pacsym.kernel.terms import Term
from pacsym.language.statements import Result


def test_edits_leave_no_terms_or_results_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(proofreader, "PAUSE_SECONDS", 0)
    ended, counts = queue.SimpleQueue(), []

    def publish(marks, is_all):
        if is_all:
            ended.put(
                (
                    [mark.code for mark in marks.diagnostics()],
                    sum(isinstance(x, Term | Result) for x in gc.get_objects()),
                )
            )

    reader = proofreader.Proofreader(Options(jobs=1), publish)
    for k in range(2, 10):
        text = f"theorem t{k}\n  given x >= {k}\n  show exp(x) + {k} * x^2 > log({k})"
        reader.edit("a", Buffer("a", tmp_path / "a.pac", text))
        codes, count = ended.get(timeout=600)
        assert codes == ["proved", "proved"]
        counts.append(count)
    reader.stop()
    assert counts[-1] <= counts[3] * 1.05 + 300
