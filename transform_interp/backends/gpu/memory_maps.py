"""Holds each launch's shared memory to the size that a `memory` statement declares.

The offsets are those of `storage.py`, in which all that a block allocates is in shared memory.
"""

from ...ir import marks, ops
from ...program.memories import MemoryMap
from ...support.errors import Refusal
from ...transforms.context import TransformContext
from ...transforms.memories import maps
from ...transforms.memories.declared import Memories
from ...transforms.memories.timeline import Frame, Interval, Item
from .accumulators import accumulators_in
from .nests import nests_in
from .storage import SHARED_ALIGNMENT, lay_out, shared_bytes


def shared_memory_maps(context: TransformContext) -> tuple[MemoryMap, ...]:
    if not (memories := context.state(Memories).values()):
        return ()
    whole, clock = Frame(context.module), 0
    for launch in (n.loops[0].op for n in nests_in(context.module) if n.level == marks.BLOCKS):
        layout = lay_out(launch, accumulators_in(launch, context.aliasing()), context.target)
        whole.bytes = max(whole.bytes, shared_bytes(layout))
        for op, storage in layout.items():
            if storage.first_byte is not None and (live := storage.live) is not None:
                interval = Interval(live.op, clock + live.start, clock + live.end)
                whole.items += [
                    Item(op, whole, [interval], storage.bytes, offset=storage.first_byte)
                ]
        clock += len(ops.walk(launch))
    found = tuple(maps.describe(context, memory, whole) for memory in memories)
    for map_ in found:
        with maps.blaming(context, map_.memory):
            if map_.memory.align > SHARED_ALIGNMENT:
                raise Refusal(f"a GPU aligns its buffers to at most {SHARED_ALIGNMENT} bytes")
        maps.check_fits(context, map_)
    return found
