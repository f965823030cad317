"""Finds ops again after another program has transformed the module's text.

Such a program may print no locations, and bufferization drops the attributes of many ops. So an op
is anchored in four ways, which are tried in this order:

    attribute    `transform_interp.handle = 3`, which loops and linalg ops keep
    users        for a buffer: the allocation behind an operand of an anchored linalg op
    location     a name around the op's own location
    position     the second of three such ops in an anchored loop, if there still are three

    %b = bufferization.alloc_tensor() {handle = 0}          %b = memref.alloc()
    linalg.copy {handle = 1} ins(%x) outs(%b)         ->    linalg.copy {handle = 1} ... outs(%b)

Anchor 0 says "operand 1 of anchor 1", which finds the `memref.alloc`. The attributes also stop CSE
from merging two anchored ops, and `props.py` helps where these are not enough. A match only says
which op a statement is about. Whether the statement is legal is decided afresh, on the new IR.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mlir import ir

from ..analysis import effects
from ..analysis.linear import destination
from ..ir import ops, places, stamps
from ..ir.loop import LOOPS, Loop
from ..ir.structured import is_structured
from ..support.errors import printable
from ..support.sources import Source
from . import props

ATTRIBUTE = "transform_interp.handle"
_BUFFERS = (*ops.ALLOCATIONS, *ops.TENSOR_ALLOCATIONS)
_PARENTS = ("scf.for", "scf.forall", "func.func")  # these keep their attributes
_CONVERSIONS = ("bufferization.to_tensor", "bufferization.to_buffer")
_TENSOR_VIEWS = (
    "tensor.extract_slice",
    "tensor.cast",
    "tensor.expand_shape",
    "tensor.collapse_shape",
)
_Behind = dict[ir.Value, tuple[ir.Operation | None, bool]]


@dataclass(frozen=True)
class Anchor:
    """How to find one op. Other anchors are given by their numbers."""

    name: str
    at: tuple[str, int, int] | None = None  # the kernel's file, line and column
    made_by: tuple[str, int] | None = None  # a statement, and its line of the schedule
    parent: int | None = None
    position: tuple[int, int] | None = None  # it is the nth of so many such ops in `parent`
    shape: tuple[int, ...] | None = None  # of a buffer, with -1 for a dynamic size
    users: tuple[tuple[int, int], ...] = ()  # anchors and operands that take the buffer itself
    later_users: tuple[tuple[int, int], ...] = ()  # those that take an updated version of it

    def location(self) -> ir.Location:
        """The op's location as it was, for when the other program has printed none."""
        base = ir.Location.file(*self.at) if self.at else ir.Location.unknown()
        return places.made_by(*self.made_by, base) if self.made_by else base

    def __str__(self) -> str:
        where = "{}:{}:{}".format(*self.at) if self.at else "an unknown place"
        made = "made by {} at schedule line {} for".format(*self.made_by) if self.made_by else "at"
        return printable(f"{self.name} {made} {where}")


def anchor(module: ir.Operation, wanted: Sequence[ir.Operation], source: Source) -> list[Anchor]:
    """Marks the ops. The result has their anchors in order, and then those of the ops that help."""
    used = _uses_of_buffers(module)
    for buffer in dict.fromkeys([*wanted, *buffers_written(wanted)]):
        if ops.is_uninitialized(buffer) and buffer not in used and not ops.is_unused(buffer):
            props.add_user(buffer)
    uses = _uses_of_buffers(module)
    members, numbers = list(wanted), {op: number for number, op in enumerate(wanted)}

    def number_of(op: ir.Operation) -> int:
        if op not in numbers:
            numbers[op] = len(members)
            members.append(op)
        return numbers[op]

    for buffer in buffers_written(wanted):
        number_of(buffer)  # or CSE would give two ops one buffer
    anchors, siblings = [], _Siblings(module)
    for op in members:
        parent, position, shape = _parent(op), None, None
        if op.name in _BUFFERS:
            shape = tuple(max(size, -1) for size in op.result.type.shape)
        if op.name not in _PARENTS:
            _, positions = siblings.alike(parent, Anchor(op.name, shape=shape))
            position = positions[op], len(positions)
        direct, later = (
            tuple((number_of(user), n) for user, n, late in uses.get(op, []) if late == is_later)
            for is_later in (False, True)
        )
        around = None if parent is None else number_of(parent)
        place = places.place_of(op.location, source)
        at = None if place is None else (place.file, place.line, place.column)
        line = places.schedule_line(op)
        made_by = None if line is None else (op.location.name_str.split()[2], line)
        anchors.append(Anchor(op.name, at, made_by, around, position, shape, direct, later))
    for number, op in enumerate(members):
        op.attributes[ATTRIBUTE] = ir.IntegerAttr.get(ir.IntegerType.get_signless(64), number)
        stamps.stamp(op, number)
        if op.name == "scf.for":
            props.hide_short_range(Loop(op))
        if op.name == "tensor.pad" and number < len(wanted):
            op.attributes["nofold"] = ir.UnitAttr.get()
    return anchors


def find(module: ir.Operation, anchors: Sequence[Anchor]) -> list[list[ir.Operation]]:
    """What each anchored op has become; nothing if it is lost. Removes all the marks."""
    found: list[list[ir.Operation]] = [[] for _ in anchors]
    located: list[list[ir.Operation]] = [[] for _ in anchors]
    for op in ops.walk(module):
        if (mark := op.attributes.get(ATTRIBUTE)) is not None:
            del op.attributes[ATTRIBUTE]
            number = mark.value if isinstance(mark, ir.IntegerAttr) else -1
            if 0 <= number < len(anchors) and _fits(anchors[number], op):
                found[number].append(op)
        for number in stamps.take_stamps(op):
            if number < len(anchors) and _fits(anchors[number], op):
                located[number].append(op)
    taken = {op for members in found for op in members}
    siblings, known = _Siblings(module), _Behind()

    def by_users(each: Anchor, users: Iterable[tuple[int, int]]) -> list[ir.Operation]:
        operands = (u.operands[n] for at, n in users for u in found[at] if n < len(u.operands))
        buffers = dict.fromkeys(_buffer_behind(operand, known)[0] for operand in operands)
        return [op for op in buffers if op is not None and _fits(each, op)]

    def by_location(each: Anchor, candidates: list[ir.Operation]) -> list[ir.Operation]:
        # A location leaks to helper ops, so an op of another name counts only if it is alone.
        same = [op for op in candidates if stamps.can_become(each.name, op.name)]
        return [op for op in same or candidates * (len(candidates) == 1) if op not in taken]

    def by_position(each: Anchor) -> list[ir.Operation]:
        if each.position is None or each.parent is None:
            return []
        number, count = each.position
        groups = (siblings.alike(parent, each)[0] for parent in found[each.parent])
        chosen = (group[number] for group in groups if len(group) == count > number)
        return [op for op in chosen if op not in taken]

    # Parents go first and buffers last, as each kind is found through those before it.
    order = sorted(
        enumerate(anchors),
        key=lambda pair: (pair[1].name in _BUFFERS, pair[1].name not in _PARENTS),
    )
    for number, each in order:
        found[number] = (
            found[number]
            or by_users(each, each.users)
            or by_location(each, located[number])
            or by_users(each, each.later_users)[:1]
            or by_position(each)
        )
        taken.update(found[number])
    found = [[op for op in members if not props.is_prop(op)] for members in found]
    for number, each in enumerate(anchors):
        if each.users and any(found[user] for user, _ in each.users):
            found[number] = [op for op in found[number] if not _is_abandoned(op)]
    props.remove_all(module)
    return found


def _is_abandoned(buffer: ir.Operation) -> bool:
    """A bufferization that works out of place gives this buffer's users other ones."""
    if buffer.name not in ops.ALLOCATIONS:
        return False
    views = effects.views_of(buffer.result)
    users = (user for view in views for user in ops.users(view))
    return all(user.name in ("memref.subview", "memref.cast", "memref.dim") for user in users)


def marked_functions(module: ir.Operation) -> set[int]:
    marks = (op.attributes.get(ATTRIBUTE) for op in ops.walk(module) if op.name == "func.func")
    return {mark.value for mark in marks if isinstance(mark, ir.IntegerAttr)}


def inside(anchors: Sequence[Anchor], outer: set[int]) -> set[int]:
    """The anchors of the ops that were in those of `outer`, at any depth."""
    found: set[int] = set()
    while outer := {n for n, each in enumerate(anchors) if each.parent in outer} - found:
        found |= outer
    return found


def buffers_written(members: Iterable[ir.Operation]) -> list[ir.Operation]:
    """The `tensor.empty` ops whose buffers will hold the results of `members`."""
    results = (result for op in members for result in op.results if ops.is_tensor(result))
    known = _Behind()
    buffers = dict.fromkeys(_buffer_behind(result, known)[0] for result in results)
    return [op for op in buffers if op is not None and op.name == "tensor.empty"]


def _fits(wanted: Anchor, op: ir.Operation) -> bool:
    if wanted.shape is None:
        are_loops = wanted.name in LOOPS and op.name in LOOPS
        return are_loops or _family(op.name) == _family(wanted.name)
    shape = op.result.type.shape if op.name in _BUFFERS else None
    if shape is None or len(shape) != len(wanted.shape):
        return False
    return all(size in (-1, now) for size, now in zip(wanted.shape, shape))


def _family(name: str) -> str:
    """The same for an op before and after it is bufferized or generalized."""
    if name in _BUFFERS:
        return "buffer"
    is_computation = name.startswith("linalg.") and name not in ("linalg.yield", "linalg.index")
    return "linalg" if is_computation else stamps.BECOMES.get(name, name)


def _parent(op: ir.Operation) -> ir.Operation | None:
    return next((around for around in ops.ancestors(op) if around.name in _PARENTS), None)


class _Siblings:
    """The ops of each kind in each parent, with their positions."""

    def __init__(self, module: ir.Operation) -> None:
        self.families: dict[tuple[ir.Operation | None, str], list[ir.Operation]] = {}
        self.known: dict[object, tuple[list[ir.Operation], dict[ir.Operation, int]]] = {}
        for op in ops.walk(module):
            self.families.setdefault((_parent(op), _family(op.name)), []).append(op)

    def alike(
        self, parent: ir.Operation | None, wanted: Anchor
    ) -> tuple[list[ir.Operation], dict[ir.Operation, int]]:
        if (key := (parent, _family(wanted.name), wanted.shape)) not in self.known:
            members = [op for op in self.families.get(key[:2], []) if _fits(wanted, op)]
            self.known[key] = members, {op: number for number, op in enumerate(members)}
        return self.known[key]


def _uses_of_buffers(
    module: ir.Operation,
) -> dict[ir.Operation, list[tuple[ir.Operation, int, bool]]]:
    """For each buffer: a linalg op, its operand, and whether that is an updated version."""
    uses: dict[ir.Operation, list[tuple[ir.Operation, int, bool]]] = {}
    known = _Behind()
    for user in filter(is_structured, ops.walk(module)):
        for number, operand in enumerate(user.operands):
            buffer, is_later = _buffer_behind(operand, known)
            if buffer is not None:
                uses.setdefault(buffer, []).append((user, number, is_later))
    return uses


def _buffer_behind(value: ir.Value, known: _Behind) -> tuple[ir.Operation | None, bool]:
    """The allocation that holds `value` if every op works in place, and whether any op did.

    `known` remembers the answers, as an unrolled loop makes a long chain of updates.
    """
    path: list[tuple[ir.Value, bool]] = []
    while value not in known:
        earlier, is_update = _one_step_back(value)
        if earlier is None:
            known[value] = ops.producer(value, *_BUFFERS), False
        else:
            path.append((value, is_update))
            value = earlier
    buffer, is_later = known[value]
    for passed, is_update in reversed(path):
        is_later |= is_update
        known[passed] = buffer, is_later
    return buffer, is_later


def _one_step_back(value: ir.Value) -> tuple[ir.Value | None, bool]:
    if not ops.is_ranked(value) or ops.producer(value, *_BUFFERS) is not None:
        return None, False
    if ops.is_memref(value) and (whole := effects.underlying(value)) != value:
        return whole, False
    if (op := ops.producer(value, *_TENSOR_VIEWS, *_CONVERSIONS)) is not None:
        return op.operands[0], False
    if (loop := Loop.of_argument(value)) is not None:
        return loop.inits[ops.position(value) - 1], False
    return destination(value) if ops.is_tensor(value) else None, True
