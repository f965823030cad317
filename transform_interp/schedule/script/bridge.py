"""Has upstream's interpreter apply one op of a script.

That interpreter takes no handles from its caller and gives none back. So the op is cloned into a
sequence that picks its operands out of the kernel, and reports its results as remarks:

    %loop = transform.sequence %root {              // the operands, by their position in a walk
      %all = transform.structured.match in %root
      %op:57 = transform.split_handle %all
      transform.yield %op#41
    }
    %main, %rest = transform.loop.peel %loop        // the script's op
    remark "next"                                   // `_Report` now numbers the ops' locations,
    remark at %main                                 // so each remark says which op it is at
    remark "next"
    remark at %rest

Nothing is written into the kernel while the op runs, so it sees what it would see upstream.
"""

import ctypes
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from mlir import ir
from mlir._mlir_libs import _mlirTransformInterpreter

from ...ir import ops, pointer_of
from ...support.errors import Refusal, internal_error
from ...transforms.rewriting import build
from .payloads import names_ops, names_values, required_name

PROPAGATE, SUPPRESS = 1, 2  # the values of a `failure_propagation_mode`
_NEXT, _NUMBER = "transform-interp next result", "transform-interp number "
_FINDS_OPS = ("transform.structured.match", "transform.get_")
# How an error of upstream's prints an operand: as the whole sequence that picked it.
_OPERAND = re.compile(r'%\S+ = "transform\.sequence"\(.*?\n\}\) : \S+ -> (\(.*?\)|\S+)', re.DOTALL)


@dataclass
class Message:
    """A diagnostic of upstream's, or a note on one."""

    text: str
    location: ir.Location


@dataclass
class Outcome:
    """With no `results` the op has failed. It then has `errors`, unless they were silenced."""

    results: list[list[Any]] | None
    errors: list[Message]
    remarks: list[Message]


def apply(
    module: ir.Operation,
    op: ir.Operation,
    given: dict[ir.Value, list[Any]],
    silence: bool,
    followed: Sequence[ir.Operation] = (),
) -> Outcome:
    """`given` has the ops, values or attributes for each value of the script that `op` uses.

    After the op's own results comes one for each op in `followed`: what upstream replaced it by.
    """
    home = next(around for around in ops.ancestors(op) if around.name == "builtin.module")
    with ir.InsertionPoint(ops.body(home)), op.location:
        main = _sequence([], [], SUPPRESS if silence else PROPAGATE)
    try:
        with ir.InsertionPoint(ops.body(main)), op.location:
            types = _fill(main, module, op, given, followed)
        report = _Report(module, types)
        handler = module.context.attach_diagnostic_handler(report.hear)
        try:
            _interpret(module, main, home)
        finally:
            handler.detach()
            report.restore_locations()
    finally:
        main.erase()
    is_complete = len(report.results) > len(types) and not report.errors
    return Outcome(report.results[:-1] if is_complete else None, report.errors, report.remarks)


def _fill(
    main: ir.Operation,
    module: ir.Operation,
    op: ir.Operation,
    given: dict[ir.Value, list[Any]],
    followed: Sequence[ir.Operation],
) -> list[ir.Type]:
    """Builds the body of `main`, and returns the types of the results that it reports."""
    root, any_op = ops.body(main).arguments[0], _type("any_op")
    # One failure ends this inner sequence, also where the outer one then silences it.
    inner = _sequence([root], [], PROPAGATE)
    _create("yield")
    if op.name == "transform.pdl_match":
        with ir.InsertionPoint(ops.body(inner)):
            inner = _with_patterns(op, root)
    with ir.InsertionPoint(ops.body(inner)):
        # A typed handle may have come to name other ops, as that of a tensor's allocation does.
        changed = {
            value: member.name
            for value, members in given.items()
            for member in members
            if required_name(value.type) and member.name != required_name(value.type)
        }
        wanted = [(any_op if v in changed else v.type, members) for v, members in given.items()]
        handles = _pick(module, root, wanted + [(any_op, [member]) for member in followed])
        copy = op.clone().operation
        build.remap(copy, dict(zip(given, handles)))
        for value, name in changed.items():
            try:
                copy.verify()
            except ir.MLIRError:
                raise Refusal(f"it needs a {value.type}, but the handle names {name}") from None
        # The tracker follows handles whose replacement upstream cannot find.
        copy.attributes["transform.silence_tracking_failures"] = ir.UnitAttr.get()
        for result in copy.results if op.name.startswith(_FINDS_OPS) else ():
            if required_name(result.type):
                result.set_type(any_op)  # the caller checks the type, and allows more
        reported = [*copy.results, *handles[len(given) :]]
        marker = _constant(ir.StringAttr.get(_NEXT), _type("any_param"))
        blank = _constant(ir.UnitAttr.get(), _type("any_param"))
        # `emit_remark_at` would print each op, and so its function. A remark on a param does not.
        for value in reported:
            _create("debug.emit_param_as_remark", [], [marker])
            if names_values(value.type):
                _create("debug.emit_remark_at", [], [value], message=ir.StringAttr.get(""))
            else:
                pair = [blank, value] if names_ops(value.type) else [value]
                _create("debug.emit_param_as_remark", [], pair)
        _create("debug.emit_param_as_remark", [], [marker])
        _create("yield")
    return [value.type for value in reported]


def _with_patterns(match: ir.Operation, root: ir.Value) -> ir.Operation:
    """A sequence that can see the PDL patterns around `match`."""
    holder = _create("with_pdl_patterns", [], [root], regions=1)
    _create("yield")
    with ir.InsertionPoint(holder.regions[0].blocks.append(root.type)):
        for around in ops.ancestors(match):
            for child in ops.children(ops.body(around)) if around.name == holder.name else ():
                if child.name == "pdl.pattern":
                    child.clone()
        return _sequence([root], [], PROPAGATE)


def _pick(
    module: ir.Operation, root: ir.Value, wanted: list[tuple[ir.Type, list[Any]]]
) -> list[ir.Value]:
    """Builds a handle or a param of each type, for its members."""
    any_op, every = _type("any_op"), ops.walk(module, ir.WalkOrder.POST_ORDER)
    picker = _sequence([root], [type_ for type_, _ in wanted], PROPAGATE)
    with ir.InsertionPoint(ops.body(picker)):
        everything = _create("structured.match", [any_op], [root]).result
        singles = _create("split_handle", [any_op] * len(every), [everything]).results
        position = {op: number for number, op in enumerate(every)}
        nothing = _create("select", [any_op], [root], op_name=ir.StringAttr.get("")).result

        def value_handle(op: ir.Value, how: str, number: int) -> ir.Value:
            numbers = ir.DenseI64ArrayAttr.get([number])
            return _create(how, [_type("any_value")], [op], raw_position_list=numbers).result

        def one(member: Any, type_: ir.Type) -> ir.Value:
            if isinstance(member, ir.Operation):
                return singles[position[member]]
            if not isinstance(member, ir.Value):
                return _constant(member, type_)
            if (owner := ops.producer(member)) is not None:
                return value_handle(singles[position[owner]], "get_result", ops.position(member))
            for user, number in ops.uses(member):
                return value_handle(singles[position[user]], "get_operand", number)
            raise Refusal("this handle names a block argument that nothing uses any more")

        def merged(type_: ir.Type, members: list[Any]) -> ir.Value:
            if parts := [one(member, type_) for member in members]:
                return _create("merge_handles", [parts[0].type], parts).result
            if names_values(type_):
                return value_handle(nothing, "get_result", 0)
            if names_ops(type_):
                return nothing
            unit = _constant(ir.UnitAttr.get(), _type("any_param"))
            return _create("replicate", [type_], [nothing, unit]).result

        _create("yield", [], [merged(*each) for each in wanted])
    return list(picker.results)


class _Report:
    """Reads the results out of the remarks, while the interpreter runs."""

    def __init__(self, module: ir.Operation, types: list[ir.Type]) -> None:
        self.module, self.types = module, types
        self.results: list[list[Any]] = []
        self.errors: list[Message] = []
        self.remarks: list[Message] = []
        self.numbered: list[tuple[Any, ir.Location]] = []  # ops and block arguments

    def hear(self, diagnostic: ir.Diagnostic) -> bool:
        try:
            self._read(diagnostic)
        except Exception as error:  # the bindings would drop it, and a result would be incomplete
            self.errors.append(Message(internal_error(error), diagnostic.location))
        return True

    def _read(self, diagnostic: ir.Diagnostic) -> None:
        text, location = diagnostic.message, diagnostic.location
        if diagnostic.severity == ir.DiagnosticSeverity.ERROR:
            self.errors += [
                Message(_OPERAND.sub("the handle", part.message), part.location)
                for part in (diagnostic, *diagnostic.notes)
            ]
        elif text == f'"{_NEXT}"':
            if not self.results:
                self._number_locations()
            self.results.append([])
        elif not self.results:
            self.remarks.append(Message(text, location))
        elif names_ops(type_ := self.types[len(self.results) - 1]) or names_values(type_):
            member = self.numbered[int(location.name_str.removeprefix(_NUMBER))][0]
            if names_values(type_) and isinstance(member, ir.Operation):
                note = diagnostic.notes[-1].message  # "value handle points to an op result #1"
                member = member.results[int(note.rpartition("#")[2])]
            self.results[-1].append(member)
        else:
            self.results[-1] += ir.Attribute.parse(f"[{text}]")

    def _number_locations(self) -> None:
        has_values = any(map(names_values, self.types))
        for op in ops.walk(self.module) if has_values or any(map(names_ops, self.types)) else ():
            blocks = ops.blocks(op) if has_values else []
            for member in (op, *(argument for block in blocks for argument in block.arguments)):
                self.numbered.append((member, member.location))
                _locate(member, ir.Location.name(f"{_NUMBER}{len(self.numbered) - 1}"))

    def restore_locations(self) -> None:
        for member, location in self.numbered:
            _locate(member, location)


def _locate(member: Any, location: ir.Location) -> None:
    if isinstance(member, ir.Operation):
        member.location = location
    else:
        member.set_location(location)


def _interpret(payload: ir.Operation, sequence: ir.Operation, library: ir.Operation) -> None:
    """Calls MLIR's C API, since the bindings' own wrapper keeps all diagnostics to itself."""
    api, options = _c_api()
    addresses = [pointer_of(payload), pointer_of(sequence), pointer_of(library), options]
    api.mlirTransformApplyNamedSequence(*map(ctypes.c_void_p, addresses))


@cache
def _c_api() -> tuple[ctypes.PyDLL, int]:
    api = ctypes.PyDLL(_mlirTransformInterpreter.__file__)
    api.mlirTransformOptionsCreate.restype = ctypes.c_void_p
    options = api.mlirTransformOptionsCreate()
    api.mlirTransformOptionsEnforceSingleTopLevelTransformOp(ctypes.c_void_p(options), False)
    return api, options


def _type(name: str) -> ir.Type:
    return ir.Type.parse(f"!transform.{name}")


def _create(
    name: str,
    results: Sequence[ir.Type] = (),
    operands: Sequence[ir.Value] = (),
    regions: int = 0,
    **attributes: ir.Attribute,
) -> ir.Operation:
    arguments = list(results), list(operands), attributes
    return ir.Operation.create(f"transform.{name}", *arguments, regions=regions).operation


def _constant(value: ir.Attribute, type_: ir.Type) -> ir.Value:
    return _create("param.constant", [type_], value=value).result


def _sequence(root: list[ir.Value], results: list[ir.Type], failures: int) -> ir.Operation:
    mode = ir.IntegerAttr.get(ir.IntegerType.get_signless(32), failures)
    sizes = ir.DenseI32ArrayAttr.get([len(root), 0])
    sequence = _create(
        "sequence", results, root, 1, failure_propagation_mode=mode, operandSegmentSizes=sizes
    )
    sequence.regions[0].blocks.append(_type("any_op"))
    return sequence
