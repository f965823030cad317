"""Joins a schedule and the files it imports into one block of statements."""

from pathlib import Path

from .. import limits
from ..errors import InputError, ScheduleError, suggestion
from ..sources import Source, find_import, import_folders, read_file
from . import syntax
from .parser import parse

LANGUAGE_VERSION = 1


def load_program(source: Source) -> syntax.Block:
    """The statements of `source`, with each imported file spliced in at its first import."""
    own_path = (source.folder / Path(source.name).name).resolve()
    return tuple(_splice(source, [own_path], set()))


def _splice(source: Source, importing: list[Path], seen: set[Path]) -> list[syntax.Node]:
    if source.bytecode is not None:
        raise InputError(f"{source.name}: this is MLIR bytecode, not a schedule")
    statements: list[syntax.Node] = []
    for position, statement in enumerate(parse(source)):
        if isinstance(statement, syntax.Version) and position == 0:
            if statement.number != LANGUAGE_VERSION:
                cause = f"this release reads language version {LANGUAGE_VERSION}"
                raise ScheduleError(f"{cause}, not {statement.number}", statement.place)
        elif isinstance(statement, syntax.Import):
            statements += _imported(statement, source.folder, importing, seen)
        else:
            statements.append(statement)
    return statements


def _imported(
    statement: syntax.Import, folder: Path, importing: list[Path], seen: set[Path]
) -> list[syntax.Node]:
    path = find_import(statement.path, folder)
    if path is None:
        nearby = [file.name for f in import_folders(folder) for file in f.glob("*.sched")]
        cause = f"no file {statement.path!r} in {folder} or among the bundled schedules"
        raise ScheduleError(cause + suggestion(statement.path, nearby), statement.place)
    identity = path.resolve()
    if identity in importing:
        cycle = " -> ".join(p.name for p in [*importing[importing.index(identity) :], identity])
        raise ScheduleError(f"imports form a cycle: {cycle}", statement.place)
    if len(importing) > limits.IMPORT_DEPTH:
        cause = f"imports nest deeper than the limit of {limits.IMPORT_DEPTH}"
        raise ScheduleError(cause, statement.place)
    if identity in seen:
        return []
    seen.add(identity)
    try:
        source = read_file(path, "schedule", limits.SCHEDULE_BYTES)
        return _splice(source, [*importing, identity], seen)
    except InputError as error:
        raise ScheduleError(str(error), statement.place) from None
