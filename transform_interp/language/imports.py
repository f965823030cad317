"""Joins a schedule and the files it imports into one block of statements."""

from dataclasses import replace
from pathlib import Path

from ..support import limits
from ..support.errors import InputError, ScheduleError, suggestion
from ..support.sources import Imports, Source, import_folders
from . import syntax
from .parser import parse

LANGUAGE_VERSION = 1


def load_program(source: Source, imports: Imports) -> syntax.Block:
    """The statements of `source`, with each imported file spliced in at its first import."""
    path = (source.folder / Path(source.name).name).resolve()
    return tuple(_splice(source, imports, [path], set()))


def _splice(
    source: Source, imports: Imports, importing: list[Path], seen: set[Path]
) -> list[syntax.Node]:
    """`importing` is the chain of files that led to `source`; `seen` has every imported file."""
    if source.bytecode is not None:
        raise InputError(f"{source.name}: this is MLIR bytecode, not a schedule")
    statements: list[syntax.Node] = []
    imported_params: dict[str, tuple[int, syntax.Param]] = {}
    for position, statement in enumerate(parse(source)):
        if isinstance(statement, syntax.Version) and position == 0:
            if statement.number != LANGUAGE_VERSION:
                cause = f"this release reads language version {LANGUAGE_VERSION}"
                raise ScheduleError(f"{cause}, not {statement.number}", statement.place)
        elif isinstance(statement, syntax.Import):
            try:
                nodes = _imported(statement.path, source.folder, imports, importing, seen)
            except InputError as error:
                raise ScheduleError(str(error), statement.place) from None
            for node in nodes:
                if isinstance(node, syntax.Param):
                    imported_params[node.name] = len(statements), node
                statements.append(node)
        elif isinstance(statement, syntax.Param) and statement.name in imported_params:
            index, earlier = imported_params.pop(statement.name)
            statements[index] = replace(statement, domain=statement.domain or earlier.domain)
        else:
            statements.append(statement)
    return statements


def _imported(
    name: str, folder: Path, imports: Imports, importing: list[Path], seen: set[Path]
) -> list[syntax.Node]:
    if (source := imports.open(name, folder, "schedule")) is None:
        nearby = [file.name for f in import_folders(folder) for file in f.glob("*.sched")]
        cause = f"no file {name!r} in {folder} or among the bundled schedules"
        raise InputError(cause + suggestion(name, nearby))
    path = Path(source.name).resolve()
    if path in importing:
        cycle = " -> ".join(p.name for p in [*importing[importing.index(path) :], path])
        raise InputError(f"imports form a cycle: {cycle}")
    if len(importing) > limits.IMPORT_DEPTH:
        raise InputError(f"imports nest deeper than the limit of {limits.IMPORT_DEPTH}")
    if path in seen:
        return []
    seen.add(path)
    return _splice(source, imports, [*importing, path], seen)
