"""Joins a schedule and the files it imports into one block of statements."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..support import limits
from ..support.errors import InputError, ScheduleError, suggestion
from ..support.sources import Imports, Source, import_folders
from . import syntax
from .recovery import Parsed

LANGUAGE_VERSION = 1


def load_program(
    source: Source, imports: Imports, parse: Callable[[Source], Parsed]
) -> tuple[syntax.Block, list[ScheduleError]]:
    """The statements of `source`, with each imported file spliced in at its first import; and the
    mistakes in their syntax and their imports."""
    path, loader = (source.folder / Path(source.name).name).resolve(), _Loader(imports, parse)
    return tuple(loader.splice(source, [path])), loader.errors


@dataclass
class _Loader:
    imports: Imports
    parse: Callable[[Source], Parsed]
    seen: set[Path] = field(default_factory=set)
    errors: list[ScheduleError] = field(default_factory=list)

    def splice(self, source: Source, importing: list[Path]) -> list[syntax.Node]:
        """`importing` is the chain of files that led to `source`."""
        if source.bytecode is not None:
            raise InputError(f"{source.name}: this is MLIR bytecode, not a schedule")
        block, errors = self.parse(source)
        if block and isinstance(version := block[0], syntax.Version):
            block = block[1:]
            if version.number != LANGUAGE_VERSION:  # then the rest may mean anything
                cause = f"this release reads language version {LANGUAGE_VERSION}"
                self.errors.append(ScheduleError(f"{cause}, not {version.number}", version.place))
                return [syntax.Broken(version.place, binds_any=True)]
        self.errors += errors
        statements: list[syntax.Node] = []
        imported_params: dict[str, tuple[int, syntax.Param]] = {}
        for statement in block:
            if isinstance(statement, syntax.Import):
                try:
                    nodes = self.imported(statement.path, source.folder, importing)
                except InputError as error:
                    self.errors.append(ScheduleError(str(error), statement.place))
                    nodes = [syntax.Broken(statement.place, binds_any=True)]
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

    def imported(self, name: str, folder: Path, importing: list[Path]) -> list[syntax.Node]:
        if (source := self.imports.open(name, folder, "schedule")) is None:
            nearby = [file.name for f in import_folders(folder) for file in f.glob("*.sched")]
            cause = f"no file {name!r} in {folder} or among the bundled schedules"
            raise InputError(cause + suggestion(name, nearby))
        path = Path(source.name).resolve()
        if path in importing:
            cycle = " -> ".join(p.name for p in [*importing[importing.index(path) :], path])
            raise InputError(f"imports form a cycle: {cycle}")
        if len(importing) > limits.IMPORT_DEPTH:
            raise InputError(f"imports nest deeper than the limit of {limits.IMPORT_DEPTH}")
        if path in self.seen:
            return []
        self.seen.add(path)
        return self.splice(source, [*importing, path])
