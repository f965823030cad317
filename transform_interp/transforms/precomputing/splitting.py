"""Splits each function into a part that depends only on constants, and the rest.

Callees go first. Each call then allocates the callee's kept buffers and calls both parts, so the
code stays shared, and the caller's own split moves that preparation one level up:

    func @layer(%x, %w) {          func @layer_prepare(%w, %p) { pack %w -> %p }
      %p = alloc                   func @layer(%x, %w, %p) { matmul %x, %p }
      pack %w -> %p          ->    func @main_prepare(%w0, %w1, %p0, %p1) {
      matmul %x, %p                  call @layer_prepare(%w0, %p0)
    }                                call @layer_prepare(%w1, %p1)
    func @main(%x, %w0, %w1) {     }
      call @layer(%x, %w0)         func @main(%x, %w0, %w1) {
      call @layer(%x, %w1)           %p0, %p1 = alloc
    }                                call @main_prepare(...) {transform_interp.precomputed = 2}
                                     call @layer(%x, %w0, %p0)
                                     call @layer(%x, %w1, %p1)

The result still means the same. A backend may keep the marked call's last operands, here two, from
one call of the entry to the next, and skip that call.
"""

from collections.abc import Sequence
from itertools import count

from mlir import ir
from mlir.dialects import func, memref

from ...analysis import effects
from ...analysis.call_graph import CallGraph
from ...analysis.constants import Constants, Purity, marked_arguments
from ...analysis.uses import Use, Uses
from ...ir import ops
from ...language import syntax
from ...support.errors import Refusal
from ..context import TransformContext
from ..pipelining.ring import Staged
from ..rewriting import build, regions
from .division import Division

PRECOMPUTED = "transform_interp.precomputed"


class Precomputing:
    """`call` is the statement that asked for it, if any has."""

    call: syntax.Call | None = None


def split_constant_work(context: TransformContext) -> None:
    call, entries = context.state(Precomputing).call, context.entries()
    assert call is not None
    context.callers.append(call)
    for module in dict.fromkeys(entry.parent for entry in entries):
        context.perform(_Splitter(context, module, entries).run)
    context.callers.pop()


class _Splitter:
    def __init__(
        self, context: TransformContext, module: ir.Operation, entries: list[ir.Operation]
    ) -> None:
        self.context, self.tracker, self.module = context, context.tracker, module
        self.entries, self.graph = entries, CallGraph(module)
        self.uses, self.purity = Uses(), Purity()
        self.calls: dict[ir.Operation, list[ir.Operation]] = {f: [] for f in self.graph.order}
        for op in ops.walk(module):
            if op.name == "func.call" and ops.module_of(op) == module:
                self.calls.get(self.graph.callee(op), []).append(op)

    def run(self) -> None:
        known = Constants()
        constants = {f: self._constant_arguments(f, known) for f in self.graph.order}
        self.uses = Uses()
        for function, arguments in constants.items():
            is_entry, is_whole = function in self.entries, len(ops.blocks(function)) == 1
            # A call of a function with only constant arguments moves as a whole.
            is_mixed = len(arguments) < len(ops.body(function).arguments)
            is_free = function not in self.graph.unknown_callers and (is_entry or is_mixed)
            if is_whole and is_free and not (is_entry and self.calls[function]):
                with function.location:
                    self._split(function, arguments)

    def _constant_arguments(self, function: ir.Operation, known: Constants) -> set[ir.Value]:
        arguments = list(ops.body(function).arguments)
        if function in self.entries:
            for number in marked_arguments(function):
                self._check_unwritten(arguments[number], number)
            return {arguments[number] for number in marked_arguments(function)}
        constant = {
            number
            for number, argument in enumerate(arguments)
            if known.is_constant(argument)
            and (not ops.is_memref(argument) or self.uses.is_only_read(argument))
        }
        for call in self.calls[function]:  # what is passed twice may be written as the other
            bases = [effects.underlying(operand) for operand in call.operands]
            others = {base for n, base in enumerate(bases) if n not in constant}
            constant -= {n for n in constant if ops.is_memref(bases[n]) and bases[n] in others}
        return {arguments[number] for number in constant}

    def _check_unwritten(self, argument: ir.Value, number: int) -> None:
        for op, use in self.uses.of(argument) if ops.is_memref(argument) else ():
            if use == Use.WRITE:
                cause = f"argument {number} is marked constant, but the kernel writes it"
                raise Refusal(cause, fix="mark only arguments that are read", op=op)

    def _is_staged(self, allocation: ir.Operation) -> bool:
        return self.tracker.fact(allocation, Staged) is not None

    def _split(self, function: ir.Operation, constants: set[ir.Value]) -> None:
        division = Division(function, constants, self.uses, self.purity, self._is_staged)
        if self._spill_scalars(division):
            division = Division(function, constants, self.uses, self.purity, self._is_staged)
        if not division.kept:
            return
        block, kept = ops.body(function), division.kept
        sizing, needed = division.sizing(kept), division.with_inputs(division.prepared)
        used = {value for op in needed for value in division.inputs[op]}
        passed = [argument for argument in block.arguments if argument in used]
        prepare = self._outline(function, division, needed, passed)
        if function in self.entries:
            with ir.InsertionPoint.at_block_begin(block):
                buffers, call = self._prepare(prepare, sizing, kept, passed, {})
            call.attributes[PRECOMPUTED] = ir.IntegerAttr.get(ir.IndexType.get(), len(kept))
            self._free(buffers, ir.InsertionPoint(ops.terminator(block)))
        else:
            for call in self.calls[function]:
                self._adapt(call, function, prepare, sizing, kept, passed)
            buffers = [block.add_argument(op.result.type, op.location) for op in kept]
            _extend_signature(function)
        build.replace_uses([op.result for op in kept], buffers)
        dead = (division.constant - division.staying - division.prepared) | set(kept)
        for op in [op for op in reversed(division.ops) if op in dead]:
            self.tracker.erase(op)

    def _spill_scalars(self, division: Division) -> bool:
        """Passes the scalars that prepared ops return through buffers. Returns if there are any."""
        used = (value for op in division.staying for value in division.inputs[op])
        scalars = [v for v in dict.fromkeys(used) if ops.producer(v) in division.prepared]
        for value in scalars:
            uses = ops.uses(value)
            with ir.InsertionPoint.after(value.owner), value.location:
                buffer = build.allocate([], value.type, None).result
                memref.store(value, buffer, [])
                build.redirect(uses, memref.load(buffer, []))
                memref.dealloc(buffer)
        return bool(scalars)

    def _outline(
        self,
        function: ir.Operation,
        division: Division,
        needed: set[ir.Operation],
        passed: list[ir.Value],
    ) -> ir.Operation:
        """Moves the prepared ops to a new function, with copies of the other ops that they need."""
        stem, taken = f"{ops.symbol_name(function)}_prepare", ir.SymbolTable(self.module)
        name = next(name for n in count() if (name := f"{stem}{n or ''}") not in taken)
        values = [*passed, *(op.result for op in division.kept)]
        with ir.InsertionPoint(function):
            prepare = func.FuncOp(name, ([v.type for v in values], []), visibility="private")
        with ir.InsertionPoint(prepare.add_entry_block()):
            mapping, kept = dict(zip(values, prepare.arguments)), set(division.kept)
            needed = (
                needed | {op for op, a in division.frees.items() if a in needed - kept}
            ) - kept
            end = func.ReturnOp([])
        with ir.InsertionPoint(end):
            for op in (op for op in division.ops if op in needed):
                if op in division.prepared:
                    build.move_here(op)
                    build.remap(op, mapping)
                else:
                    mapping.update(zip(op.results, build.clone(op, mapping)))
        return prepare.operation

    def _prepare(
        self,
        prepare: ir.Operation,
        sizing: list[ir.Operation],
        kept: list[ir.Operation],
        passed: list[ir.Value],
        mapping: dict[ir.Value, ir.Value],
    ) -> tuple[list[ir.Value], ir.Operation]:
        """Allocates the kept buffers and fills them. Returns them, and the call."""
        for op in sizing:
            if op.name in ops.ALLOCATIONS:
                sizes = [mapping.get(size, size) for size in op.operands]
                align = build.BUFFER_ALIGNMENT
                new = memref.AllocOp(op.result.type, sizes, [], alignment=align, loc=op.location)
                mapping[op.result] = new.result
                if (staged := self.tracker.fact(op, Staged)) is not None:
                    self.tracker.note(new.operation, staged)
            else:
                mapping.update(zip(op.results, build.clone(op, mapping)))
        buffers = [mapping[op.result] for op in kept]
        operands = [*(mapping.get(value, value) for value in passed), *buffers]
        return buffers, func.CallOp([], ops.symbol_name(prepare), operands).operation

    def _adapt(
        self,
        call: ir.Operation,
        function: ir.Operation,
        prepare: ir.Operation,
        sizing: list[ir.Operation],
        kept: list[ir.Operation],
        passed: list[ir.Value],
    ) -> None:
        mapping = dict(zip(ops.body(function).arguments, call.operands))
        used = [*passed, *(value for op in sizing for value in op.operands)]
        place = self._outside_loops(call, [mapping[value] for value in used if value in mapping])
        with ir.InsertionPoint(place), call.location:
            buffers, _ = self._prepare(prepare, sizing, kept, passed, mapping)
        self._free(buffers, ir.InsertionPoint.after(place))
        new = regions.recreated(call, call.results.types, [*call.operands, *buffers])
        self.tracker.supersede(call, new)

    def _outside_loops(self, op: ir.Operation, used: list[ir.Value]) -> ir.Operation:
        """The outermost loop around a call in which the values that it prepares do not change."""
        while (loop := op.parent).name == "scf.for":
            bases = [effects.underlying(value) for value in used if ops.is_memref(value)]
            uses = (each for base in bases for each in Uses().of(base) if each[1] != Use.READ)
            may_change = any(use == Use.ESCAPE or ops.contains(loop, at) for at, use in uses)
            if may_change or any(ops.defined_inside(value, loop) for value in used):
                break
            op = loop
        return op

    def _free(self, buffers: Sequence[ir.Value], point: ir.InsertionPoint) -> None:
        for buffer in buffers if self.context.request.options.deallocate else ():
            memref.DeallocOp(buffer, ip=point)


def _extend_signature(function: ir.Operation) -> None:
    stated, arguments = function.attributes.get("arg_attrs"), ops.body(function).arguments
    results = function.attributes["function_type"].value.results
    regions.set_signature(function, arguments.types, results)
    if stated is not None:
        added = [ir.DictAttr.get({})] * (len(arguments) - len(stated))
        function.attributes["arg_attrs"] = ir.ArrayAttr.get([*stated, *added])
