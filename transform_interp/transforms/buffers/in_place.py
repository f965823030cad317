"""Decides which ops update a tensor in place, and which must work on a copy.

The rule: an op may overwrite a tensor's memory unless that would change what a later op reads.
Each op is visited once, in order. Here the fill is in place, because the only later use of `%t`
reads outside the slice. If `%t` were also returned, the fill would get a new buffer.

    %part = tensor.extract_slice %t[%i] [4] [1]
    %zeros = linalg.fill ins(%zero) outs(%part)
    %new = tensor.insert_slice %zeros into %t[%i] [4] [1]

A loop may write only the tensors that it carries or creates, so no iteration can disturb another.
To the code around it, the loop is one op that writes its initial values. Upstream's analysis
compares every read of a buffer with every write instead, which is cubic in a chain of updates.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from mlir import ir

from ...analysis.call_graph import CallGraph
from ...ir import op_models, ops
from ...ir.slices import Slice
from ...ir.structured import Structured, is_structured
from . import tensor_uses
from .placement import Placement, Storage, one_of
from .tensor_uses import BRANCHES, INSERTS, RESHAPES, Reads, Use

# Each of these ops gives a new buffer. Any op that is not known here may give a view of an operand.
_CREATORS = tuple(f"tensor.{n}" for n in ("pad", "generate", "from_elements", "splat", "concat"))


@dataclass
class Signature:
    """How a function treats its tensor arguments. A result not in `returned` is a new buffer."""

    writes: list[int] = field(default_factory=list)  # the arguments that it may overwrite
    unread: set[int] = field(default_factory=set)  # the arguments whose contents it ignores
    returned: dict[int, int] = field(default_factory=dict)  # result -> the argument that holds it
    is_entry: bool = False  # it may have callers that are unknown
    keeps_results: bool = False  # it still returns the results in `returned`


@dataclass
class Decisions:
    """The result of the analysis, which `conversion.py` carries out."""

    on_tensors: set[ir.Operation] = field(default_factory=set)
    # For each op, the operands that get a new buffer, and whether the contents are copied to it.
    copies: dict[ir.Operation, dict[int, bool]] = field(default_factory=dict)
    # For each loop, the carried tensors that stay in one buffer throughout.
    kept: dict[ir.Operation, list[int]] = field(default_factory=dict)
    signatures: dict[str, Signature] = field(default_factory=dict)
    # For each foreign op with a model, the operands that become its results.
    modelled: dict[ir.Operation, list[int]] = field(default_factory=dict)
    # The ops that stay on tensors, for the user's own compiler, with their operands' types.
    opaque: dict[ir.Operation, dict[int, ir.Type]] = field(default_factory=dict)


def decide(module: ir.Operation, entries: Sequence[ir.Operation], is_open: bool) -> Decisions:
    """An open module goes back to the user. Otherwise our runtime calls the entry."""
    graph, decisions = CallGraph(module), Decisions()
    for op in filter(tensor_uses.is_opaque, ops.walk(module) if is_open else ()):
        decisions.opaque[op] = {number: value.type for number, value in _tensors(op.operands)}
    for name, function in graph.functions.items():
        external = not ops.has_body(function)
        decisions.signatures[name] = Signature(_declared_writes(function) if external else [])
    for function in graph.order:
        has_known_callers = function not in graph.unknown_callers
        analysis, is_entry = _Analysis(function, decisions), function in entries
        signature = decisions.signatures[ops.symbol_name(function)]
        signature.is_entry = is_entry
        signature.keeps_results = is_entry or (is_open and "res_attrs" in function.attributes)
        analysis.function(is_entry and not is_open, has_known_callers)
    return decisions


def _argument_attribute(function: ir.Operation, number: int, key: str) -> object:
    attributes = function.attributes.get("arg_attrs")
    return attributes[number][key].value if attributes and key in attributes[number] else None


def _declared_writes(function: ir.Operation) -> list[int]:
    return [
        number
        for number, type_ in enumerate(function.attributes["function_type"].value.inputs)
        if isinstance(type_, ir.RankedTensorType | ir.UnrankedTensorType)
        and _argument_attribute(function, number, "bufferization.access") not in ("read", "none")
    ]


def _tensors(values: Iterable[ir.Value]) -> list[tuple[int, ir.Value]]:
    return [(number, value) for number, value in enumerate(values) if ops.is_tensor(value)]


class _Analysis:
    def __init__(self, function: ir.Operation, decisions: Decisions) -> None:
        self.writer, self.decisions, self.reads = function, decisions, Reads(function)
        self.placements: dict[ir.Value, Placement] = {}

    def function(self, is_for_runtime: bool, has_known_callers: bool) -> None:
        """Chooses the function's signature too, which only known callers can follow."""
        function, arguments = self.writer, _tensors(ops.body(self.writer).arguments)
        signature = self.decisions.signatures[ops.symbol_name(function)]
        for number, argument in arguments:
            stated = _argument_attribute(function, number, "bufferization.writable")
            allowed = not signature.is_entry if stated is None else bool(stated)
            self._place(argument, self._new(allowed and has_known_callers and not is_for_runtime))
        for block in function.regions[0]:
            self._block(block)
        if is_for_runtime:
            return  # which copies any result that is not a buffer of its own
        inputs = {number: self.placements[argument] for number, argument in arguments}
        signature.writes = [n for n, place in inputs.items() if place.storages[0].is_written]
        signature.unread = {n for n, argument in arguments if not self.reads.is_read(argument)}
        ends = [ops.children(block)[-1] for block in function.regions[0]]
        may_return_arguments = has_known_callers and len(ends) == 1
        returnable = {n: place for n, place in inputs.items() if self._is_writable(place)}
        returnable = returnable if signature.is_entry else inputs
        for end in (op for op in ends if op.name == "func.return"):
            for number, result in _tensors(end.operands) if may_return_arguments else []:
                same = (n for n, at in returnable.items() if at.is_same(self.placements[result]))
                if (argument := next(same, None)) is not None:
                    signature.returned[number] = argument
            self._unshare(end, signature.returned, list(inputs.values()))

    def _block(self, block: ir.Block) -> None:
        on_tensors = self.decisions.on_tensors
        for op in ops.children(block):
            if any(map(ops.is_tensor, op.results)):
                on_tensors.add(op)
            if len(op.regions) or op in on_tensors:
                self._op(op)

    def _op(self, op: ir.Operation) -> None:
        name = op.name
        if name in BRANCHES:
            self._branch(op)
        elif name in ("scf.for", "scf.forall"):
            self._loop(op)
        elif name == "scf.while":
            self._while(op)
        elif name == "scf.forall.in_parallel":
            self._block(ops.body(op))
        else:
            with self._as_writer(op):
                for region in op.regions:
                    for block in region:
                        for _, argument in _tensors(block.arguments):
                            self._place(argument, self._new(writable=False))
                        self._block(block)
            if op in self.decisions.on_tensors:
                for (_, result), place in zip(_tensors(op.results), self._results(op)):
                    self._place(result, place)

    def _results(self, op: ir.Operation) -> list[Placement]:
        name, inputs = op.name, [self.placements[value] for _, value in _tensors(op.operands)]
        if op_models.added(op) is not None:
            self.decisions.modelled[op] = op_models.destinations(op)
            return self._write(op, self.decisions.modelled[op])
        if written := tensor_uses.destinations(op):
            return self._write(op, written)
        if name == "tensor.extract_slice":
            return [inputs[0].sliced(Slice(op))]
        if name in INSERTS:
            return [self._insert(op)]
        if name in RESHAPES:
            return [inputs[0].reshaped(op)]
        if name in ("tensor.cast", "arith.select"):
            return [one_of(inputs)]
        if name == "func.call" and op not in self.decisions.opaque:
            return self._call(op)
        if name in (*_CREATORS, "bufferization.alloc_tensor", "ub.poison"):
            return [replace(self._new(), has_contents=bool(inputs) or name in _CREATORS)]
        if name == "bufferization.to_tensor":
            # Without `restrict`, it is a copy.
            return [self._new("writable" in op.attributes or "restrict" not in op.attributes)]
        if name == "bufferization.to_buffer":
            # What is done to the buffer is not followed, so the tensor's memory is inputs up.
            self._make_read_only(inputs if "read_only" in op.attributes else self._write(op, [0]))
            return []
        shared = [storage for place in inputs for storage in place.storages]
        return [Placement((Storage(None), *shared)) for _ in _tensors(op.results)]

    def _write(self, op: ir.Operation, numbers: Sequence[int]) -> list[Placement]:
        """The placement of each of these operands once `op` has updated it."""
        results: list[Placement] = []
        for number in numbers:
            destination = self.placements[op.operands[number]]
            taken = any(map(destination.may_overlap, results))
            results.append(self._write_or_copy(op, number, None if taken else destination))
        return results

    def _write_or_copy(self, op: ir.Operation, number: int, written: Placement | None) -> Placement:
        """Lets `op` overwrite `written`, all or part of an operand, or else gives it a copy."""
        if written is None or not self._may_write((op, number), written):
            return self._copy(op, number)
        for storage in written.storages:
            storage.is_written = True
        return self.placements[op.operands[number]].written()

    def _copy(self, op: ir.Operation, number: int) -> Placement:
        needed = self.placements[op.operands[number]].has_contents
        if op.name == "func.call":
            needed &= number not in self._signature(op).unread
        needed = needed and self.reads.needs_contents(op, number)
        self.decisions.copies.setdefault(op, {})[number] = needed
        return self._new()

    def _is_writable(self, place: Placement) -> bool:
        return all(storage.writer == self.writer for storage in place.storages)

    def _may_write(self, write: Use, destination: Placement) -> bool:
        if not self._is_writable(destination):
            return False
        op = write[0]
        for storage in destination.storages:
            storage.tensors = [t for t in storage.tensors if not self.reads.is_dead(t, op)]
            for tensor in storage.tensors:
                source, reads = self.placements[tensor], self.reads.remaining(tensor, op)
                if any(self._disturbs(write, destination, read, source) for read in reads):
                    return False
        return True

    def _disturbs(self, write: Use, destination: Placement, read: Use, source: Placement) -> bool:
        """Whether writing `destination` changes what `read` sees of a tensor placed at `source`."""
        (op, output), (reader, number) = write, read
        if reader == op:
            if number == output or number in self.decisions.copies.get(op, ()):
                return False
            if op.name in INSERTS:
                return False  # it is cheaper to copy the slice than the whole
            if is_structured(op) and source.is_same(destination):
                linalg = Structured(op)  # each element may be read just before it is written
                return not (linalg.covers(output) and linalg.maps[number] == linalg.maps[output])
        if reader.name == "tensor.extract_slice":
            source = source.sliced(Slice(reader))
        elif reader.name in INSERTS and number == 1:
            inserts = [reader] if len(reader.results) else ops.children(reader.block)
            parts = (Slice(other) for other in inserts if other.operands[1] == reader.operands[1])
            if any(source.sliced(part).holds(destination) for part in parts):
                return False
        return source.may_overlap(destination)

    def _insert(self, op: ir.Operation) -> Placement:
        source, whole = (self.placements[op.operands[number]] for number in (0, 1))
        destination = whole.sliced(Slice(op))
        if source.is_same(destination) and self._is_writable(whole):
            return whole.written()  # the slice was updated in place
        result = self._write_or_copy(op, 1, destination) if len(op.results) else whole
        if result.root is whole.root and source.may_overlap(destination):
            self._copy(op, 0)
        return result

    def _signature(self, call: ir.Operation) -> Signature:
        return self.decisions.signatures[call.attributes["callee"].value]

    def _call(self, op: ir.Operation) -> list[Placement]:
        signature = self._signature(op)
        after = {number: self.placements[value] for number, value in _tensors(op.operands)}
        after.update(zip(signature.writes, self._write(op, signature.writes)))
        returned, results = signature.returned, _tensors(op.results)
        return [after[returned[n]] if n in returned else self._new() for n, _ in results]

    def _branch(self, op: ir.Operation) -> None:
        blocks = [block for region in op.regions for block in region]
        for block in blocks:
            with self.reads.in_branch(block):
                self._block(block)
        for number, result in _tensors(op.results):
            choices = [self.placements[ops.terminator(block).operands[number]] for block in blocks]
            self._place(result, one_of(choices))

    def _loop(self, op: ir.Operation) -> None:
        block, results = ops.body(op), _tensors(op.results)
        first_init = len(op.operands) - len(op.results)
        arguments = list(block.arguments)[len(block.arguments) - len(op.results) :]
        with self._as_writer(op):
            carried = {number: self._new() for number, _ in results}
            for number, place in carried.items():
                self._place(arguments[number], place)
            self._block(block)
            kept = list(carried)
            if op.name == "scf.for":
                end = ops.terminator(block)
                kept = [n for n in carried if carried[n].is_same(self.placements[end.operands[n]])]
                self._unshare(end, kept, [carried[number] for number in kept])
        self.decisions.kept[op] = kept
        inits = self._write(op, [first_init + number for number in carried])
        for (number, result), place in zip(results, inits):
            self._place(result, place if number in kept else self._new())
        self._make_read_only(place for number, place in zip(carried, inits) if number not in kept)

    def _while(self, op: ir.Operation) -> None:
        with self._as_writer(op):
            for block in (ops.body(op, 0), ops.body(op, 1)):
                for _, argument in _tensors(block.arguments):
                    self._place(argument, self._new())
                self._block(block)
                self._unshare(ops.terminator(block), (), [])
        self._make_read_only(self._write(op, [number for number, _ in _tensors(op.operands)]))
        for _, result in _tensors(op.results):
            self._place(result, self._new())

    def _unshare(self, end: ir.Operation, skipped: Iterable[int], taken: list[Placement]) -> None:
        """Copies each tensor that a terminator passes on whose memory is shared or read-only."""
        storages, skipped = {storage for place in taken for storage in place.storages}, set(skipped)
        for number, value in _tensors(end.operands):
            if number not in skipped:
                place = self.placements[value]
                if self._is_writable(place) and storages.isdisjoint(place.storages):
                    storages.update(place.storages)
                else:
                    self._copy(end, number)

    def _make_read_only(self, places: Iterable[Placement]) -> None:
        for place in places:
            for storage in place.storages:
                storage.writer = None

    @contextmanager
    def _as_writer(self, op: ir.Operation) -> Iterator[None]:
        """Within this block, ops may write only the storage that belongs to `op`."""
        outer, self.writer = self.writer, op
        yield
        self.writer = outer

    def _new(self, writable: bool = True) -> Placement:
        return Placement((Storage(self.writer if writable else None),))

    def _place(self, tensor: ir.Value, place: Placement) -> None:
        self.placements[tensor] = place
        self.decisions.on_tensors.update(ops.users(tensor))
        for storage in place.storages if place.has_contents else ():
            storage.tensors.append(tensor)
