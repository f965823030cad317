"""Writes dataclasses as builtin attributes, and reads them back, checked against their types.

    Layout(block=(0, 16), order=(0, 1), ...)    <->    {block = [0, 16], order = [0, 1], ...}

A field that has its default is left out. A schedule's values are written as they are, except for
`{handle = [anchors]}`, `{from_param = n}`, and `unit` for nothing.
"""

import dataclasses
import types
from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from mlir import ir

from ...ir.handles import Handle
from ...schedule.values import ParamDependent
from ...support.errors import Place
from .record import Line

_SCALARS = {bool: ir.BoolAttr, int: ir.IntegerAttr, str: ir.StringAttr}
_hints = cache(get_type_hints)


class Damaged(Exception):
    """Says which part of the record is not what it should be."""


@dataclasses.dataclass(frozen=True)
class StoredHandle:
    handle: list[int]
    removed_by: str = ""  # the statement that removed all its ops
    lost: tuple[str, ...] = ()  # the error, if a tool lost any of them


@dataclasses.dataclass(frozen=True)
class _FromParam:
    from_param: int


def as_line(place: Place) -> Line:
    return Line(place.file, place.line, place.column, place.text)


def encode(value: Any, store: Callable[[Handle], StoredHandle]) -> ir.Attribute:
    match value:
        case ir.Attribute():
            return value
        case None:
            return ir.UnitAttr.get()
        case bool():
            return ir.BoolAttr.get(value)
        case ParamDependent():
            return encode(_FromParam(int(value)), store)
        case int():
            return ir.IntegerAttr.get(ir.IntegerType.get_signless(64), value)
        case str():
            return ir.StringAttr.get(value.encode(errors="replace").decode())
        case list() | tuple():
            return ir.ArrayAttr.get([encode(item, store) for item in value])
        case Handle():
            return encode(store(value), store)
        case Place():
            return encode(as_line(value), store)
    if not dataclasses.is_dataclass(value):
        return ir.DictAttr.get({})  # a mere marker
    fields = ((field, getattr(value, field.name)) for field in dataclasses.fields(value))
    return ir.DictAttr.get({f.name: encode(v, store) for f, v in fields if v != _default(f)})


def _default(field: dataclasses.Field[Any]) -> object:
    factory = field.default_factory
    return field.default if factory is dataclasses.MISSING else factory()


def decode(
    attribute: ir.Attribute, type_: Any, load: Callable[[StoredHandle], Handle], path: str
) -> Any:
    """`path` names the attribute in the record, for `Damaged`."""
    origin, parts = get_origin(type_), get_args(type_)
    if type_ is ir.Attribute:
        return attribute
    if type_ is Any:
        return _decode_value(attribute, load, path)
    if origin is types.UnionType:
        if isinstance(attribute, ir.UnitAttr) and types.NoneType in parts:
            return None
        kinds = [part for part in parts if part is not types.NoneType]
        return decode(attribute, kinds[0] if len(kinds) == 1 else Any, load, path)
    if type_ in _SCALARS:
        _expect(isinstance(attribute, _SCALARS[type_]), path)
        try:
            return type_(attribute.value)
        except (UnicodeError, RuntimeError, TypeError, OverflowError):
            raise Damaged(f"'{path}' cannot be read") from None
    if origin in (list, tuple):
        _expect(isinstance(attribute, ir.ArrayAttr), path)
        parts = parts[:1] * len(attribute) if origin is list or parts[-1] is ... else parts
        _expect(len(parts) == len(attribute), path)
        items = enumerate(zip(attribute, parts))
        return origin(decode(item, part, load, f"{path}[{n}]") for n, (item, part) in items)
    if type_ is Handle:
        return load(decode(attribute, StoredHandle, load, path))
    if type_ is Place:
        return Place(*dataclasses.astuple(decode(attribute, Line, load, path)))
    _expect(isinstance(attribute, ir.DictAttr), path)
    fields = {f.name: f for f in dataclasses.fields(type_)} if _hints(type_) else {}
    given = {attribute[n].name: attribute[n].attr for n in range(len(attribute))}
    for name in given.keys() - fields.keys():
        raise Damaged(f"'{path}' has an unknown field '{name}'")
    for name in fields.keys() - given.keys():
        if _default(fields[name]) is dataclasses.MISSING:
            raise Damaged(f"'{path}' has no field '{name}'")
    hints = _hints(type_)
    return type_(**{n: decode(a, hints[n], load, f"{path}.{n}") for n, a in given.items()})


def _decode_value(
    attribute: ir.Attribute, load: Callable[[StoredHandle], Handle], path: str
) -> Any:
    if isinstance(attribute, ir.UnitAttr):
        return None
    if isinstance(attribute, ir.DictAttr) and "from_param" in attribute:
        return ParamDependent(decode(attribute, _FromParam, load, path).from_param)
    kinds = (*_SCALARS.items(), (list[Any], ir.ArrayAttr))
    type_ = next((type_ for type_, kind in kinds if isinstance(attribute, kind)), Handle)
    return decode(attribute, type_, load, path)


def _expect(holds: bool, path: str) -> None:
    if not holds:
        raise Damaged(f"'{path}' has the wrong type")
