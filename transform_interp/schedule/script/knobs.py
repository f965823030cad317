"""Makes a param of each `transform.tune.knob` and `transform.tune.alternatives`.

    transform.tune.knob<"kc"> = 32 from options = [16, 32]     param kc = 32 in {16, 32}
    transform.tune.knob<"x"> options = [0.5 : f32, unit]       param x = "0.5 : f32" in {...}
    transform.tune.alternatives<"depth"> {...}, {...}          param depth = 0 in {0, 1}

Options that are not all integers, all booleans or all strings go by their text.
"""

from collections.abc import Mapping

from mlir import ir

from ...language import syntax
from ...support.errors import ParamError, ScheduleError
from ..values import Value, plain
from .reading import Script

KNOB, ALTERNATIVES = "transform.tune.knob", "transform.tune.alternatives"
_SELECTED = {KNOB: "selected", ALTERNATIVES: "selected_region_attr"}

Scalar = int | str | bool


def as_params(script: Script) -> list[syntax.Param]:
    """Knobs of one name are one param."""
    params: dict[str, syntax.Param] = {}
    declared: dict[str, tuple[Scalar, list[Scalar]]] = {}
    for op in _knobs(script):
        name, place, options = op.attributes["name"].value, script.place(op), _options(op)
        selected = op.attributes.get(_SELECTED[op.name])
        if not options:
            cause = f"knob '{name}' has no default"
            raise ScheduleError(cause, place, ["fix: list its options, or select a value"])
        default = next((v for v, a in options.items() if a == selected), next(iter(options)))
        if declared.setdefault(name, (default, list(options))) != (default, list(options)):
            cause = f"knob '{name}' has other options or another default at {params[name].place}"
            raise ScheduleError(cause, place)
        domain = syntax.List(place, tuple(syntax.Literal(place, value) for value in options))
        params.setdefault(name, syntax.Param(place, name, syntax.Literal(place, default), domain))
    return list(params.values())


def select(script: Script, params: Mapping[str, Value]) -> None:
    """Writes the value of each param into its knobs."""
    for op in _knobs(script):
        name, options = op.attributes["name"].value, _options(op)
        value, like = plain(params[name]), next(iter(options.values()))
        if (chosen := options.get(value)) is None and op.name == KNOB:
            chosen = _unlisted(value, like)
        if chosen is None:
            listed = ", ".join(map(syntax.literal, options))
            cause = f"param '{name}' must be one of {listed}, not {syntax.literal(value)}"
            raise ParamError(cause, script.place(op))
        op.attributes[_SELECTED[op.name]] = chosen


def _knobs(script: Script) -> list[ir.Operation]:
    """Alternatives with an operand are left out, since that operand selects the region."""
    return [op for op in script.ops if op.name in _SELECTED and not len(op.operands)]


def _options(op: ir.Operation) -> dict[Scalar, ir.Attribute]:
    if op.name == ALTERNATIVES:
        return {n: ir.IntegerAttr.get(ir.IndexType.get(), n) for n in range(len(op.regions))}
    options, selected = op.attributes["options"], op.attributes.get("selected")
    listed = list(options) if isinstance(options, ir.ArrayAttr) else [selected]
    listed = [option for option in listed if option is not None]
    values = list(map(scalar, listed))
    if len(set(map(type, values))) > 1:
        values = [v if isinstance(v, str) else str(a) for v, a in zip(values, listed)]
    return dict(zip(values, listed))


def scalar(attribute: ir.Attribute) -> Scalar:
    """The attribute as a value of the schedule language, or else its text."""
    if isinstance(attribute, ir.IntegerAttr) and getattr(attribute.type, "width", 0) > 64:
        return str(attribute)  # the bindings abort on reading it
    if isinstance(attribute, ir.BoolAttr | ir.IntegerAttr | ir.StringAttr):
        return attribute.value
    return str(attribute)


def _unlisted(value: Scalar, like: ir.Attribute) -> ir.Attribute | None:
    """As for any param, a number that is set may lie outside the options."""
    if type(value) is not int:
        return None
    attribute = ir.IntegerAttr.get(like.type, value)
    return attribute if attribute.value == value else None
