"""Divides a kernel's ops into groups, each of which one loop nest can compute."""

from collections.abc import Callable
from dataclasses import dataclass, field

from .structure import Op, Operand


@dataclass
class Group:
    """`main` is the op whose loops hold the others.

    `fill` initializes it, `producers` compute its inputs, by their numbers, and `after` are
    elementwise ops that follow it. `before` are any other earlier ops, which agree with it on the
    first `shared_axes` axes of their results.
    """

    kind: str  # "attention", "reduction", "rows" or "elementwise"
    main: Op
    fill: Op | None = None
    producers: dict[int, Op] = field(default_factory=dict)
    after: list[Op] = field(default_factory=list)
    before: list[Op] = field(default_factory=list)
    shared_axes: int = 0

    @property
    def ops(self) -> list[Op]:
        found = [self.main, self.fill, *self.producers.values(), *self.after, *self.before]
        by_number = {op.number: op for op in found if op}
        return [by_number[number] for number in sorted(by_number)]


def alone(op: Op) -> Group:
    if op.kind == "softmax":
        return Group("rows", op, shared_axes=op.reductions[0])
    return Group("reduction" if op.reductions else "elementwise", op)


def right_factor(op: Op) -> int | None:
    """The input that alone varies along a row of the result, as B does in A @ B."""
    users = [
        n for n, operand in enumerate(op.inputs) if op.parallel and operand.uses(op.parallel[-1])
    ]
    is_plain = len(users) == 1 and users[0] < 2 and op.parallel[-1] in op.inputs[users[0]].axes
    return users[0] if is_plain and len(op.inputs) >= 2 else None


def sums_bytes(op: Op) -> bool:
    """Whether the op may suit the dot-product instructions."""
    elements = [operand.element for operand in op.inputs[:2]] + [op.result.element]
    return bool(op.reductions) and elements == ["i8", "i8", "i32"] and right_factor(op) is not None


class Grouper:
    def __init__(self, ops: list[Op], wanted: list[Op]) -> None:
        self.ops, self.free = ops, {op.number for op in wanted}

    def groups(self, finds_attention: bool, fuses_producers: bool) -> list[Group]:
        """In source order. The heaviest ops choose their neighbours first."""
        makers: list[Callable[[Op], Group | None]] = [self._attention] * finds_attention
        makers += [lambda op: self._product(op, fuses_producers), self._rows]
        found = []
        for make in makers:
            for op in reversed(self.ops):
                if op.number in self.free and (group := make(op)):
                    self.free -= {member.number for member in group.ops}
                    found.append(group)
        return sorted(found, key=lambda group: group.main.number)

    def _source(self, user: Op, operand: Operand) -> Op | None:
        """The operand's producer, if it is still free to be fused with `user`."""
        if operand.producer is None or operand.producer not in self.free:
            return None
        op = self.ops[operand.producer]
        is_near = op.block == user.block and op.number < user.number
        # A buffer that the kernel's own loop fills may be a ring, and is better left whole.
        is_movable = op.on_tensors or op.kind == "fill" or not op.is_in_loop
        return op if is_near and is_movable and len(op.result.axes) == len(operand.axes) else None

    def _private_source(self, user: Op, operand: Operand, kind: str) -> Op | None:
        op = self._source(user, operand)
        return op if op and op.kind == kind and op.users == [user.number] else None

    def _fill(self, op: Op) -> Op | None:
        fill = self._source(op, op.result)
        return fill if fill and fill.kind == "fill" and fill.users[:1] == [op.number] else None

    def _only_user(self, op: Op) -> Op | None:
        if len(op.users) != 1 or op.users[0] not in self.free:
            return None
        user = self.ops[op.users[0]]
        return user if any(self._source(user, each) is op for each in user.inputs) else None

    def _attention(self, op: Op) -> Group | None:
        """A product whose weights come from another product, through a reduction."""
        if op.kind != "contraction" or not op.on_tensors or len(op.parallel) < 2:
            return None
        before: list[Op] = []
        reached = [(op, op.inputs[0]), (op, op.result)]
        for user, operand in reached:
            if (source := self._source(user, operand)) and source not in before:
                before.append(source)
                sources = source.outputs if source.is_product else source.operands
                reached += [(source, each) for each in sources]
        has_rows = any(each.kind in ("reduction", "softmax") for each in before)
        if not has_rows or sum(each.is_product for each in before) != 1:
            return None
        group = Group("attention", op, before=before)
        # The division by the weights' total may come after the product.
        if (last := self._only_user(op)) and last.kind == "elementwise":
            for total in filter(None, (self._source(last, each) for each in last.inputs)):
                summed = [self._source(total, each) for each in total.inputs]
                if total.kind == "reduction" and any(source in before for source in summed):
                    before += filter(None, [total, self._fill(total)])
                    group.after = [last]
        return group

    def _product(self, op: Op, fuses_producers: bool) -> Group | None:
        if not op.is_product and not sums_bytes(op):
            return None
        group, last = Group("reduction", op, self._fill(op)), op
        for number, operand in enumerate(op.inputs[:2] * (fuses_producers and op.on_tensors)):
            source = self._private_source(op, operand, "elementwise")
            if source and None not in operand.axes and len(source.outputs) == 1:
                group.producers[number] = source
        while (user := self._only_user(last)) and user.kind == "elementwise":
            read = [each.axes for each in user.inputs if each.producer == last.number]
            if any(axes != user.result.axes for axes in read):
                break
            group.after.append(last := user)
        # Sums over groups of quantized weights are scaled, and then summed again.
        if sums_bytes(op) and not op.is_product and last is op and user and user.reductions:
            group.after.append(user)
        return group

    def _rows(self, last: Op) -> Group:
        """An op with the producers of which each of its rows needs only a row or a few."""
        group = alone(last)
        if last.kind == "softmax":
            shared = group.shared_axes
        else:
            shared = len(last.parallel) - (not last.reductions and len(last.parallel) > 1)
        members = [last]
        for op in reversed(self.ops[: last.number]):
            edges = [
                (u, each) for u in members for each in u.operands if self._source(u, each) is op
            ]
            if not edges or not set(op.users) <= {member.number for member in members}:
                continue
            common = min(_common_axes(*edge) for edge in edges)
            common = min(common, op.reductions[0]) if op.kind == "softmax" else common
            is_whole_rows = len(last.parallel) > 1 or last.reductions or not op.reductions
            if min(common, shared) > 0 and is_whole_rows:
                members.insert(0, op)
                shared = min(common, shared)
        before = members[:-1]
        if last.is_trivial:
            return group
        if group.kind == "reduction" and all(op.kind == "fill" for op in before):
            return Group("reduction", last, self._fill(last))
        is_flat = all(not op.reductions and len(op.sizes) == len(last.sizes) for op in members)
        return Group("elementwise" if is_flat else "rows", last, before=before, shared_axes=shared)


def _common_axes(user: Op, operand: Operand) -> int:
    """How many of the operand's first axes follow those of the user's result."""
    pairs = zip(operand.subscripts, user.result.axes)
    same = [subscript == {d: 1} for subscript, d in pairs]
    return [*same, False].index(False)
