"""The protocol's requests and notifications."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from ..language.formatter import format_schedule
from ..support.errors import InputError, ScheduleError
from . import navigation
from .compiling import stop_compiling
from .completion import Cursor
from .hover import hover_text, markdown, ring_hints
from .session import Document, Session
from .symbols import BINDINGS, Program

_PATIENCE_SECONDS = 3  # for which a hover or a completion waits for the worker

server = Session()
files = server.files


def serve() -> None:
    logging.getLogger("pygls").setLevel(logging.ERROR)
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_fault)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # nothing that is printed may mix with the replies
    server.load_catalog()
    try:
        server.start_io(stdout=replies)
    finally:
        stop_compiling()


def _is_fault(record: logging.LogRecord) -> bool:
    """pygls logs a traceback also for a request that is declined, which the reply explains."""
    return not (record.exc_info and record.exc_info[0] is JsonRpcException)


@contextmanager
def _declining() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value) from None


def _document(uri: str) -> Document:
    if uri not in server.documents:
        raise JsonRpcException("this is no open schedule", types.LSPErrorCodes.RequestFailed.value)
    return server.documents[uri]


def _at(uri: str, position: types.Position) -> tuple[Program, int, int]:
    source = _document(uri).checked.source
    return Program(source, files), *files.cursor(source, position)


def _find_roots() -> None:
    folders = [to_fs_path(uri) for uri in server.workspace.folders] or [server.workspace.root_path]
    files.roots = [Path(folder) for folder in folders if folder] or [Path.cwd()]


@server.feature(types.INITIALIZED)
def initialized(params: types.InitializedParams) -> None:
    encoding = server.workspace.position_encoding or "utf-16"
    files.encoding = getattr(encoding, "value", encoding)
    _find_roots()


@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def folders_changed(params: types.DidChangeWorkspaceFoldersParams) -> None:
    _find_roots()
    for uri in list(server.documents):
        server.check(uri)


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def opened(params: types.DidOpenTextDocumentParams) -> None:
    _edited(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: types.DidChangeTextDocumentParams) -> None:
    _edited(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def saved(params: types.DidSaveTextDocumentParams) -> None:
    """The kernel may have changed meanwhile, and not every editor watches files."""
    _edited(params.text_document.uri)


def _edited(uri: str) -> None:
    files.update(uri, server.workspace.get_text_document(uri).source)
    server.changed(uri, files.buffers[uri].name)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    if server.forget(uri):
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
    if source := files.buffers.pop(uri, None):
        server.changed(uri, source.name)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def changed_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
    for change in params.changes:
        if change.uri not in files.buffers and (name := to_fs_path(change.uri)):
            server.changed(change.uri, name)


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION,
    types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix]),
)
def quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, actions = params.text_document.uri, []
    document, lines = _document(uri), range(params.range.start.line, params.range.end.line + 1)
    for error, diagnostic in document.shown:
        if diagnostic.range.start.line in lines and (fix := document.problems.fix(error)):
            edit = types.WorkspaceEdit(changes={uri: [fix[1]]})
            kind = types.CodeActionKind.QuickFix
            actions.append(types.CodeAction(fix[0], kind, [diagnostic], True, edit=edit))
    return actions


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    document = _document(params.text_document.uri)
    program, line, column = _at(params.text_document.uri, params.position)
    if (name := program.at(line, column)) is None:
        return None
    if name.role in ("use", "variable", "formal", "param") and not document.checked.mistakes:
        await document.compiled(_PATIENCE_SECONDS)
    findings = document.findings if not document.checked.mistakes else None
    text = hover_text(name, program, server.catalog, findings, document.problems.shortened)
    return types.Hover(markdown(text), files.range_of(name.source, name.word)) if text else None


@server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
async def inlay_hints(params: types.InlayHintParams) -> list[types.InlayHint]:
    document = _document(params.text_document.uri)
    await document.compiled()
    if document.findings is None:
        return []
    hints = ring_hints(document.checked.source, document.findings, files)
    return [h for h in hints if params.range.start.line <= h.position.line <= params.range.end.line]


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=['"', "."])
)
async def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
    document = _document(params.text_document.uri)
    program, line, column = _at(params.text_document.uri, params.position)
    cursor = Cursor(program, server.catalog, line, column)
    if cursor.in_string and cursor.call and not document.op_names:
        await document.compiled(_PATIENCE_SECONDS)
    return cursor.completions(document.checked.header, document.op_names, files)


@server.feature(
    types.TEXT_DOCUMENT_SIGNATURE_HELP,
    types.SignatureHelpOptions(trigger_characters=["(", ","], retrigger_characters=["="]),
)
def signature_help(params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    program, line, column = _at(params.text_document.uri, params.position)
    return Cursor(program, server.catalog, line, column).signature_help()


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> list[types.Location]:
    program, line, column = _at(params.text_document.uri, params.position)
    header = _document(params.text_document.uri).checked.header
    return navigation.definitions(program, header, line, column, files)


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def references(params: types.ReferenceParams) -> list[types.Location]:
    program, line, column = _at(params.text_document.uri, params.position)
    symbol = (name := program.at(line, column)) and program.symbol(name)
    found = navigation.references(program, symbol, files) if symbol else []
    wanted = (n for n in found if params.context.include_declaration or n.role not in BINDINGS)
    return [navigation.location(each, files) for each in wanted]


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: types.PrepareRenameParams) -> types.Range:
    with _declining():
        name, _ = navigation.renamable(*_at(params.text_document.uri, params.position), files)
    return files.range_of(name.source, name.word)


@server.feature(types.TEXT_DOCUMENT_RENAME)
def rename(params: types.RenameParams) -> types.WorkspaceEdit:
    with _declining():
        program, line, column = _at(params.text_document.uri, params.position)
        return navigation.rename(program, line, column, params.new_name, files)


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    source = _document(params.text_document.uri).checked.source
    text = server.workspace.get_text_document(params.text_document.uri).source
    try:
        new = format_schedule(text)
    except ScheduleError:  # it is shown already, and must not get in the way of saving
        return []
    end = files.position(source.lines[-1], len(source.lines), len(source.lines[-1]) + 1)
    return [types.TextEdit(types.Range(types.Position(0, 0), end), new)] if new != text else []
