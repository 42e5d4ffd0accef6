"""From the protocol's messages to the proofreader and the drafts, and back."""

import os
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from pacsym.checking.options import Options
from pacsym.checking.targets import is_paper
from pacsym.syntax.layout import read_text

from . import names, structure
from .buffers import Buffer
from .diagnostics import Marks
from .drafts import Draft
from .hovering import hover
from .proofreader import Proofreader

#: The notification, with a `uri` and a `version`, that the diagnostics last sent are all that there will be.
CHECKED = "pacsym/checked"


class Server(LanguageServer):
    def __init__(self, options: Options) -> None:
        super().__init__("pacsym", version("pacsym"), types.TextDocumentSyncKind.Full)
        self.options, self.proofreader = options, Proofreader(options, self.publish)
        self._read: tuple[dict[str, Buffer], Draft] | None = None

    def publish(self, marks: Marks, is_all: bool) -> None:
        buffer = marks.draft.buffer
        if self.proofreader.buffers.get(buffer.uri) is buffer:
            message = types.PublishDiagnosticsParams(buffer.uri, marks.diagnostics(), buffer.version)
            self.text_document_publish_diagnostics(message)
            if is_all:
                self.protocol.notify(CHECKED, {"uri": buffer.uri, "version": buffer.version})

    def buffer(self, uri: str, text: str, number: int | None = None) -> Buffer:
        """One that was never saved counts as a file in the working folder."""
        path = Path(os.path.realpath(to_fs_path(uri) or f"{uri.encode().hex()[-40:]}.pac"))
        return Buffer(uri, path, text, number, self.workspace.position_codec.client_num_units)

    def draft(self, params: Any) -> Draft:
        """The proofreader's drafts are its thread's own, so requests read one for themselves."""
        buffers, uri = self.proofreader.buffers, params.text_document.uri
        if not self._read or self._read[0] is not buffers or self._read[1].buffer.uri != uri:
            self._read = (
                buffers,
                Draft.of(buffers.get(uri) or self.buffer(uri, ""), buffers.values(), self.options),
            )
        return self._read[1]


def _edited(ls: Server, params: Any) -> None:
    uri = params.text_document.uri
    document = ls.workspace.get_text_document(uri)
    ls.proofreader.edit(uri, ls.buffer(uri, document.source, document.version))


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.proofreader.edit(params.text_document.uri, None)
    ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))


def _hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    number, _, name = (draft := ls.draft(params)).buffer.cursor(params.position)
    return types.Hover(names.as_code(text)) if (text := hover(draft, number, name)) else None


def _definition(ls: Server, params: types.DefinitionParams) -> types.Location | None:
    draft = ls.draft(params)
    if not (where := names.home(draft, *draft.buffer.cursor(params.position))):
        return None
    path = Path(os.path.realpath(where.file))
    opened = (buffer for buffer in ls.proofreader.buffers.values() if buffer.path == path)
    buffer = next(opened, None) or ls.buffer(path.as_uri(), read_text(path))
    return types.Location(buffer.uri, buffer.span(where))


def _completion(ls: Server, params: types.CompletionParams) -> list[types.CompletionItem]:
    number, before, _ = (draft := ls.draft(params)).buffer.cursor(params.position)
    return [*names.completions(draft, number, before)]


def _symbols(ls: Server, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    draft = ls.draft(params)
    return [] if is_paper(draft.buffer.path) else [*structure.symbols(draft.buffer, draft.module.lines)]


def _tokens(ls: Server, params: types.SemanticTokensParams) -> types.SemanticTokens:
    draft = ls.draft(params)
    return types.SemanticTokens([] if is_paper(draft.buffer.path) else structure.semantic_tokens(draft))


def _actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, lines = params.text_document.uri, range(params.range.start.line, params.range.end.line + 1)
    marks = ls.proofreader.marks.get(uri)
    if not marks or marks.draft.buffer is not ls.proofreader.buffers.get(uri):
        return []
    return [
        types.CodeAction(
            f"Cite {cited}", types.CodeActionKind.QuickFix, edit=types.WorkspaceEdit({uri: [edit]})
        )
        for cited, edit in marks.citations(lines)
    ]


def serve(options: Options) -> None:
    server = Server(options)
    legend = types.SemanticTokensLegend(structure.TOKEN_TYPES, [])
    for method in (
        types.TEXT_DOCUMENT_DID_OPEN,
        types.TEXT_DOCUMENT_DID_CHANGE,
        types.TEXT_DOCUMENT_DID_SAVE,
    ):
        server.feature(method)(_edited)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_COMPLETION)(_completion)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_symbols)
    server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, legend)(_tokens)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION)(_actions)
    try:
        server.start_io()
    finally:
        server.proofreader.stop()
