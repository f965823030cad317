"""Says where an op came from, in terms of the user's kernel file."""

from mlir import ir

from ..program.faults import FaultSite
from ..support.errors import Place, printable
from ..support.sources import Source
from . import ops

_PARSED_FILE = "-"
_MADE_BY = "made by "
_UNPROVEN = "checked at run time"
PROFILED = "transform-interp profile: "  # starts each note of origins.py


def made_by(statement: str, line: int, original: ir.Location) -> ir.Location:
    """The location for ops that a statement builds on behalf of the op at `original`."""
    name = f"{_MADE_BY}{statement} at schedule line {line}"
    return ir.Location.name(name, without_made_by(original))


def without_made_by(location: ir.Location) -> ir.Location:
    while location.is_a_name() and location.name_str.startswith(_MADE_BY):
        location = location.child_loc
    return location


def is_built_by_statement(op: ir.Operation) -> bool:
    """Whether a statement built the op."""
    return op.location.is_a_name() and op.location.name_str.startswith(_MADE_BY)


def is_mark(location: ir.Location) -> bool:
    """Whether a named location is one of our own notes, and so no part of the user's source."""
    return location.name_str.startswith((_MADE_BY, PROFILED)) or location.name_str == _UNPROVEN


def is_parsed(location: ir.Location) -> bool:
    """Whether the parser made the location, for an op that had no `loc`."""
    return location.is_a_file() and location.filename == _PARSED_FILE


def schedule_line(op: ir.Operation) -> int | None:
    """The line of the statement that built the op."""
    return int(op.location.name_str.rpartition(" ")[2]) if is_built_by_statement(op) else None


def mark_unproven(op: ir.Operation) -> None:
    """Note that the checks before a call do not cover the op's indices or sizes.

    The note is part of the op's location, so the ops that replace it inherit the note.
    """
    if is_unproven(op):
        return
    location, named = op.location, ir.Location.name
    if is_built_by_statement(op):  # that name must stay outermost
        op.location = named(location.name_str, named(_UNPROVEN, location.child_loc))
    else:
        op.location = named(_UNPROVEN, location)


def drop_marks(module: ir.Operation) -> None:
    """Takes those notes out again. Whoever reads the module next makes its own."""
    for op in filter(is_unproven, ops.walk(module)):
        op.location = _unmarked(op.location)


def _unmarked(location: ir.Location) -> ir.Location:
    if location.is_a_name():
        inner = _unmarked(location.child_loc)
        is_note = location.name_str == _UNPROVEN
        return inner if is_note else ir.Location.name(location.name_str, inner)
    if location.is_a_fused() and location.locations:
        return ir.Location.fused(list(map(_unmarked, location.locations)))
    return location


def is_unproven(op: ir.Operation) -> bool:
    pending = [op.location]
    for location in pending:
        if location.is_a_name() and location.name_str == _UNPROVEN:
            return True
        pending += _parts(location)
    return False


def _parts(location: ir.Location) -> list[ir.Location]:
    if location.is_a_name():
        return [location.child_loc]
    if location.is_a_callsite():
        return [location.callee]
    return location.locations if location.is_a_fused() else []


def fault_site(op: ir.Operation, source: Source, cause: str) -> FaultSite:
    """What a guard of `op` reports when it fails."""
    return FaultSite(cause, place_of(op.location, source))


def place_of(location: ir.Location, source: Source) -> Place | None:
    if location.is_a_file():
        line, column = location.start_line, location.start_col
        if location.filename == _PARSED_FILE:
            return source.place(line, column)
        return Place(printable(location.filename), line, column)
    return next(filter(None, (place_of(part, source) for part in _parts(location))), None)


def mention(op: ir.Operation, source: Source, name: str = "") -> str:
    """For example 'linalg.copy at kernel.mlir:7:5'. `name` replaces the op's own."""
    location, name = op.location, ops.STAND_INS.get(name or op.name, name or op.name)
    place = place_of(location, source)
    if is_built_by_statement(op):
        return f"{name} {location.name_str}" + (f" for {place}" if place else "")
    return f"{name} at {place}" if place else name


def with_types(op: ir.Operation, source: Source) -> str:
    shaped = [value for value in op.operands if ops.is_ranked(value)] or list(op.results)
    types = ", ".join(str(value.type) for value in shaped)
    return mention(op, source) + (f" : {types}" if types else "")


def quote(op: ir.Operation, source: Source, role: str = "kernel", name: str = "") -> str:
    """A note for an error: the op, then its line of the kernel."""
    place = place_of(op.location, source)
    excerpt = f"\n{place.excerpt()}" if place and place.text else ""
    return f"{role}: {mention(op, source, name)}{excerpt}"


def diagnostics(error: Exception, source: Source) -> str:
    """The first diagnostic in an `ir.MLIRError`, located in the kernel."""
    for diagnostic in getattr(error, "error_diagnostics", []):
        message = printable(diagnostic.message)[:600]
        place = place_of(diagnostic.location, source)
        if place is None or not place.line:
            return f"{source.name}: {message}"
        return f"{place}: {message}" + (f"\n{place.excerpt()}" if place.text else "")
    return f"{source.name}: {printable(str(error))[:600]}"
