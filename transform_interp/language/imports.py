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
    own_path = (source.folder / Path(source.name).name).resolve()
    return tuple(_splice(source, imports, [own_path], set()))


def _splice(
    source: Source, imports: Imports, importing: list[Path], seen: set[Path]
) -> list[syntax.Node]:
    if source.bytecode is not None:
        raise InputError(f"{source.name}: this is MLIR bytecode, not a schedule")
    statements: list[syntax.Node] = []
    inherited: dict[str, tuple[int, syntax.Param]] = {}
    for position, statement in enumerate(parse(source)):
        if isinstance(statement, syntax.Version) and position == 0:
            if statement.number != LANGUAGE_VERSION:
                cause = f"this release reads language version {LANGUAGE_VERSION}"
                raise ScheduleError(f"{cause}, not {statement.number}", statement.place)
        elif isinstance(statement, syntax.Import):
            for node in _imported(statement, source.folder, imports, importing, seen):
                if isinstance(node, syntax.Param):
                    inherited[node.name] = len(statements), node
                statements.append(node)
        elif isinstance(statement, syntax.Param) and statement.name in inherited:
            at, earlier = inherited.pop(statement.name)
            statements[at] = replace(statement, domain=statement.domain or earlier.domain)
        else:
            statements.append(statement)
    return statements


def _imported(
    statement: syntax.Import, folder: Path, imports: Imports, importing: list[Path], seen: set[Path]
) -> list[syntax.Node]:
    try:
        source = imports.open(statement.path, folder, "schedule")
        if source is None:
            nearby = [file.name for f in import_folders(folder) for file in f.glob("*.sched")]
            cause = f"no file {statement.path!r} in {folder} or among the bundled schedules"
            raise ScheduleError(cause + suggestion(statement.path, nearby), statement.place)
        identity = Path(source.name).resolve()
        if identity in importing:
            cycle = " -> ".join(p.name for p in [*importing[importing.index(identity) :], identity])
            raise ScheduleError(f"imports form a cycle: {cycle}", statement.place)
        if len(importing) > limits.IMPORT_DEPTH:
            cause = f"imports nest deeper than the limit of {limits.IMPORT_DEPTH}"
            raise ScheduleError(cause, statement.place)
        if identity in seen:
            return []
        seen.add(identity)
        return _splice(source, imports, [*importing, identity], seen)
    except InputError as error:
        raise ScheduleError(str(error), statement.place) from None
