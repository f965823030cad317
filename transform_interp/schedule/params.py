"""Gives each `param` its value: the caller's, or the default."""

from collections.abc import Mapping
from numbers import Integral

from ..language import syntax
from ..language.parser import LARGEST_INTEGER
from ..support.errors import ParamError, suggestion
from ..support.sources import Source
from .values import ParamDependent, Value, kind_of


def check_names(program: syntax.Block, given: Mapping[str, object], source: Source) -> None:
    declared = {node.name: node for node in program if isinstance(node, syntax.Param)}
    for name in given:
        if name not in declared:
            advice = suggestion(name, declared) or f"; it has {', '.join(declared) or 'none'}"
            place = next((node.place for node in declared.values()), source.place(1, 1))
            raise ParamError(f"the schedule has no param '{name}'{advice}", place)


def choose(node: syntax.Param, default: Value, given: Mapping[str, object]) -> Value:
    """The param's value. A given string, as from `--set`, is converted to the default's kind."""
    value = given.get(node.name, default)
    if isinstance(value, str) and node.name in given:
        value = _from_text(value, default)
    if isinstance(value, Integral) and not isinstance(value, bool):
        if abs(int(value)) > LARGEST_INTEGER:
            raise ParamError(f"param '{node.name}' does not fit in 64 bits", node.place)
        value = ParamDependent(value)
    if kind_of(value) != kind_of(default):
        wanted = kind_of(default).describe()
        raise ParamError(f"param '{node.name}' must be {wanted}, not {value!r}", node.place)
    return value


def _from_text(text: str, default: Value) -> object:
    if isinstance(default, str):
        return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text
    if isinstance(default, bool):
        return {"true": True, "false": False}.get(text.strip().lower(), text)
    try:
        return int(text)
    except ValueError:
        return text
