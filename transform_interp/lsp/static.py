"""The mistakes that show without the kernel. This runs on each keystroke."""

from dataclasses import dataclass, fields
from functools import lru_cache

from ..language.catalog import Catalog
from ..language.kinds import Kind
from ..language.reading import read_program
from ..language.recovery import Parsed, parse_by_statement, parse_recovering
from ..program.host import Host
from ..program.targets import SCHEDULE_FIELDS, Target
from ..support import limits
from ..support.errors import ScheduleError
from ..support.sources import Imports, Source
from .files import Files
from .header import Header, read_header

_KINDS: dict[object, Kind] = {int: Kind.INTEGER, str: Kind.STRING, bool: Kind.BOOLEAN}
TARGET_FIELDS = {
    field.name: _KINDS[field.type]
    for field in (*fields(Host), *(f for f in fields(Target) if f.name in SCHEDULE_FIELDS))
}

_parse_import = lru_cache(maxsize=64)(parse_recovering)  # those files seldom change


@dataclass(frozen=True)
class Checked:
    source: Source
    header: Header | None
    mistakes: list[ScheduleError]
    imports: Imports


def check(source: Source, files: Files, catalog: Catalog) -> Checked:
    header, mistakes, imports = None, [], files.imports()
    if len(source.text.encode(errors="replace")) > limits.SCHEDULE_BYTES:
        cause = f"larger than the limit of {limits.SCHEDULE_BYTES:,} bytes"
        return Checked(source, None, [ScheduleError(cause, source.place(1, 1))], imports)
    try:
        header = read_header(source, files.roots, catalog)
    except ScheduleError as error:
        mistakes.append(error)
    builtins = {entry.name: entry.signature for entry in catalog.statements if entry.signature}

    def parse(each: Source) -> Parsed:
        return parse_by_statement(each) if each is source else _parse_import(each)

    try:
        read_program(source, imports, builtins, TARGET_FIELDS, parse)
    except ScheduleError as error:
        mistakes += [error, *error.others]
    return Checked(source, header, mistakes, imports)
