"""Keeps what is known of each open schedule current, and publishes its diagnostics."""

import asyncio
import gc
from dataclasses import dataclass, field
from functools import partial
from importlib import metadata

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from ..api.blame import COMPILER
from ..language.catalog import Catalog
from ..program.plugins import InstalledPlugin, selected_plugins
from ..support.errors import Error
from ..support.isolation import pool
from ..support.limits import STEP_SECONDS
from .compiling import compile_after_pause
from .files import Files, real
from .findings import Findings
from .problems import Problems
from .static import Checked, check

_IDLE_SECONDS, _NEVER = 2, 2**30


@dataclass
class Document:
    """One state of a schedule. Each change makes a new one, so nothing in it can be stale."""

    checked: Checked
    problems: Problems
    op_names: dict[str, int]  # these come from the kernel, so they outlast an edit
    findings: Findings | None = None
    compilation: asyncio.Task[None] | None = None
    shown: list[tuple[Error, types.Diagnostic]] = field(default_factory=list)

    async def compiled(self, seconds: float | None = None) -> None:
        if self.compilation is not None:
            await asyncio.wait([self.compilation], timeout=seconds)


class Session(LanguageServer):
    catalog: Catalog

    def __init__(self) -> None:
        version = metadata.version("transform-interp")
        super().__init__("transform-interp", version, types.TextDocumentSyncKind.Full)
        self.files = Files()
        self.documents: dict[str, Document] = {}
        self.plugins: tuple[InstalledPlugin, ...] = ()
        self.plugin_error: Error | None = None
        self._collection: asyncio.TimerHandle | None = None

    def load_catalog(self) -> None:
        """A worker lists the statements, since those of plug-ins import MLIR too."""
        ask = partial(pool.run, f"{COMPILER}:catalog", show=pool.ignore, seconds=STEP_SECONDS)
        try:
            self.plugins = selected_plugins()
            self.catalog = ask(self.plugins)
        except Error as error:
            self.plugins, self.plugin_error = (), error
            self.catalog = ask(())

    def changed(self, uri: str, name: str) -> None:
        """Checks this file if it is an open schedule, and then each that reads it."""
        if uri in self.files.buffers and not name.endswith((".mlir", ".mlirbc")):
            self.check(uri)
        for other, document in list(self.documents.items()):
            is_read = real(name) in map(real, document.problems.known)
            if other != uri and (is_read or document.checked.mistakes):  # it may have been missing
                self.check(other)

    def check(self, uri: str) -> None:
        checked, old = check(self.files.buffers[uri], self.files, self.catalog), self.forget(uri)
        is_same_kernel = old and old.checked.header and checked.header
        op_names = old.op_names if old and is_same_kernel else {}
        document = self.documents[uri] = Document(checked, Problems(checked, self.files), op_names)
        self._publish(uri, document)
        if checked.header:
            document.compilation = asyncio.ensure_future(self._compile(uri, document))
        self._collect_when_idle()

    def _collect_when_idle(self) -> None:
        """A full collection of garbage takes longer than a keystroke may, so it awaits a pause."""
        if self._collection is not None:
            self._collection.cancel()
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
        self._collection = asyncio.get_running_loop().call_later(_IDLE_SECONDS, gc.collect)

    def forget(self, uri: str) -> Document | None:
        if (document := self.documents.pop(uri, None)) and document.compilation:
            document.compilation.cancel()
        return document

    async def _compile(self, uri: str, document: Document) -> None:
        assert document.checked.header is not None
        kernel = self.files.buffer(document.checked.header.kernel)
        findings = await compile_after_pause(document.checked, kernel, self.plugins)
        document.op_names = findings.op_names
        if findings.error or not document.checked.mistakes:
            document.findings = findings
            self._publish(uri, document)
        abilities = self.client_capabilities.workspace
        if (
            findings.rings
            and abilities
            and abilities.inlay_hint
            and abilities.inlay_hint.refresh_support
        ):
            self.workspace_inlay_hint_refresh(None)

    def _publish(self, uri: str, document: Document) -> None:
        findings, problems = document.findings or Findings(), document.problems
        errors = [self.plugin_error, *document.checked.mistakes, findings.error]
        errors += getattr(findings.error, "others", ())
        document.shown = [(error, problems.of(error)) for error in errors if error]
        diagnostics = [diagnostic for _, diagnostic in document.shown]
        if findings.stopped_at:
            name, place = findings.stopped_at
            message = f"the editor stops here, as this {name} may run a program or write a file"
            diagnostics.append(problems.at(place, message, types.DiagnosticSeverity.Information))
        version = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, diagnostics, version)
        )
