"""Checks the open buffers in a thread of its own, the one last edited first. An edit cancels the check."""

import gc
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from pacsym.checking.checker import Checker
from pacsym.checking.options import Options
from pacsym.errors import InputError, Position
from pacsym.kernel.memory import forget
from pacsym.project.watch import Stale

from .buffers import Buffer
from .diagnostics import Marks
from .drafts import Draft

#: How long typing must pause before a check begins, and the least time between two words to the editor.
PAUSE_SECONDS, REPORT_SECONDS = 0.15, 0.1

#: Told of the marks so far, and whether they are all.
Publish = Callable[[Marks, bool], None]


class Proofreader:
    def __init__(self, options: Options, publish: Publish) -> None:
        self.buffers: dict[str, Buffer] = {}  # by URI. Like `marks`, it is replaced and never changed.
        self.marks: dict[str, Marks] = {}
        self._checker, self._publish = Checker(options), publish
        self._edited, self._is_stopped = threading.Event(), False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def edit(self, uri: str, buffer: Buffer | None) -> None:
        """With None, it is closed."""
        others = {key: other for key, other in self.buffers.items() if key != uri}
        self.buffers = {uri: buffer, **others} if buffer else others
        self._edited.set()

    def stop(self) -> None:
        self._is_stopped = True
        self._edited.set()
        self._thread.join(5)

    def _work(self) -> None:
        while self._edited.wait() and not self._is_stopped:
            self._edited.clear()
            if self._is_stopped or self._edited.wait(PAUSE_SECONDS):
                continue
            buffers = self.buffers
            self.marks = {uri: marks for uri, marks in self.marks.items() if uri in buffers}
            with suppress(Stale):
                for buffer in buffers.values():
                    self._check(Draft.of(buffer, buffers.values(), self._checker.options))
            self._checker.memory.keep_only(r.key for m in self.marks.values() for r in m.draft.module.results)
            forget()
            gc.collect()

    def _check(self, draft: Draft) -> None:
        marks, told = Marks(draft), time.monotonic()
        self.marks = {**self.marks, draft.buffer.uri: marks}

        def look(done: int, total: int, name: str) -> None:
            nonlocal told
            if self._edited.is_set():
                raise Stale
            if marks.is_new and time.monotonic() > told + REPORT_SECONDS:
                self._publish(marks, False)
                told = time.monotonic()

        try:
            self._checker.check(draft.module.results, look, marks)
        except Stale:
            raise
        except InputError as error:
            marks.add_errors([error, *error.others])
        except Exception as error:  # No verdict of this check is to be trusted, and the server goes on.
            marks = Marks(draft)
            marks.add_errors(
                [
                    InputError(
                        f"internal error: {type(error).__name__}: {error}", Position(str(draft.buffer.path))
                    )
                ]
            )
        self._publish(marks, True)
