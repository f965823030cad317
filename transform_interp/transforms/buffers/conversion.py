"""Rewrites ops on tensors into ops on buffers, making the copies that `in_place.py` asked for.

It visits each block in order and replaces each tensor by its buffer, so an op's operands are
already buffers when the op is reached. An op that only makes a new tensor from others, such as a
pad or a constant, is left for upstream's bufferization to expand.
"""

from collections.abc import Callable, Iterable, Sequence

from mlir import ir
from mlir.dialects import bufferization, memref

from ...analysis.windows import same_slice
from ...ir import op_models, ops
from ...ir.handles import Tracker
from ...ir.slices import Slice
from ...ir.structured import is_structured
from ...support.errors import Refusal
from ..foreign import spelling
from ..rewriting import build, regions
from ..rewriting.attributes import inherit
from . import tensor_uses, views
from .in_place import Decisions
from .tensor_uses import BRANCHES, INSERTS, MATERIALIZE

_SAME_ELEMENTS = ("memref.cast", "memref.expand_shape", "memref.collapse_shape", "memref.reshape")
_RENAMED = {
    "tensor.dim": "memref.dim",
    "tensor.rank": "memref.rank",
    "tensor.extract": "memref.load",
}
_PASS_ON_ATTRIBUTES = (
    *("bufferization.alloc_tensor", MATERIALIZE),
    *("tensor.extract_slice", "tensor.extract", "tensor.insert"),
)
# These ops take a buffer as well as a tensor.
_UNCHANGED = ("vector.transfer_read", "vector.gather")
# These ops are converted together with the op that holds them.
_TERMINATORS = ("vector.yield", "func.return", "scf.yield", "scf.condition")

# The results that an op on buffers does not need, by number, each with the buffer that holds it.
Dropped = dict[int, ir.Value]


class Conversion:
    """Converts one module. Afterwards, `left_for_upstream` says whether any tensor op remains."""

    def __init__(
        self, tracker: Tracker, decisions: Decisions, quote: Callable[[ir.Operation], str]
    ) -> None:
        self.tracker, self.decisions, self.quote = tracker, decisions, quote
        self.left_for_upstream = False

    def module(self, module: ir.Operation) -> None:
        opaque = set(map(ops.referenced_function, self.decisions.opaque))
        self.functions = {n: op for n, op in ops.functions(module).items() if n not in opaque}
        # The functions whose tensor arguments take the memory spaces of their first call.
        self.uncalled = {
            name: list(function.attributes["function_type"].value.inputs)
            for name, function in self.functions.items()
            if ops.OUTLINED in function.attributes or op_models.has_function(name)
            if ops.OUTLINED in function.attributes or not ops.has_body(function)
        }
        for name, function in self.functions.items():
            old, returned = function.attributes["function_type"].value, self._returned(name)
            results = [views.buffer_type(t) for n, t in enumerate(old.results) if n not in returned]
            regions.set_signature(function, list(map(views.buffer_type, old.inputs)), results)
        pending = [name for name, function in self.functions.items() if ops.has_body(function)]
        while pending:
            pending.remove(name := min(pending, key=lambda name: name in self.uncalled))
            self.uncalled.pop(name, None)
            self._function(self.functions[name])

    def _returned(self, name: str) -> dict[int, int]:
        """The results that the function no longer returns."""
        signature = self.decisions.signatures[name]
        return {} if signature.keeps_results else signature.returned

    def _function(self, function: ir.Operation) -> None:
        type_, arguments = function.attributes["function_type"].value, ops.body(function).arguments
        returned = self._returned(ops.symbol_name(function))
        dropped = {number: arguments[argument] for number, argument in returned.items()}
        for argument, wanted in zip(arguments, type_.inputs):
            argument.set_type(wanted)
        for block in function.regions[0]:
            self._block(block)
            if (end := ops.children(block)[-1]).name == "func.return":
                self._terminator(end, dropped, type_.results)

    def _block(self, block: ir.Block) -> None:
        for op in ops.children(block):
            if op not in self.decisions.on_tensors:
                self._regions(op)
                continue
            with ir.InsertionPoint(_insertion_anchor(op)), op.location:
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
        if op in self.decisions.opaque:
            self._leave_opaque(op)
            return
        self._regions(op)
        if op in self.decisions.modelled:
            self._modelled(op, self.decisions.modelled[op])
        elif name in BRANCHES:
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
        elif name not in _UNCHANGED + _TERMINATORS and not is_structured(op):
            if (value := self._value(op)) is None:
                self._leave_for_upstream(op)
            else:
                self._replace(op, [value], None if value in operands else ops.producer(value))

    def _value(self, op: ir.Operation) -> ir.Value | None:
        """The value that replaces the op's single result, or None if the op is not handled here."""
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
            type_ = views.buffer_type(op.result.type, operands[0].type.memory_space)
            return memref.reshape(type_, *map(views.row_major, operands))
        if name == "arith.select":
            type_ = views.common_type(operands[1:])
            choices = [views.converted(choice, type_) for choice in operands[1:]]
            return ir.Operation.create(name, [type_], [operands[0], *choices]).result
        if name in ("bufferization.alloc_tensor", "ub.poison"):
            return _allocate(op)
        if name == "bufferization.to_tensor":
            # Without `restrict`, other code may go on writing the buffer.
            is_viewable = not ops.is_ranked(operands[0]) or ops.is_strided(operands[0])
            can_reuse = "restrict" in op.attributes and is_viewable
            return operands[0] if can_reuse else self._duplicate(op, 0, True)
        if name == "bufferization.to_buffer":
            return views.converted(operands[0], op.result.type)
        return None

    def _replace(self, op: ir.Operation, values: list[ir.Value], new: ir.Operation | None) -> None:
        if new is not None and op.name in _PASS_ON_ATTRIBUTES:
            inherit(new, op)
        build.replace_uses(op.results, values)
        self.tracker.replace(op, [] if new is None else [new])

    def _insert(self, op: ir.Operation) -> None:
        part = Slice(op)
        source = Slice.of(views.look_through(part.part, *_SAME_ELEMENTS))
        if source and _is_same(source.whole, part.whole) and _is_same_slice(source, part):
            self._replace(op, [part.whole], None)
        else:
            destination = _subview(part)
            inherit(memref.CopyOp(part.part, destination).operation, op)
            self._replace(op, [part.whole], ops.producer(destination))

    def _modelled(self, op: ir.Operation, written: list[int]) -> None:
        """On buffers, the op no longer returns the tensors that it updates."""
        operands, results = list(op.operands), [r.type for r in op.results if not ops.is_tensor(r)]
        if op.name == "func.call":
            operands = _converted(operands, self._callee_type(op, results).inputs)
        tensors = [ops.position(result) for result in op.results if ops.is_tensor(result)]
        dropped = {result: operands[number] for result, number in zip(tensors, written)}
        self._replace_results(op, spelling.recreated(op, results, operands), dropped)

    def _callee_type(self, call: ir.Operation, results: list[ir.Type] | None = None) -> ir.Type:
        callee = self.functions[name := ops.callee_name(call)]
        if (tensors := self.uncalled.pop(name, None)) is not None:
            spaces = (v.type.memory_space if ops.is_memref(v) else None for v in call.operands)
            if results is None:
                results = callee.attributes["function_type"].value.results
            regions.set_signature(callee, list(map(views.buffer_type, tensors, spaces)), results)
        return callee.attributes["function_type"].value

    def _call(self, op: ir.Operation) -> None:
        name, type_ = op.attributes["callee"].value, self._callee_type(op)
        if not ops.has_body(self.functions[name]) and any(map(ops.is_tensor, op.results)):
            raise Refusal(f"'{name}' returns a tensor, but is not defined", self.quote(op))
        passed = _converted(op.operands, type_.inputs)
        call = regions.recreated(op, type_.results, passed)
        returned = sorted(self._returned(name).items())
        dropped = {n: views.cast(passed[argument], op.results[n].type) for n, argument in returned}
        self._replace_results(op, call, dropped)

    def _branch(self, op: ir.Operation) -> None:
        ends = ops.terminators(op)
        dropped, types = {}, []
        for number, result in enumerate(op.results):
            choices = [end.operands[number] for end in ends]
            first = views.look_through(choices[0], "memref.cast")
            if not ops.is_tensor(result):
                types.append(result.type)
            elif ops.defined_inside(first, op) or not all(_is_same(first, c) for c in choices):
                types.append(views.common_type(choices))
            else:
                dropped[number] = views.cast(first, result.type)
        for end in ends:
            self._terminator(end, dropped, types)
        self._replace_results(op, regions.recreated(op, types, list(op.operands)), dropped)

    def _loop(self, op: ir.Operation) -> None:
        """Converts a loop. A tensor that stays in one buffer throughout is no longer carried."""
        operands, block = list(op.operands), ops.body(op)
        count = len(operands) if op.name == "scf.while" else len(op.results)
        bounds, inits = operands[: len(operands) - count], operands[len(operands) - count :]
        arguments = list(block.arguments)[len(block.arguments) - count :]
        dropped = {number: inits[number] for number in self.decisions.kept.get(op, ())}
        carried = []
        for number, (argument, init) in enumerate(zip(arguments, inits)):
            if number in dropped:
                argument.replace_all_uses_with(init)
                block.erase_argument(ops.position(argument))
            else:
                carried.append(views.row_major(init) if ops.is_tensor(argument) else init)
                argument.set_type(carried[-1].type)
        types = results = [value.type for value in carried]
        self._block(block)
        if op.name == "scf.while":
            test, block = ops.terminator(block), ops.body(op, 1)
            for argument in block.arguments:
                argument.set_type(views.buffer_type(argument.type))
            results = list(block.arguments.types)
            self._terminator(test, {}, [test.operands[0].type, *results])
            self._block(block)
        if op.name != "scf.forall":
            self._terminator(ops.terminator(block), dropped, types)
        else:
            segments = list(op.attributes["operandSegmentSizes"])
            op.attributes["operandSegmentSizes"] = ir.DenseI32ArrayAttr.get([*segments[:-1], 0])
        self._replace_results(op, regions.recreated(op, results, [*bounds, *carried]), dropped)

    def _terminator(self, end: ir.Operation, dropped: Dropped, types: Sequence[ir.Type]) -> None:
        """Copies the `dropped` operands to their buffers, and converts the others to `types`."""
        operands = list(end.operands)
        with ir.InsertionPoint(end), end.location:
            for number, buffer in dropped.items():
                _copy(operands[number], buffer)
            passed = (value for number, value in enumerate(operands) if number not in dropped)
            self.tracker.replace(end, [regions.recreated(end, [], _converted(passed, types))])

    def _replace_results(self, op: ir.Operation, new: ir.Operation, dropped: Dropped) -> None:
        """Replaces `op` by `new`, which has all its results but the `dropped` ones."""
        remaining = iter(list(new.results))
        results = [dropped[n] if n in dropped else next(remaining) for n in range(len(op.results))]
        self._replace(op, results, new)

    def _leave_opaque(self, op: ir.Operation) -> None:
        if any(map(ops.is_tensor, ops.defined_values(op)[len(op.results) :])) or any(
            inner in self.decisions.on_tensors for inner in ops.walk(op)[1:]
        ):
            cause = f"{op.name} cannot be bufferized, as its regions work on tensors"
            raise Refusal(cause, self.quote(op), fix='stop with until="tensors", and resume later')
        self._between_conversions(op, self.decisions.opaque[op])

    def _leave_for_upstream(self, op: ir.Operation) -> None:
        if not op.name.startswith(("tensor.", "arith.", "shape.")):
            raise Refusal(f"{op.name} cannot be bufferized", self.quote(op))
        self.left_for_upstream, buffers = True, enumerate(op.operands)
        self._between_conversions(op, {n: _tensor_type(v) for n, v in buffers if ops.is_memref(v)})

    def _between_conversions(self, op: ir.Operation, tensors: dict[int, ir.Type]) -> None:
        """Leaves `op` on tensors. `tensors` has the types of those among its operands."""
        space = None
        for number, buffer in enumerate(op.operands):
            if (tensor := tensors.get(number)) is not None:
                space = buffer.type.memory_space if op.name == "tensor.pad" else None
                if _tensor_type(buffer) != tensor:  # a slice may know more sizes than its tensor
                    buffer = views.cast(buffer, tensor)
                op.operands[number] = bufferization.ToTensorOp(tensor, buffer, restrict=True).result
        for result in filter(ops.is_tensor, op.results):
            with ir.InsertionPoint.after(op):
                type_ = views.buffer_type(result.type, space)
                buffer = bufferization.ToBufferOp(type_, result, read_only=True)
            result.replace_all_uses_except(buffer.result, buffer.operation)


def _tensor_type(buffer: ir.Value) -> ir.Type:
    if ops.is_ranked(buffer):
        return ir.RankedTensorType.get(buffer.type.shape, buffer.type.element_type)
    return ir.UnrankedTensorType.get(buffer.type.element_type)


def _converted(values: Iterable[ir.Value], types: Sequence[ir.Type]) -> list[ir.Value]:
    return [views.converted(v, type_) if ops.is_memref(v) else v for v, type_ in zip(values, types)]


def _insertion_anchor(op: ir.Operation) -> ir.Operation:
    """`op`, or its parent if the parent's region may not hold the views and copies for `op`."""
    return op.parent if op.parent.name in ("vector.mask", "scf.forall.in_parallel") else op


def _subview(part: Slice) -> ir.Value:
    # The stride of a unit axis means nothing, but would hide from MLIR which axes are dropped.
    sizes = part.op.attributes["static_sizes"]
    strides = [1 if size == 1 else stride for size, stride in zip(sizes, part.strides)]
    return build.slice_of(part.whole, part.offsets, part.sizes, part.kept, strides)


def _is_same(first: ir.Value, second: ir.Value) -> bool:
    return views.look_through(first, "memref.cast") == views.look_through(second, "memref.cast")


def _is_same_slice(first: Slice, second: Slice) -> bool:
    return len(first.offsets) == len(second.offsets) and same_slice(first, second)


def _copy(source: ir.Value, destination: ir.Value) -> ir.Operation | None:
    """Emits a copy, unless the source and the destination are the same buffer."""
    first, second = (views.look_through(view, *_SAME_ELEMENTS) for view in (source, destination))
    return None if first == second else memref.CopyOp(source, destination).operation


def _allocate(op: ir.Operation) -> ir.Value:
    counts = op.attributes.get("operandSegmentSizes", [0, 0])
    space, operands = op.attributes.get("memory_space"), list(op.operands)
    if counts[1]:  # the op has a `copy` operand
        space = operands[0].type.memory_space if space is None else space
        return views.duplicate(operands[0], True, views.buffer_type(op.result.type, space))
    type_ = views.buffer_type(op.result.type, space)
    dynamic = sum(map(type_.is_dynamic_dim, range(type_.rank)))
    sizes = operands[: counts[0]] or [build.constant(0) for _ in range(dynamic)]
    return memref.AllocOp(type_, sizes, [], alignment=build.BUFFER_ALIGNMENT).result
