"""Pairs the start of each of a kernel's own transfers with the waits that complete it.

From a start, the search goes forwards, and out of the loops and branches around it. The first wait
that may concern the transfer must be sure to complete it. So that wait runs whenever the start has:
it is under no conditions but the start's, and in no loops but twins of the start's, with equal
bounds.

    scf.for %r = %c0 to %rows step %c1 { memref.dma_start ..., %tags[%r] }
    scf.if %c { memref.dma_start ..., %tag[%c0] }
    scf.for %s = %c0 to %rows step %c1 { memref.dma_wait %tags[%s] }     // %s is a twin of %r
    scf.if %c { memref.dma_wait %tag[%c0] }

An `nvgpu` copy has no tag. The next commit puts it in a group, and a wait completes it if at least
`numGroups` more commits lie in between. A wait for a copy's own token also commits.

A declared start may instead return a token, or have an integer for a tag. The first wait that is
sure to run and that takes this value completes it.

A transfer that is left in flight for a later iteration is not paired. Any wait on its tag is then
taken to touch its buffers.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from mlir import ir

from ..ir import op_models, ops, transfers
from ..ir.transfers import Element
from .linear import Linear, linear
from .transfer_spans import indices_of
from .windows import Window, window_of

_LOOPS = ("scf.for", "affine.for")
_LEFT_AT_THE_END = (*_LOOPS, "scf.if", "affine.if", "scf.execute_region", "scf.parallel")
_Twins = dict[ir.Value, ir.Value]  # a wait's induction variables, with those of the start


@dataclass(frozen=True)
class Completion:
    """The `waits` that complete a transfer; several if each counts a part of a shared tag.

    If there are none, `obstacle` may be the wait that could not be paired with it.
    """

    waits: tuple[ir.Operation, ...] = ()
    commit: ir.Operation | None = None
    obstacle: ir.Operation | None = None


def completion(start: ir.Operation) -> Completion:
    if keys := transfers.keys_of(start):
        return _by_value(start, keys[0])
    return _by_groups(start) if start.name == transfers.ASYNC_COPY else _by_tag(start)


def awaited_by(wait: ir.Operation) -> dict[ir.Operation, bool]:
    """The starts that `wait` may complete, and for each whether the two are paired."""
    awaited = {}
    for start in related(wait, transfers.STARTS):
        waits = completion(start).waits
        if wait in waits or (not waits and ops.contains(scope_of(start), wait)):
            awaited[start] = bool(waits)
    return awaited


def related(op: ir.Operation, names: tuple[str, ...]) -> list[ir.Operation]:
    """The ops of the same function that have one of `names`, and may use the same tag as `op`."""
    function = next(outer for outer in ops.ancestors(op) if outer.name == "func.func")
    return [o for o in ops.walk(function) if transfers.kind(o) in names and may_share_tag(op, o)]


def has_unseen_partner(op: ir.Operation) -> bool:
    """Whether another function may hold the wait for this start, or the start for this wait."""
    if scope_of(op).name != "func.func":
        return False
    is_start = transfers.kind(op) in transfers.STARTS
    if completion(op).waits if is_start else any(awaited_by(op).values()):
        return False
    if (tag := transfers.tag_of(op)) is None:
        return not related(op, transfers.WAITS if is_start else transfers.STARTS)
    memory = _memory(tag.buffer)
    is_private = all(
        transfers.kind(u) in (*transfers.ALL, "memref.dealloc") for u in ops.users(memory)
    )
    return not (is_private and ops.producer(memory, *ops.ALLOCATIONS))


def may_outlast_function(start: ir.Operation) -> bool:
    return scope_of(start).name == "func.func" and not completion(start).waits


def scope_of(op: ir.Operation) -> ir.Operation:
    """The pipeline around the op, which awaits all that it starts, or else the function."""
    around = ops.ancestors(op)
    return next(o for o in around if transfers.AWAITS_ALL in o.attributes or o.name == "func.func")


def may_share_tag(first: ir.Operation, second: ir.Operation, at_once: bool = False) -> bool:
    """With `at_once`, the values that both ops use have not changed from one to the other."""
    keys, other_keys = transfers.keys_of(first), transfers.keys_of(second)
    if keys or other_keys:
        return any(_may_be_equal(key, other) for key in keys for other in other_keys)
    one, other = transfers.tag_of(first), transfers.tag_of(second)
    if one is None or other is None:
        return one is None and other is None
    if (memory := _memory(one.buffer)) != (other_memory := _memory(other.buffer)):
        return not (_is_own_memory(memory) and _is_own_memory(other_memory))
    box, other_box = tag_box(one), tag_box(other)
    if box is None or other_box is None or box.base != other_box.base:
        return True
    return not any(
        (left - right).constant and (at_once or not left.terms)
        for left, right in zip(box.offsets, other_box.offsets)
    )


def tag_box(tag: Element) -> Window | None:
    indices = indices_of(tag)
    if indices is None:
        return None
    if not indices:
        return window_of(tag.buffer)
    return window_of(tag.buffer).narrowed(indices, [Linear(1)] * len(indices))


def commits(op: ir.Operation) -> bool:
    """Whether the op closes a group of `nvgpu` copies."""
    if op.name != transfers.ASYNC_WAIT:
        return op.name == transfers.ASYNC_COMMIT
    copy = ops.producer(op.operands[0], transfers.ASYNC_COPY)
    if copy is None:
        return False
    between = ops.between(copy, ops.ancestor_in(copy.block, op) or copy)[1:-1]
    return not any(other.name == transfers.ASYNC_COMMIT for other in between)


def _may_be_equal(key: ir.Value, other: ir.Value) -> bool:
    makers = [ops.producer(value) for value in (key, other)]
    if all(op is not None and transfers.kind(op) == transfers.WHOLE_START for op in makers):
        return key == other
    numbers = ops.constant(key), ops.constant(other)
    return key.type == other.type and (None in numbers or numbers[0] == numbers[1])


def _by_value(start: ir.Operation, key: ir.Value) -> Completion:
    obstacle = None
    for op, twins in _later(start):
        if transfers.kind(op) == transfers.WHOLE_WAIT and may_share_tag(start, op):
            if twins is not None and any(_same(v, key, twins) for v in transfers.keys_of(op)):
                return Completion((op,))
            obstacle = obstacle or op
    return Completion(obstacle=obstacle)


def _by_tag(start: ir.Operation) -> Completion:
    waits: list[ir.Operation] = []
    for op, twins in _later(start):
        is_wait = transfers.kind(op) in transfers.DMA_WAITS
        if is_wait and twins is not None and _same_tag(start, op, twins):
            waits.append(op)
        elif may_share_tag(start, op, at_once=twins == {}) and (waits or is_wait):
            return Completion(tuple(waits), obstacle=op)
    return Completion(tuple(waits))


def _by_groups(start: ir.Operation) -> Completion:
    commit, groups_after, is_exact = None, 0, True
    for op, twins in _later(start):
        is_sure = twins == {}
        if commits(op):
            if commit is None and not is_sure:
                return Completion(obstacle=op)
            groups_after += commit is not None and is_sure
            commit, is_exact = commit or op, is_exact and is_sure
        if op.name == transfers.ASYNC_WAIT and commit is not None:
            if is_sure and transfers.groups_left(op) <= groups_after:
                return Completion((op,), commit)
            if not (is_sure and is_exact):
                return Completion(obstacle=op)
    return Completion()


def _later(start: ir.Operation) -> Iterator[tuple[ir.Operation, _Twins | None]]:
    """The transfer ops that may run after `start`, in order; with twins if they are sure to."""
    op = start
    while True:
        siblings = ops.children(op.block)
        for sibling in siblings[siblings.index(op) + 1 :]:
            for inner in ops.walk(sibling):
                if transfers.kind(inner) in transfers.ALL:
                    yield inner, _twins(inner, start, op)
        op = op.parent
        if op.name not in _LEFT_AT_THE_END or transfers.AWAITS_ALL in op.attributes:
            return
        if op.name in _LOOPS:  # there may be another iteration
            yield from (
                (inner, None) for inner in ops.walk(op) if transfers.kind(inner) in transfers.ALL
            )


def _twins(later: ir.Operation, start: ir.Operation, holder: ir.Operation) -> _Twins | None:
    """None unless `later`, which is in or below the block of `holder`, runs if `start` has."""
    theirs, twins = _regions_between(start, holder.parent), _Twins()
    for op, block in _regions_between(later, holder.parent):
        if op.name == "scf.execute_region" and len(op.regions[0].blocks) == 1:
            continue
        matches = (
            (other, other_block)
            for other, other_block in theirs
            if op.name == other.name
            and op.name in (*_LOOPS, "scf.if", "affine.if")
            and (block == ops.body(op)) == (other_block == ops.body(other))
            and _same_inputs(op, other, twins)
        )
        if (match := next(matches, None)) is None:
            return None
        theirs.remove(match)
        twins.update(zip(list(block.arguments)[:1], match[1].arguments))
    return twins


def _regions_between(op: ir.Operation, outer: ir.Operation) -> list[tuple[ir.Operation, ir.Block]]:
    """The ops between `outer` and `op`, outermost first, each with its block around `op`."""
    path = []
    while op.parent != outer:
        path.append((op.parent, op.block))
        op = op.parent
    return path[::-1]


def _same_tag(start: ir.Operation, wait: ir.Operation, twins: _Twins) -> bool:
    started, awaited = transfers.tag_of(start), transfers.tag_of(wait)
    if started is None or awaited is None:
        return False
    box, other = tag_box(started), tag_box(awaited)
    offsets = other and [offset.remapped(twins) for offset in other.offsets]
    if box and other and box.base == other.base and box.offsets == offsets:
        return True
    pairs = zip([awaited.buffer, *awaited.inputs], [started.buffer, *started.inputs])
    return str(started.map) == str(awaited.map) and all(_same(*pair, twins) for pair in pairs)


def _same(later: ir.Value, earlier: ir.Value, twins: _Twins, depth: int = 0) -> bool:
    """Whether the two values are computed in the same way."""
    if twins.get(later, later) == earlier:
        return True
    one, other = ops.producer(later), ops.producer(earlier)
    if one is None or other is None or one.name != other.name or later.type != earlier.type:
        return False
    if isinstance(later.type, ir.IndexType) and linear(later).remapped(twins) == linear(earlier):
        return True
    is_pure = one.name.startswith("arith.") or one.name in ("affine.apply", "affine.min")
    is_pure = is_pure or one.name == "memref.subview"
    return is_pure and len(one.results) == 1 and _same_inputs(one, other, twins, depth + 1)


def _same_inputs(later: ir.Operation, earlier: ir.Operation, twins: _Twins, depth: int = 0) -> bool:
    if depth > 8 or _attributes(later) != _attributes(earlier):
        return False
    count = 3 if later.name == "scf.for" else None  # its carried values do not matter
    ours, theirs = list(later.operands)[:count], list(earlier.operands)[:count]
    return len(ours) == len(theirs) and all(_same(*p, twins, depth) for p in zip(ours, theirs))


def _attributes(op: ir.Operation) -> dict[str, ir.Attribute]:
    return {name: op.attributes[name] for name in op.attributes}


def _memory(view: ir.Value) -> ir.Value:
    while (op := ops.producer(view)) is not None and (source := op_models.viewed(op)) is not None:
        view = source
    return view


def _is_own_memory(buffer: ir.Value) -> bool:
    """Whether no other value that is not a view stands for the same tags."""
    if ops.producer(buffer) is not None:
        return ops.producer(buffer, *ops.ALLOCATIONS) is not None
    function = ops.scope(buffer)
    return function.name == "func.func" and buffer.owner == ops.body(function)
