"""The steps for the ops that start and await transfers, in each form that the IR may have."""

from collections.abc import Callable, Hashable, Sequence

from mlir import ir

from ...ir import op_models, ops, transfers
from ...program.interface import THREAD_PREFIX
from ...transforms.dma.forms import CHANNEL_ARGUMENT
from . import views
from .arithmetic import Term, constant, lifted, product
from .events import Event, Job, Start, Wait, append, ticks
from .terms import Step, Terms
from .values import fixed
from .views import BUFFER
from .work import WorkSteps, copied

Tag = Callable[[], Hashable]
HAND_OVER = f"@{THREAD_PREFIX}hand_over"
_TOKEN = "token"


class StartSteps:
    def __init__(self, term: Terms, work: WorkSteps) -> None:
        self.term, self.work, self.costs, self.walk = term, work, term.costs, term.walk
        self.threads: dict[ir.Value, str] = {}

    def of(self, op: ir.Operation) -> Step | None:
        """None if the op is neither a start nor a wait."""
        name, kind = op_models.name_of(op), transfers.kind(op)
        if name.startswith(f"@{THREAD_PREFIX}"):
            return self._wait(self._token_tags(op.operands[1:])) if name.endswith("_wait") else None
        for start, wait in self.costs.dma_functions:
            if name in (f"@{start}", f"@{wait}"):
                tag = self._numbered(op.operands[0])
                return self._call(op, tag) if name == f"@{start}" else self._wait([tag])
        if kind in transfers.DMA_WAITS:
            return self._wait(self._tags(op))
        if kind not in transfers.DMA_STARTS:
            return None
        tag = self._new_token(op) if len(op.results) else self._tags(op)[0]
        channel = op.attributes.get("channel")
        named = constant(channel.value) if isinstance(channel, ir.IntegerAttr) else None
        if kind != transfers.WHOLE_START:
            transfer = transfers.Transfer(op)
            sides = [transfer.source.buffer, transfer.destination.buffer]
            size = lifted(
                product, self.term(transfer.count), constant(views.element_size(sides[0]))
            )
        elif sides := copied(op, op_models.stated(op)):
            size = self.work.bytes_of(sides[1])
        else:
            return self._in_unit(op, tag)
        return self._start([self.term(side, BUFFER) for side in sides], size, tag, named)

    def _call(self, op: ir.Operation, tag: Tag) -> Step:
        operands = list(op.operands)
        has_channel = (len(operands) - CHANNEL_ARGUMENT) % 3
        counts = [*operands[3:5], *operands[CHANNEL_ARGUMENT + has_channel :: 3]]
        named = self.term(operands[CHANNEL_ARGUMENT]) if has_channel else None
        sides = [self._addressed(op, operands[number]) for number in (2, 1)]
        return self._start(sides, lifted(product, *map(self.term, counts)), tag, named)

    def _addressed(self, call: ir.Operation, address: ir.Value) -> Term:
        """The buffer to whose pointer the address adds an offset."""
        pending = [address]
        for op in filter(None, map(ops.producer, pending)):
            if op.name == "memref.extract_aligned_pointer_as_index":
                return self.term(op.operands[0], BUFFER)
            if op.name in ("arith.addi", "arith.subi", "affine.apply"):
                pending += [value for value in op.operands if value not in pending]
        return constant(self.term.unknown(call))

    def _start(self, sides: list[Term], size: Term, tag: Tag, channel: Term | None) -> Step:
        walk, costs, issue = self.walk, self.costs, ticks(self.costs.machine.dma.issue)

        def step() -> None:
            key, cost = tag(), costs.move(*(fixed(side()) for side in sides), True)
            lane = costs.channel(cost, None if channel is None else fixed(channel()))
            walk.events.append(Start(cost, max(fixed(size()), 0), 1, lane, key, issue))

        return step

    def _in_unit(self, op: ir.Operation, tag: Tag) -> Step:
        """An asynchronous op that computes has a unit of its own, which runs one at a time."""
        steps, walk = self.work.of_buffers(op) or [], self.walk
        lane = f"unit {op_models.name_of(op)}"

        def step() -> None:
            key = tag()
            with walk.apart() as events:
                for each in steps:
                    each()
            walk.events.append(Job(tuple(events), lane, key, is_thread=False))

        return step

    def hand_over(self, call: ir.Operation) -> Callable[[list[Event]], None]:
        """What to do with the events of the job that `call` begins."""
        number = len(self.threads) + 1
        lane = self.threads.setdefault(
            call.operands[0], "copy thread" + f" {number}" * (number > 1)
        )
        tag, walk = self._new_token(call), self.walk

        def submit(events: list[Event]) -> None:
            job = Job(tuple(events), lane, tag(), is_thread=True)
            for event in [job] if self.costs.machine.compute.cores > 1 else events:
                append(walk.events, event)

        return submit

    def _wait(self, tags: list[Tag]) -> Step:
        walk = self.walk

        def step() -> None:
            for tag in tags:
                walk.events.append(Wait(key := tag()))
                if isinstance(key, tuple) and key[0] == _TOKEN:
                    walk.release(key[1])

        return step

    def _tags(self, op: ir.Operation) -> list[Tag]:
        if (element := transfers.tag_of(op)) is not None:
            buffer = self.term(element.buffer, BUFFER)
            place = views.address(self.term, element.buffer, list(element.inputs))
            return [lambda: (fixed(buffer()), fixed(place()))]
        keys = transfers.keys_of(op)
        starts = (
            o
            for o in ops.walk(self.term.context.module)
            if transfers.kind(o) == transfers.WHOLE_START
        )
        is_token = transfers.kind(op) == transfers.WHOLE_WAIT and any(
            keys[0].type in o.results.types for o in starts
        )
        return self._token_tags(keys) if is_token else [self._numbered(keys[0])]

    def _numbered(self, value: ir.Value) -> Tag:
        number = self.term(value)
        return lambda: ("tag", fixed(number()))

    def _token_tags(self, values: Sequence[ir.Value]) -> list[Tag]:
        def tag(value: ir.Value) -> Tag:
            token = self.term(value)
            return lambda: (_TOKEN, fixed(token()))

        return list(map(tag, values))

    def _new_token(self, op: ir.Operation) -> Tag:
        walk, slots = self.walk, [self.term.slot(result) for result in op.results]

        def tag() -> Hashable:
            token = walk.new_token()
            for slot in slots:
                walk.slots[slot] = token
            return _TOKEN, token

        return tag
