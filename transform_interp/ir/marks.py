"""The attributes by which statements tell the GPU targets what to do. The IR stays sequential."""

from dataclasses import dataclass

from mlir import ir

from ..support.errors import Place
from . import ops

BLOCKS, WARPGROUPS, WARPS, THREADS = LEVELS = "blocks", "warpgroups", "warps", "threads"
# On a linalg op whose outputs are held in registers: "vector" or "tensor core".
REGISTERS = "transform_interp.registers"
TENSOR_CORE = "tensor core"
# On the region that holds one iteration of a stage that runs ahead.
PREFETCH_DISTANCE, ASYNCHRONOUS = "transform_interp.lead", "transform_interp.asynchronous"
# On such a region if it completes on an mbarrier, and on the wait for that: the stage's distance.
SIGNALS = "transform_interp.signals"
# On the region of a pipeline with such stages: how many mbarriers each has, by its distance.
MBARRIERS = "transform_interp.mbarriers"
# On that region, if a warpgroup of their own runs the stages.
PRODUCER = "transform_interp.producer"
# On a tensor-core op that may still read its operands until the end of the next iteration.
RELEASES_LATE = "transform_interp.releases_late"
# On a tensor-core op whose results go to global memory by TMA.
STORES_BY_TMA = "transform_interp.stores_by_tma"
# On a loop of `map_rows`: the threads of a block, and the elements that each holds.
ROWS = "transform_interp.rows"
# On a function made by `on_host`, and then on its ops.
HOST = "transform_interp.host"
# On the copy into the one buffer of a carried tensor, whose shape the host must check.
SAME_SHAPE = "transform_interp.same_shape"
# In the text that we print, `SEALED` stands for `NO_INLINE`, which only MLIR 22 parses.
SEALED, NO_INLINE = "transform_interp.sealed", "no_inline"
# On a `vector.contract` that may take subnormal numbers for zero.
FLUSHES = "transform_interp.flush_subnormals"
# On a scalar function that may be approximated, either alone or together with a sum before it.
APPROXIMATE, ALONE, DISTRIBUTED = "transform_interp.approximate", "alone", "distributed"
SHARED_SPACE = 3
BARRIER, COMMIT, WAIT = "gpu.barrier", "nvvm.cp.async.commit.group", "nvvm.cp.async.wait.group"


@dataclass(frozen=True)
class MarkedBy:
    """The statement that put a mark on an op, for the error if the mark cannot be honoured."""

    statement: str
    place: Place


def text(op: ir.Operation, key: str) -> str | None:
    return op.attributes[key].value if key in op.attributes else None


def level_of(op: ir.Operation) -> str | None:
    return text(op, ops.MAPPING)


def levels_around(op: ir.Operation) -> list[str]:
    """The GPU levels of the mapped loops around `op`, innermost first."""
    return list(filter(None, map(level_of, ops.ancestors(op))))


def is_on_host(op: ir.Operation) -> bool:
    return any(HOST in around.attributes for around in (op, *ops.ancestors(op)))
