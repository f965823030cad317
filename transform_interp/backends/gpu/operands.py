"""The buffers and scalars that the host holds, and passes to launches and to host programs."""

from contextlib import suppress

import numpy as np
from mlir import ir

from ...analysis import effects
from ...analysis.linear import sizes_of
from ...analysis.shapes import ShapeReader
from ...analysis.size_terms import Size
from ...ir import argument_specs, ops, places
from ...program.device_plan import Buffer
from ...program.sizes import Check
from ...support.errors import Place, Refusal
from ...transforms.context import TransformContext
from .faults import DIVISIONS
from .storage import element_of

_NOT_FROM_DATA = "in a GPU program, only what is inside a launch or on_host may depend on data"


class Operands:
    def __init__(self, context: TransformContext, results: list[ir.Value]) -> None:
        self.context, self.results = context, results
        self.reader = ShapeReader(context.entry, context.source)
        self.arguments = list(ops.body(context.entry).arguments)
        self.numbers: dict[ir.Value, int] = {}
        self.buffers: list[Buffer] = []
        self.hosted_globals: set[ir.Operation] = set()  # the mutable ones that host programs use
        for value in [*filter(ops.is_memref, self.arguments), *results]:
            self.number_of(value)

    def term(self, size: Size, op: ir.Operation, what: str) -> int:
        if size is None:
            raise Refusal(f"{what} does not follow from the sizes; {_NOT_FROM_DATA}", op=op)
        return size

    def checks_for(self, copies: list[ir.Operation]) -> dict[Check, str]:
        """The checks that the tensors which loops carry keep their shapes through `copies`."""
        reader = self.reader
        reader.checks = {}
        for op in copies:
            context = reader.loop_contexts.get(op.parent)
            if context is None or any(s.varies_in(op.parent) for s in sizes_of(op.operands[0])):
                places.mark_unproven(op)  # checking the first and last iterations is not enough
            source, destination = (
                [self.term(size, op, "a carried tensor's size") for size in reader.of(v).shape]
                for v in op.operands
            )
            reader.agree(context, source, tuple(destination), op.parent)
        return {check: f"{wording}, on a GPU" for check, wording in reader.checks.items()}

    def divisions(self) -> tuple[tuple[int, Place | None], ...]:
        """The terms whose division may fault on the host, each with its place in the kernel."""
        divisions: dict[int, Place | None] = {}
        for op in ops.walk(self.context.entry):
            if op.name.removeprefix("arith.") in DIVISIONS:
                term, divisor = self.reader.size(op.result), ops.constant(op.operands[1])
                if term is not None and divisor in (None, 0, -1):
                    divisions.setdefault(term, places.place_of(op.location, self.context.source))
        return tuple(divisions.items())

    def number_of(self, root: ir.Value) -> int:
        if root not in self.numbers:
            self.numbers[root] = len(self.buffers)
            self.buffers.append(self._describe(root))
        return self.numbers[root]

    def _describe(self, root: ir.Value) -> Buffer:
        op = ops.producer(root) or self.context.entry
        is_supported = root in self.arguments or op.name in (*ops.ALLOCATIONS, "memref.get_global")
        if not is_supported or not ops.has_plain_layout(root):
            cause = f"a GPU target takes row-major arguments and allocations, not this {root.type}"
            raise Refusal(cause, op=op)
        element, terms = element_of(root), self.reader.terms
        shape = [self.term(size, op, "a buffer's size") for size in self.reader.of(root).shape]
        if element != root.type.element_type:  # a ring
            size = terms.constant(ops.element_bytes(element) or 1)
            shape = [self.term(terms.apply("divui", shape[0], size), op, "a buffer's size")]
        return Buffer(
            dtype_of(element, op),
            tuple(shape),
            self.arguments.index(root) if root in self.arguments else None,
            self.results.index(root) if root in self.results else None,
            self._contents(op) if op.name == "memref.get_global" else None,
            places.place_of(op.location, self.context.source),
        )

    def _contents(self, op: ir.Operation) -> str:
        global_ = ir.SymbolTable(self.context.module)[op.attributes["name"].value].operation
        value = global_.attributes.get("initial_value")
        if "constant" not in global_.attributes:
            cause = "a launch cannot use a mutable global: a GPU keeps no state between calls"
            raise Refusal(cause, fix="pass it as a memref argument", op=op)
        if isinstance(value, ir.DenseElementsAttr):
            with suppress(TypeError, ValueError, BufferError):
                return np.array(value).tobytes().hex()
        cause = "a GPU target takes only globals that are dense constants"
        raise Refusal(cause, fix="pass it as an argument", op=op)

    def roots(self, op: ir.Operation, ignored: set[ir.Value]) -> dict[ir.Value, bool]:
        """The buffers from outside that `op` touches, and whether it writes each."""
        written: dict[ir.Value, bool] = {}
        for access in effects.accesses(op):
            if access.buffer is None or access.op.name == "memref.dealloc":
                continue
            root = effects.underlying(access.buffer)
            is_outer = not ops.defined_inside(root, op) and root not in ignored
            if is_outer or ops.producer(root, "memref.get_global"):
                written[root] = written.get(root, False) or access.writes
        return written

    def check_repeatable(self, read: ir.Operation, since: list[effects.Access], user: str) -> None:
        """Refuses unless repeating `read` after the accesses `since` gives the same value."""
        touched, since = map(effects.without_assertions, (effects.accesses(read), since))
        if any(a.writes for a in touched) or self.context.aliasing().first_conflict(touched, since):
            cause = f"{user} cannot take this op's result"
            raise Refusal(cause, fix="pass it on in a buffer", op=read)


def dtype_of(element: ir.Type, op: ir.Operation) -> str:
    dtypes = argument_specs.dtypes_of(element)
    if not dtypes or "complex" in dtypes[0] or not getattr(element, "is_signless", True):
        raise Refusal(f"a GPU target cannot hold {element}", op=op)
    return dtypes[0]
