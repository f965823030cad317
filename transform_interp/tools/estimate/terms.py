"""Evaluates only the values that some cost depends on, such as bounds, sizes and tags.

Asking for a value gives a term, which is called while the kernel is walked. A value that an op
computes, or that control flow passes on, gets a slot. It is filled by a step at that op, or by a
move on each edge that leads to it; and those ask for more values in turn.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial

from mlir import ir

from ...ir import op_models, ops, places
from ...program.sizes import Inputs
from ...runtime.arrays import Array
from ...transforms.context import TransformContext
from . import views
from .arithmetic import Term, constant, lifted, meaning_of, product, width_of, wrapped
from .costs import Costs
from .values import Undetermined, Unknown, Value, fixed
from .views import BUFFER, SCALAR, SIZE, STRIDE, Part
from .walk import Walk

Step = Callable[[], None]
Moves = list[tuple[int, Term]]
BRANCHES = ("scf.if", "scf.index_switch", "scf.execute_region", "memref.alloca_scope")
_MAX_CELLS = 256


class Terms:
    """`steps` and the `before` moves of an op run where it is; the `after` moves of a block at its
    end, and those of a call once it returns. `needed` is told of each op that has to be walked."""

    def __init__(
        self,
        context: TransformContext,
        costs: Costs,
        inputs: Inputs,
        given: Mapping[int, Array],
        needed: Callable[[ir.Operation], None],
    ) -> None:
        self.context, self.costs, self.inputs, self.needed = context, costs, inputs, needed
        self.walk, self.pending = Walk(), list[Callable[[], None]]()
        self.steps: dict[ir.Operation, list[Step]] = defaultdict(list)
        self.before: dict[ir.Operation, Moves] = defaultdict(list)
        self.after: dict[ir.Block | ir.Operation, Moves] = defaultdict(list)
        self.calls: dict[ir.Operation, list[ir.Operation]] = defaultdict(list)  # by callee
        self.results: dict[ir.Operation, list[int]] = defaultdict(list)  # the slots that it fills
        self.stores: dict[ir.Operation, int] = {}  # the buffer of each store to a cell
        self._terms: dict[tuple[ir.Value, Part], Term] = {}
        arguments = ops.body(context.entry).arguments
        self._contents = {
            costs.buffer(arguments[number]): array
            for number, array in given.items()
            if ops.is_memref(arguments[number]) and number not in context.written_arguments
        }

    def __call__(self, value: ir.Value | int, part: Part = SCALAR) -> Term:
        if isinstance(value, int):
            return constant(value)
        if (value, part) not in self._terms:
            typed = None if part == SCALAR else views.from_type(self, value, part)
            self._terms[value, part] = typed or self._term(value, part)
        return self._terms[value, part]

    def slot(self, value: ir.Value, part: Part = SCALAR) -> int:
        """A slot for a value that the caller will fill."""
        slots = self.walk.slots
        slots.append(Unknown("a value that is not set"))
        self._terms[value, part] = partial(slots.__getitem__, len(slots) - 1)
        self.results[ops.producer(value) or ops.scope(value)].append(len(slots) - 1)
        return len(slots) - 1

    def unknown(self, op: ir.Operation) -> Unknown:
        return Unknown(places.mention(op, self.context.source))

    def _term(self, value: ir.Value, part: Part) -> Term:
        op = ops.producer(value)
        owner, number = op or ops.scope(value), ops.position(value)
        if op is None and owner == self.context.entry and value.owner == ops.body(owner):
            return self._argument(value, part)
        if op is not None and op.name in ("scf.for", "scf.while"):  # what the last move left
            self.needed(op)
            is_for = op.name == "scf.for"
            return self(ops.body(op, int(not is_for)).arguments[number + is_for], part)
        if self._is_passed_on(owner, op is None):
            self.pending.append(partial(self._connect, value, part, self.slot(value, part)))
            return self._terms[value, part]
        if op is not None and op.name == "arith.select" and width_of(op.operands[0].type):
            return self._stepped(op, value, part, partial(self._selected, op, part))
        if part == BUFFER:
            source = None if op is None else self._viewed(op, number)
            return constant(self.costs.buffer(value)) if source is None else self(source, part)
        term = None
        if op is not None:
            term = (
                self._scalar(op, value)
                if part == SCALAR
                else views.from_producer(self, op, value, part)
            )
        if op is not None and term is None and part.kind == SIZE:
            model = op_models.of(op)
            term = (
                None
                if model is None or model.sizes_like is None
                else self(op.operands[model.sizes_like], part)
            )
        return term or constant(self.unknown(owner))

    def _argument(self, value: ir.Value, part: Part) -> Term:
        given = self.inputs[number := ops.position(value)]
        if part == SCALAR:
            missing = Unknown(f"argument {number}; give its value")
            width = width_of(value.type)
            return constant(wrapped(given, width) if isinstance(given, int) and width else missing)
        if part.kind == STRIDE:
            return views.row_major(self, value, part.axis)
        if part.kind == SIZE:
            return constant(given[part.axis] if isinstance(given, tuple) else 0)
        return constant(self.costs.buffer(value) if part == BUFFER else 0)

    def _viewed(self, op: ir.Operation, number: int) -> ir.Value | None:
        if op.name in (ops.DISTINCT, ops.CAST) and number < len(op.operands):
            return op.operands[number] if ops.is_memref(op.operands[number]) else None
        return None if self.costs.is_in_arena(op) else op_models.viewed(op)

    def _is_passed_on(self, owner: ir.Operation, is_argument: bool) -> bool:
        if is_argument:
            return owner.name in ("scf.for", "scf.while", "func.func")
        if owner.name == "func.call":
            owner = ops.callee_of(owner)
            return owner in self.calls or self.costs.is_walked(owner)
        return owner.name in BRANCHES and all(len(region.blocks) < 2 for region in owner.regions)

    def _connect(self, value: ir.Value, part: Part, slot: int) -> None:
        """Adds a move to each edge that leads to the value."""
        op, number = ops.producer(value) or ops.scope(value), ops.position(value)
        edges: list[tuple[Moves, ir.Value]]
        if op.name == "func.func":
            edges = [(self.before[call], call.operands[number]) for call in self.calls[op]]
        elif op.name == "func.call":
            returned = ops.terminator(ops.body(ops.callee_of(op))).operands[number]
            edges = [(self.after[op], returned)]
        elif op.name == "scf.for":
            edges = [
                (self.before[op], op.operands[number + 2]),
                self._edge(ops.body(op), number - 1),
            ]
        elif op.name != "scf.while":
            edges = [self._edge(block, number) for block in ops.blocks(op)]
        elif value.owner == ops.body(op):
            edges = [(self.before[op], op.operands[number]), self._edge(ops.body(op, 1), number)]
        else:
            edges = [self._edge(ops.body(op), number + 1)]
        self.needed(op)
        for moves, source in edges:
            moves.append((slot, self(source, part)))

    def _edge(self, block: ir.Block, number: int) -> tuple[Moves, ir.Value]:
        return self.after[block], ops.terminator(block).operands[number]

    def _stepped(
        self, op: ir.Operation, value: ir.Value, part: Part, make: Callable[[], Term]
    ) -> Term:
        """`make` is called later, so that a long chain of ops needs no deep recursion."""
        slots, slot = self.walk.slots, self.slot(value, part)

        def add_step() -> None:
            term = make()
            self.steps[op].append(lambda: slots.__setitem__(slot, term()))
            self.needed(op)

        self.pending.append(add_step)
        return self._terms[value, part]

    def _selected(self, op: ir.Operation, part: Part) -> Term:
        first, second = self(op.operands[1], part), self(op.operands[2], part)
        return lifted(lambda flag: first() if fixed(flag) else second(), self(op.operands[0]))

    def _scalar(self, op: ir.Operation, value: ir.Value) -> Term | None:
        if (width := width_of(value.type)) is None:
            return None
        if op.name == "index.constant":
            return constant(op.attributes["value"].value)
        if (number := ops.constant(value)) is not None:
            return constant(wrapped(int(number), width))
        if op.name == "memref.load":
            return self._stepped(op, value, SCALAR, partial(self._loaded, op, width))
        if (meaning := meaning_of(op)) is not None:
            return self._stepped(
                op, value, SCALAR, lambda: lifted(meaning, *map(self, op.operands))
            )
        return views.inspected(self, op, value)

    def holds_cells(self, buffer: ir.Value) -> bool:
        """Whether it is a few integers that are only loaded and stored, such as tickets."""
        if not ops.producer(buffer, *ops.ALLOCATIONS) or not width_of(buffer.type.element_type):
            return False
        is_small = (
            buffer.type.has_static_shape
            and fixed(lifted(product, *views.sizes(self, buffer))()) <= _MAX_CELLS
        )
        users = {user.name for user in ops.users(buffer)}
        return is_small and users <= {"memref.load", "memref.store", "memref.dealloc"}

    def _loaded(self, op: ir.Operation, width: int) -> Term:
        (view, *indices), walk, unknown = op.operands, self.walk, self.unknown(op)
        if self.holds_cells(view):
            number, place = self.costs.buffer(view), views.address(self, view, indices)
            for store in (user for user in ops.users(view) if user.name == "memref.store"):
                self._follow(store, number)
            return lifted(lambda at: walk.cells.get((number, fixed(at)), unknown), place)
        size, buffer = views.element_size(view), self(view, BUFFER)
        place = views.address(self, view, indices) if self._contents else constant(0)

        def element(number: Value) -> Value:
            array = self._contents.get(fixed(number))
            if array is None or array.itemsize != size or array.dtype.kind not in "biu":
                argument = self.costs.buffers[fixed(number)].argument
                if (
                    array is None
                    and argument is not None
                    and argument not in self.context.written_arguments
                ):
                    return Unknown(f"argument {argument}; give its values")
                return unknown
            index = fixed(place()) // size if array.ndim else 0
            return wrapped(int(array.flat[index]), width) if 0 <= index < array.size else unknown

        return lifted(element, buffer)

    def _follow(self, store: ir.Operation, buffer: int) -> None:
        if store in self.stores:
            return
        self.stores[store], walk = buffer, self.walk
        value, view, *indices = store.operands
        stored, place = self(value), views.address(self, view, indices)

        def step() -> None:
            try:
                walk.cells[buffer, fixed(place())] = stored()
            except Undetermined as error:
                self.forget({buffer}, error.args[0])

        self.steps[store].append(step)
        self.needed(store)

    def forget(self, buffers: set[int], unknown: Unknown) -> None:
        """Makes all the cells of these buffers unknown."""
        cells = self.walk.cells
        cells.update(
            {key: unknown for key in cells if isinstance(key, tuple) and key[0] in buffers}
        )
