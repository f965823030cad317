"""An editor for tests: pygls's client, which talks to `transform-interp lsp` over its pipes."""

import asyncio
import os
import re
import sys
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

COMMAND = [sys.executable, "-m", "transform_interp", "lsp"]
CURSOR = "‸"
_SECONDS = 90


def units(text):
    return len(text.encode("utf-16-le")) // 2


def offset(text, position):
    starts = [0, *(ending.end() for ending in re.finditer(r"\r\n?|\n", text))]
    rest = text[starts[position.line] :].encode("utf-16-le")[: 2 * position.character]
    return starts[position.line] + len(rest.decode("utf-16-le"))


def covered(text, range_):
    return text[offset(text, range_.start) : offset(text, range_.end)]


def edited(text, edits):
    for edit in sorted(edits, key=lambda edit: -offset(text, edit.range.start)):
        start, end = offset(text, edit.range.start), offset(text, edit.range.end)
        text = text[:start] + edit.new_text + text[end:]
    return text


class Editor:
    def __init__(self, root, **environment):
        self.root, self.loop, self.client = (
            Path(root),
            asyncio.new_event_loop(),
            LanguageClient("tests", "1"),
        )
        self.texts, self.version, self.published = {}, 0, []
        self.arrived = asyncio.Event()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def receive(params):
            self.published.append(params)
            self.arrived.set()

        self.wait(self.client.start_io(*COMMAND, env={**os.environ, **environment}))
        rename = types.RenameClientCapabilities(prepare_support=True)
        abilities = types.ClientCapabilities(
            text_document=types.TextDocumentClientCapabilities(rename=rename)
        )
        self.wait(
            self.client.initialize_async(
                types.InitializeParams(abilities, root_uri=self.root.as_uri())
            )
        )
        self.client.initialized(types.InitializedParams())
        self.process = self.client._server

    def wait(self, awaitable):
        async def limited():
            return await asyncio.wait_for(awaitable, _SECONDS)

        return self.loop.run_until_complete(limited())

    def quit(self):
        self.wait(self.client.shutdown_async(None))
        self.client.exit(None)
        self.wait(self.process.wait())
        self.wait(self.client.stop())
        self.loop.close()

    def type(self, text, name="a.sched"):
        """Replaces a buffer's text, in which a mark may place the cursor."""
        self.uri, self.version = (self.root / name).as_uri(), self.version + 1
        lines = re.split(r"\r\n?|\n", text.partition(CURSOR)[0])
        self.cursor = types.Position(len(lines) - 1, units(lines[-1]))
        self.text = text.replace(CURSOR, "")
        if self.uri in self.texts:
            document = types.VersionedTextDocumentIdentifier(self.version, self.uri)
            change = types.TextDocumentContentChangeWholeDocument(self.text)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(self.uri, "sched", self.version, self.text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[self.uri] = self.text
        return self

    def close_all(self):
        for uri in self.texts:
            self.client.text_document_did_close(
                types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
            )
        self.texts = {}

    def until(self, holds):
        async def waiting():
            while not holds():
                self.arrived.clear()
                await self.arrived.wait()

        self.wait(waiting())

    def diagnostics(self, compiled=False):
        """Those of the last text: the first that arrive, or those that follow from the worker."""

        def current():
            return [p for p in self.published if (p.uri, p.version) == (self.uri, self.version)]

        self.until(lambda: len(current()) > compiled)
        return list(current()[compiled].diagnostics)

    def ask(self, request, params, **fields):
        """Sends the request `textDocument/...` for the last buffer."""
        if hasattr(params, "position"):
            fields["position"] = self.cursor
        if hasattr(params, "range"):
            fields["range"] = types.Range(
                types.Position(0, 0), types.Position(self.text.count("\n") + 1, 0)
            )
        given = params(text_document=types.TextDocumentIdentifier(self.uri), **fields)
        return self.wait(getattr(self.client, f"text_document_{request}_async")(given))

    def hover(self):
        found = self.ask("hover", types.HoverParams)
        return found and found.contents.value

    def completions(self):
        return [item.label for item in self.ask("completion", types.CompletionParams)]

    def fixed(self):
        actions = self.ask(
            "code_action", types.CodeActionParams, context=types.CodeActionContext([])
        )
        return edited(
            self.text, [edit for action in actions for edit in action.edit.changes[self.uri]]
        )

    def renamed(self, new):
        """The new text of each file that changes, by its name."""
        changes = self.ask("rename", types.RenameParams, new_name=new).changes
        names = {uri: uri.rpartition("/")[2] for uri in changes}
        return {
            name: edited(self.texts.get(uri) or (self.root / name).read_text(), changes[uri])
            for uri, name in names.items()
        }
