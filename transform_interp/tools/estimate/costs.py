"""What the machine model says about a kernel's buffers and ops, and what it leaves open."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from mlir import ir

from ...ir import op_models, ops, places, spaces
from ...ir.structured import is_structured
from ...program.interface import THREAD_PREFIX
from ...program.memories import MemoryMap
from ...support.errors import Place
from ...transforms.context import TransformContext
from ...transforms.dma.forms import DmaUsage
from ...transforms.memories.declared import memory_of
from ...transforms.memories.maps import name_and_line
from .events import COMPUTE, COPY, Cost, ticks, ticks_each
from .machine import MAIN, Machine, Memory

ARITHMETIC = "arithmetic"
Origins = dict[Place, tuple[str, ...]]


class Unstated(Exception):
    """The model lacks something. This holds the message that says what."""


@dataclass(frozen=True)
class Buffer:
    """`memory` is its key in the model."""

    name: str
    memory: str
    argument: int | None = None


def names_of(op: ir.Operation) -> tuple[str, ...]:
    """The keys under which a model may state the op's cost, the most specific first."""
    flags = (key for key in op.attributes if isinstance(op.attributes[key], ir.UnitAttr))
    return (*(flags if is_structured(op) else ()), op_models.name_of(op))


def read_origins(context: TransformContext) -> Origins:
    """The linalg op at each place of the kernel. Its rate also holds for its rewrites."""
    origins: Origins = {}
    for op in (op for op in ops.walk(context.module) if op.name.startswith("linalg.")):
        for inner in ops.walk(op):
            if (place := places.place_of(inner.location, context.source)) is not None:
                origins.setdefault(place, names_of(op))
    return origins


class Costs:
    def __init__(
        self,
        context: TransformContext,
        machine: Machine,
        origins: Origins,
        maps: Sequence[MemoryMap],
    ) -> None:
        self.context, self.machine, self.origins = context, machine, origins
        self.buffers: list[Buffer] = []
        self.used_ops: set[str] = set()
        self._numbers: dict[ir.Value | str, int] = {}
        self._channels: dict[str, int] = {}
        # Equal costs must be one object, so that events with them can be joined.
        self.compute, self.move = cache(self._compute), cache(self._move)
        # The view of a ring that fills its arena is folded away, so the arena takes its name.
        self._arenas = {
            m.symbol: " or ".join(
                b.name for b in m.buffers if b.bytes == m.used - sum(m.globals.values())
            )
            for m in maps
        }
        self.dma_functions = context.state(DmaUsage).functions

    def is_walked(self, function: ir.Operation) -> bool:
        """Whether a call takes the time of the function's body."""
        name = ops.symbol_name(function)
        is_special = name.startswith(THREAD_PREFIX) or any(name in p for p in self.dma_functions)
        is_plain = len(function.regions[0].blocks) == 1 and f"@{name}" not in self.machine.ops
        return is_plain and not is_special

    def is_in_arena(self, op: ir.Operation) -> bool:
        """Whether the op is the view that gives a buffer its place in a memory."""
        if op.name != "memref.view":
            return False
        cast = ops.producer(op.operands[0], "memref.memory_space_cast")
        source = ops.producer((cast or op).operands[0], "memref.get_global")
        if source is None or (symbol := source.attributes["name"].value) not in self._arenas:
            return False
        return not self._arenas[symbol] or op in self.context.tracker.identities

    def buffer(self, value: ir.Value) -> int:
        """The number of the buffer that begins at `value`."""
        op = ops.producer(value)
        is_global = op is not None and op.name == "memref.get_global"
        key = f"@{op.attributes['name'].value}" if op is not None and is_global else value
        if key not in self._numbers:
            self._numbers[key] = len(self.buffers)
            is_argument = op is None and ops.scope(value) == self.context.entry
            number = ops.position(value) if is_argument else None
            name = (
                self._arenas.get(key[1:]) or key
                if isinstance(key, str)
                else self._name(value, number)
            )
            self.buffers.append(Buffer(name, self._memory_of(value), number))
        return self._numbers[key]

    def _name(self, value: ir.Value, argument: int | None) -> str:
        if (op := ops.producer(value)) is None:
            return "buffer" if argument is None else f"argument {argument}"
        for user, number in ops.uses(value):
            if user.name == "func.return" and user.parent == self.context.entry:
                return f"result {number}"
        return name_and_line(self.context, op)[0]

    def _memory_of(self, value: ir.Value) -> str:
        space, declared = (
            spaces.written(value.type.memory_space),
            memory_of(self.context, value.type),
        )
        if declared is not None and (
            declared.name in self.machine.memories or str(space) not in self.machine.memories
        ):
            return declared.name
        return str(space or MAIN)

    def _memory(self, buffer: Buffer) -> Memory:
        if buffer.memory not in self.machine.memories:
            table = buffer.memory if buffer.memory.isalnum() else f'"{buffer.memory}"'
            raise Unstated(f"the model has no [memory.{table}], which holds '{buffer.name}'")
        return self.machine.memories[buffer.memory]

    def is_local(self, buffer: int) -> bool:
        return self._memory(self.buffers[buffer]).local

    def _move(self, source: int | None, destination: int | None, by_dma: bool = False) -> Cost:
        """For a copy; or, with one side None, for an op that reads or writes a buffer in place."""
        sides = [None if n is None else self.buffers[n] for n in (source, destination)]
        buffers, dma = [side for side in sides if side is not None], self.machine.dma
        memories = {buffer.memory: self._memory(buffer) for buffer in buffers}
        ports = tuple((f"memory {n}", ticks_each(m.bandwidth)) for n, m in memories.items())
        own = ticks_each(dma.bandwidth if by_dma else self.machine.compute.copy_bandwidth)
        per_byte = max(own, *(each for _, each in ports))
        latency = sum(ticks(memory.latency) for memory in memories.values())
        owner = min(
            reversed(buffers),
            key=lambda b: (b.memory == MAIN, b.name.startswith(("argument ", "result "))),
        )
        first, second = (None if side is None else side.name for side in sides)
        per_run, latency = (ticks(dma.setup), latency) if by_dma else (latency, 0)
        return Cost(COPY, owner.name, per_byte, per_run, first, second, ports, latency)

    def channel(self, cost: Cost, named: int | None) -> str:
        """Buffers whose transfers name no channel take the channels in turn."""
        count = self.machine.dma.channels
        if named is None:
            named = self._channels.setdefault(cost.name, len(self._channels) % count)
        if not 0 <= named < count:
            raise Unstated(f"'{cost.name}' uses channel {named}, but [dma] has channels = {count}")
        return f"channel {named}"

    def key_of(self, op: ir.Operation, around: tuple[str, ...] | None = None) -> str:
        """The name by which the op's time is stated and reported.

        `around` are the names of the linalg op that it is in, or by default that it came from.
        """
        own = names_of(op)
        if around is None:
            is_named = op.name != "linalg.generic" and (
                is_structured(op) or op_models.is_foreign(op)
            )
            place = None if is_named else places.place_of(op.location, self.context.source)
            around = self.origins.get(place, ()) if place else ()
            around = around or (own if is_structured(op) or is_named else (ARITHMETIC,))
        candidates = (*around, *own) if is_structured(op) else (*own, *around)
        return next((name for name in candidates if name in self.machine.ops), around[-1])

    def _compute(self, key: str) -> Cost:
        stated = self.machine.ops.get(key)
        self.used_ops.add(key)
        rate = self.machine.compute.rate if stated is None else stated.rate
        if stated is None and rate is None:
            raise Unstated(f'the model has no rate in [compute], and no [op."{key}"]')
        time = ticks(stated.time or 0) if stated else 0
        return Cost(COMPUTE, key, ticks_each(rate) if rate else 0, time)
