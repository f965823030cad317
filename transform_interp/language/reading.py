"""Reads and checks a schedule with its imports, and collects all its static mistakes."""

from collections.abc import Callable, Mapping

from ..support.errors import ScheduleError
from ..support.sources import Imports, Source
from . import syntax
from .checker import MAX_DIAGNOSTICS, mistakes_in
from .imports import load_program
from .kinds import Kind, Signature
from .recovery import Parsed, parse_recovering


def read_program(
    source: Source,
    imports: Imports,
    builtins: Mapping[str, Signature],
    target_fields: Mapping[str, Kind],
    parse: Callable[[Source], Parsed] = parse_recovering,
) -> syntax.Block:
    """Raises the first mistake, with the rest as its `others`. Syntax and imports come first."""
    program, errors = load_program(source, imports, parse)
    if len(errors) < MAX_DIAGNOSTICS:
        errors += mistakes_in(program, builtins, target_fields)
    if errors:
        first, *others = errors[:MAX_DIAGNOSTICS]
        raise ScheduleError(first.cause, first.place, first.notes, others)
    return program
