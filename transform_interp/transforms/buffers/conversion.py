"""Rewrites ops on tensors into ops on buffers, making the copies that `in_place.py` asked for.

It goes through each block in order and replaces each tensor by its buffer, so an op's operands are
buffers by the time that it is reached. An op that only makes a new tensor from others, such as a
pad or a constant, is left for upstream's bufferization to expand.
"""

from collections.abc import Callable, Collection

from mlir import ir
from mlir.dialects import bufferization, memref

from ...analysis.windows import same_slice
from ...ir import ops
from ...ir.handles import Tracker
from ...ir.slices import Slice
from ...ir.structured import is_structured
from ...support.errors import Refusal
from ..rewriting import build, regions
from . import tensor_uses, views
from .in_place import Decisions
from .tensor_uses import BRANCHES, INSERTS, MATERIALIZE

_SAME_ELEMENTS = ("memref.cast", "memref.expand_shape", "memref.collapse_shape", "memref.reshape")
_RENAMED = {
    "tensor.dim": "memref.dim",
    "tensor.rank": "memref.rank",
    "tensor.extract": "memref.load",
}
# These take a buffer as well as a tensor. A terminator is finished by the op that holds it.
_UNCHANGED = ("vector.transfer_read", "vector.gather", "vector.yield", "func.return")
_UNCHANGED += ("scf.yield", "scf.condition")  # type: ignore[assignment]


class Conversion:
    """`left_for_upstream` says afterwards whether any op is still on tensors."""

    def __init__(
        self, tracker: Tracker, decisions: Decisions, quote: Callable[[ir.Operation], str]
    ) -> None:
        self.tracker, self.decisions, self.quote = tracker, decisions, quote
        self.left_for_upstream = False

    def module(self, module: ir.Operation) -> None:
        self.functions = ops.functions(module)
        for name, function in self.functions.items():
            kind, returned = function.attributes["function_type"].value, self._returned(name)
            results = [each for n, each in enumerate(kind.results) if n not in returned]
            sides = ([*map(views.buffer_type, side)] for side in (kind.inputs, results))
            regions.set_signature(function, *sides)
        for function in filter(ops.has_body, self.functions.values()):
            self._function(function)

    def _returned(self, name: str) -> dict[int, int]:
        return self.decisions.signatures[name].returned

    def _function(self, function: ir.Operation) -> None:
        kind, arguments = function.attributes["function_type"].value, ops.body(function).arguments
        returned = self._returned(ops.symbol_name(function))
        for argument, wanted in zip(arguments, kind.inputs):
            argument.set_type(wanted)
        for block in function.regions[0]:
            self._block(block)
            if (end := ops.children(block)[-1]).name == "func.return":
                self._finish(end, {n: arguments[a] for n, a in returned.items()}, kind.results)

    def _block(self, block: ir.Block) -> None:
        for op in ops.children(block):
            if op not in self.decisions.on_tensors:
                self._regions(op)
                continue
            with ir.InsertionPoint(_preceded(op)), op.location:
                for number, with_contents in self.decisions.copies.get(op, {}).items():
                    op.operands[number] = self._duplicate(op, number, with_contents)
                self._op(op)

    def _regions(self, op: ir.Operation) -> None:
        for region in op.regions:
            for block in region:
                self._block(block)

    def _duplicate(self, op: ir.Operation, number: int, with_contents: bool) -> ir.Value:
        try:
            return views.duplicate(op.operands[number], with_contents)
        except Refusal as refusal:
            raise Refusal(refusal.cause, self.quote(op)) from None

    def _op(self, op: ir.Operation) -> None:
        name, operands = op.name, list(op.operands)
        if name in ("scf.for", "scf.forall", "scf.while"):
            self._loop(op)
            return
        self._regions(op)
        if name in BRANCHES:
            self._branch(op)
        elif name == "tensor.insert":
            self._replace(op, operands[1:2], memref.StoreOp(*operands[:2], operands[2:]).operation)
        elif name == MATERIALIZE:
            self._replace(op, operands[1:], _copy(*operands))
        elif written := tensor_uses.destinations(op):
            outputs = [operands[number] for number in written]
            self._replace(op, outputs, regions.recreated(op, [], operands))
        elif name in INSERTS:
            self._insert(op)
        elif name == "func.call":
            self._call(op)
        elif name == "bufferization.dealloc_tensor":
            self.tracker.erase(op)  # every buffer is freed after its last use
        elif name not in _UNCHANGED and not is_structured(op):
            if (value := self._value(op)) is None:
                self._leave_for_upstream(op)
            else:
                maker = None if value in operands else ops.producer(value)
                self._replace(op, [value], maker)

    def _value(self, op: ir.Operation) -> ir.Value | None:
        """What takes the place of an op's one result, if the op is known here."""
        name, operands = op.name, list(op.operands)
        if name in _RENAMED:
            return ir.Operation.create(_RENAMED[name], [op.result.type], operands).result
        if name == "tensor.extract_slice":
            return _subview(Slice(op))
        if name == "tensor.cast":
            return views.cast(operands[0], op.result.type)
        if name in ("tensor.expand_shape", "tensor.collapse_shape"):
            return (views.expand if name == "tensor.expand_shape" else views.collapse)(op)
        if name == "tensor.reshape":
            kind = views.buffer_type(op.result.type, operands[0].type.memory_space)
            return memref.reshape(kind, *map(views.row_major, operands))
        if name == "arith.select":
            kind = views.common_type(operands[1:])
            choices = [views.converted(choice, kind) for choice in operands[1:]]
            return ir.Operation.create(name, [kind], [operands[0], *choices]).result
        if name in ("bufferization.alloc_tensor", "ub.poison"):
            return _allocate(op)
        if name == "bufferization.to_tensor":
            # Without `restrict`, other code may go on writing the buffer.
            is_own = "restrict" in op.attributes and (
                not ops.is_ranked(operands[0]) or ops.is_strided(operands[0])
            )
            return operands[0] if is_own else self._duplicate(op, 0, True)
        if name == "bufferization.to_buffer":
            return views.converted(operands[0], op.result.type)
        return None

    def _replace(self, op: ir.Operation, values: list[ir.Value], new: ir.Operation | None) -> None:
        for result, value in zip(op.results, values):
            result.replace_all_uses_with(value)
        self.tracker.replace(op, [] if new is None else [new])

    def _insert(self, op: ir.Operation) -> None:
        part = Slice(op)
        taken = Slice.of(views.without(part.part, *_SAME_ELEMENTS))
        if taken and _is_same(taken.whole, part.whole) and _is_same_slice(taken, part):
            self._replace(op, [part.whole], None)
        else:
            target = _subview(part)
            memref.copy(part.part, target)
            self._replace(op, [part.whole], ops.producer(target))

    def _call(self, op: ir.Operation) -> None:
        name = op.attributes["callee"].value
        kind, returned = (
            self.functions[name].attributes["function_type"].value,
            self._returned(name),
        )
        if not ops.has_body(self.functions[name]) and any(map(ops.is_tensor, op.results)):
            raise Refusal(f"'{name}' returns a tensor, but is not defined", self.quote(op))
        passed = [
            views.converted(value, wanted) if ops.is_memref(value) else value
            for value, wanted in zip(op.operands, kind.inputs)
        ]
        call = regions.recreated(op, kind.results, passed)
        made = iter(list(call.results))
        results = [
            views.cast(passed[returned[number]], result.type) if number in returned else next(made)
            for number, result in enumerate(op.results)
        ]
        self._replace(op, results, call)

    def _branch(self, op: ir.Operation) -> None:
        ends = ops.terminators(op)
        settled, kinds = {}, []
        for number, result in enumerate(op.results):
            choices = [end.operands[number] for end in ends]
            first = views.without(choices[0], "memref.cast")
            if not ops.is_tensor(result):
                kinds.append(result.type)
            elif ops.defined_inside(first, op) or not all(_is_same(first, c) for c in choices):
                kinds.append(views.common_type(choices))
            else:
                settled[number] = views.cast(first, result.type)
        for end in ends:
            self._finish(end, settled, kinds)
        self._rebuild(op, settled, kinds, list(op.operands))

    def _loop(self, op: ir.Operation) -> None:
        """A tensor that stays in one buffer is no longer carried."""
        operands, block = list(op.operands), ops.body(op)
        count = len(operands) if op.name == "scf.while" else len(op.results)
        bounds, inits = operands[: len(operands) - count], operands[len(operands) - count :]
        arguments = list(block.arguments)[len(block.arguments) - count :]
        settled = {number: inits[number] for number in self.decisions.kept.get(op, ())}
        carried = []
        for number, (argument, init) in enumerate(zip(arguments, inits)):
            if number in settled:
                argument.replace_all_uses_with(init)
                block.erase_argument(ops.position(argument))
            else:
                carried.append(views.row_major(init) if ops.is_tensor(argument) else init)
                argument.set_type(carried[-1].type)
        kinds = results = [value.type for value in carried]
        self._block(block)
        if op.name == "scf.while":
            test, block = ops.terminator(block), ops.body(op, 1)
            for argument in block.arguments:
                argument.set_type(views.buffer_type(argument.type))
            results = list(block.arguments.types)
            self._finish(test, {}, [test.operands[0].type, *results])
            self._block(block)
        if op.name != "scf.forall":
            self._finish(ops.terminator(block), settled, kinds)
        else:
            op.attributes["operandSegmentSizes"] = ir.DenseI32ArrayAttr.get(
                [*list(op.attributes["operandSegmentSizes"])[:-1], 0]
            )
        self._rebuild(op, settled, results, [*bounds, *carried])

    def _finish(
        self, end: ir.Operation, settled: dict[int, ir.Value], kinds: Collection[ir.Type]
    ) -> None:
        """Make a terminator pass on values of `kinds`, and leave the `settled` ones in buffers."""
        operands = list(end.operands)
        with ir.InsertionPoint(end), end.location:
            for number, buffer in settled.items():
                _copy(operands[number], buffer)
            rest = (value for number, value in enumerate(operands) if number not in settled)
            passed = [
                views.converted(value, kind) if ops.is_memref(value) else value
                for value, kind in zip(rest, kinds)
            ]
            self.tracker.replace(end, [regions.recreated(end, [], passed)])

    def _rebuild(
        self,
        op: ir.Operation,
        settled: dict[int, ir.Value],
        kinds: list[ir.Type],
        operands: list[ir.Value],
    ) -> None:
        new = regions.recreated(op, kinds, operands)
        made = iter(list(new.results))
        results = [settled[n] if n in settled else next(made) for n in range(len(op.results))]
        self._replace(op, results, new)

    def _leave_for_upstream(self, op: ir.Operation) -> None:
        if not op.name.startswith(("tensor.", "arith.", "shape.")):
            raise Refusal(f"{op.name} cannot be bufferized", self.quote(op))
        self.left_for_upstream, space = True, None
        for number, buffer in enumerate(op.operands):
            if ops.is_memref(buffer):
                kind = buffer.type
                space = kind.memory_space if op.name == "tensor.pad" else None
                tensor = (
                    ir.RankedTensorType.get(kind.shape, kind.element_type)
                    if ops.is_ranked(buffer)
                    else ir.UnrankedTensorType.get(kind.element_type)
                )
                op.operands[number] = bufferization.ToTensorOp(tensor, buffer, restrict=True).result
        for result in filter(ops.is_tensor, op.results):
            with ir.InsertionPoint.after(op):
                kind = views.buffer_type(result.type, space)
                buffer = bufferization.ToBufferOp(kind, result, read_only=True)
            result.replace_all_uses_except(buffer.result, buffer.operation)


def _preceded(op: ir.Operation) -> ir.Operation:
    """The op before which to build what `op` needs. Two kinds of region hold nothing else."""
    return op.parent if op.parent.name in ("vector.mask", "scf.forall.in_parallel") else op


def _subview(part: Slice) -> ir.Value:
    # A step over one element means nothing, but would hide from MLIR which axes are dropped.
    sizes = part.op.attributes["static_sizes"]
    steps = [1 if size == 1 else step for size, step in zip(sizes, part.strides)]
    return build.slice_of(part.whole, part.offsets, part.sizes, part.kept, steps)


def _is_same(first: ir.Value, second: ir.Value) -> bool:
    return views.without(first, "memref.cast") == views.without(second, "memref.cast")


def _is_same_slice(first: Slice, second: Slice) -> bool:
    return len(first.offsets) == len(second.offsets) and same_slice(first, second)


def _copy(source: ir.Value, target: ir.Value) -> ir.Operation | None:
    """Copy, unless the two are one buffer."""
    if views.without(source, *_SAME_ELEMENTS) == views.without(target, *_SAME_ELEMENTS):
        return None
    return memref.CopyOp(source, target).operation


def _allocate(op: ir.Operation) -> ir.Value:
    counts = op.attributes.get("operandSegmentSizes", [0, 0])
    space, operands = op.attributes.get("memory_space"), list(op.operands)
    if counts[1]:  # it starts as a copy
        space = operands[0].type.memory_space if space is None else space
        return views.duplicate(operands[0], True, views.buffer_type(op.result.type, space))
    kind = views.buffer_type(op.result.type, space)
    dynamic = sum(map(kind.is_dynamic_dim, range(kind.rank)))
    sizes = operands[: counts[0]] or [build.constant(0) for _ in range(dynamic)]
    return memref.AllocOp(kind, sizes, [], alignment=build.BUFFER_ALIGNMENT).result
