"""Definitions, references and renaming, across imports."""

from pathlib import Path

from lsprotocol import types

from ..support.errors import InputError
from ..support.sources import examples_folder
from .files import Files, real
from .header import Header
from .symbols import RESERVED, Name, Program, Symbol, names_in

_START = types.Range(types.Position(0, 0), types.Position(0, 0))


def location(name: Name, files: Files) -> types.Location:
    return types.Location(files.uri(name.source.name), files.range_of(name.source, name.word))


def definitions(
    program: Program, header: Header | None, line: int, column: int, files: Files
) -> list[types.Location]:
    if header and header.place.line == line:
        return [types.Location(files.uri(str(header.kernel)), _START)]
    for word, imported in files.imported(program.source):
        if word.line == line:
            return [types.Location(files.uri(imported.name), _START)]
    symbol = (name := program.at(line, column)) and program.symbol(name)
    return [location(each, files) for each in program.definitions(symbol)] if symbol else []


def references(program: Program, symbol: Symbol, files: Files) -> list[Name]:
    return _reach(program, symbol, files)[0]


def _reach(program: Program, symbol: Symbol, files: Files) -> tuple[list[Name], list[Program]]:
    """The mentions of `symbol`, and the programs that have them. A file that imports a mention
    shares the name, and its other imports may bring in still more files."""
    others = [Program(source, files) for source in files.schedules(program.source)]
    found: dict[tuple[Path, int, int], Name] = {}
    reached = [program]
    for each in reached:
        for name in each.mentions(symbol):
            found[real(name.source.name), name.word.line, name.word.column] = name
        paths = {path for path, _, _ in found}
        reached += [p for p in others if p not in reached and not paths.isdisjoint(p.sources)]
    return list(found.values()), reached


def renamable(program: Program, line: int, column: int, files: Files) -> tuple[Name, Symbol]:
    if (name := program.at(line, column)) is None:
        raise InputError("there is no name here")
    if (symbol := program.symbol(name)) is None:
        raise InputError(f"'{name.text}' is not defined by a schedule, so it cannot be renamed")
    bundled = real(examples_folder() / "schedules")
    is_ours = any(bundled.is_relative_to(real(root)) for root in files.roots)
    for each in program.mentions(symbol) if not is_ours else ():
        if (path := real(each.source.name)).parent == bundled:
            raise InputError(f"'{name.text}' belongs to the bundled {path.name}")
    return name, symbol


def rename(program: Program, line: int, column: int, new: str, files: Files) -> types.WorkspaceEdit:
    _, symbol = renamable(program, line, column, files)
    if not new.isidentifier() or new in RESERVED:
        raise InputError(f"'{new}' is not a valid name")
    mentions, programs = _reach(program, symbol, files)
    scopes = {name.function for name in mentions if name.role != "keyword"}
    sources = {source for each in programs for source in each.sources.values()}
    for other in (name for source in sources for name in names_in(source)):
        if other.text != new or new == symbol.name or other.role in ("field", "keyword"):
            continue
        function = other.function if other.role != "def" else None
        is_local = function is not None and new in function.bound - function.maybe_global
        is_local |= function is not None and new in function.formals
        if function in scopes or (symbol.function is None and not is_local):
            where = f"{Path(other.source.name).name}:{other.word.line}"
            raise InputError(f"'{new}' is already in use, at {where}")
    changes: dict[str, list[types.TextEdit]] = {}
    for place in (location(name, files) for name in mentions):
        changes.setdefault(place.uri, []).append(types.TextEdit(place.range, new))
    return types.WorkspaceEdit(changes=dict(changes))
