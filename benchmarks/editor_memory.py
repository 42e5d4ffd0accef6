"""The memory of `pacsym lsp` and its workers over many edits, each of which is checked to the end. Linux."""

import argparse
import asyncio
import os
import sys
import tempfile
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

TEXT = """\
theorem t
  given D : dist X, f : X -> [0, {k}]
  show E[x ~ D] f(x) <= {k} + 1
proof
  E[x ~ D] f(x) <= {k}
    <= {k} + 1
qed
"""


def megabytes(pid: int) -> float:
    """Resident, in a process and all below it."""
    process = Path("/proc", str(pid))
    own = int((process / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    below = (child for task in process.glob("task/*/children") for child in task.read_text().split())
    return own + sum(megabytes(int(child)) for child in below)


async def main(edits: int, folder: str) -> None:
    client, checked, uri = LanguageClient("edits", "1"), asyncio.Queue(), Path(folder, "a.pac").as_uri()
    client.feature("pacsym/checked")(lambda params: checked.put_nowait(params.version))
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: None)
    await client.start_io(sys.executable, "-m", "pacsym", "lsp", env={**os.environ, "PACSYM_CACHE": folder})
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities()))
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "pac", 0, "")))
    print("| edits | MB |\n|---|---|")
    for k in range(1, edits + 1):
        change = types.TextDocumentContentChangeWholeDocument(TEXT.format(k=k))
        document = types.VersionedTextDocumentIdentifier(k, uri)
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        while await checked.get() != k:
            pass
        if k % max(edits // 10, 1) == 0:
            print(f"| {k} | {megabytes(client._server.pid):.0f} |", flush=True)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=500)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(parser.parse_args().edits, scratch))
