"""Our own statements, engines and targets, registered the same way as a plug-in's."""

from ..program.plugins import Plugin
from ..program.targets import BUILT_IN_TARGETS
from ..schedule.statements import queries
from ..schedule.statements.arguments import rank, size, value
from ..schedule.statements.bufferize import bufferize
from ..schedule.statements.canonicalize import canonicalize
from ..schedule.statements.channels_last import channels_last
from ..schedule.statements.convert import convert
from ..schedule.statements.declare import declare
from ..schedule.statements.dma import dma
from ..schedule.statements.functions import length, maximum, minimum, product, range_
from ..schedule.statements.fuse import fuse
from ..schedule.statements.fuse_consumer import fuse_consumer
from ..schedule.statements.fuse_reductions import fuse_reductions
from ..schedule.statements.generalize import generalize
from ..schedule.statements.hoist import hoist
from ..schedule.statements.im2col import im2col
from ..schedule.statements.interchange import interchange
from ..schedule.statements.match import match
from ..schedule.statements.memory import memory
from ..schedule.statements.multibuffer import multibuffer
from ..schedule.statements.navigation import consumers, enclosing_loop, producer
from ..schedule.statements.outline import outline
from ..schedule.statements.pack import pack
from ..schedule.statements.pad import pad
from ..schedule.statements.partition import partition
from ..schedule.statements.peel import peel
from ..schedule.statements.pipeline import pipeline_with
from ..schedule.statements.place import place
from ..schedule.statements.precompute import precompute
from ..schedule.statements.print import print_
from ..schedule.statements.run_tool import run_tool
from ..schedule.statements.simplify import simplify
from ..schedule.statements.split import split
from ..schedule.statements.split_reduction import split_reduction
from ..schedule.statements.stage import stage
from ..schedule.statements.tensorize import tensorize
from ..schedule.statements.tile import tile
from ..schedule.statements.unroll import unroll
from ..schedule.statements.unroll_and_jam import unroll_and_jam
from ..schedule.statements.upstream import decompose, run_pass, run_sequence
from ..schedule.statements.vectorize import vectorize
from ..transforms.dma.engine import DmaEngine
from ..transforms.pipelining.engine import Engine
from .cpu.prefetch_engine import PrefetchEngine
from .cpu.statements.parallel import parallel
from .cpu.statements.prefetch import prefetch
from .cpu.thread_engine import ThreadEngine
from .cuda.engine import AsyncCopyEngine
from .cuda.hopper.engines import ProducerEngine, TmaEngine
from .cuda.statements.tensor_core import tensor_core
from .gpu.engine import BlockEngine
from .gpu.statements.approximate import approximate
from .gpu.statements.map_persistent import map_persistent
from .gpu.statements.map_rows import map_rows
from .gpu.statements.mapping import map_blocks, map_threads, map_warpgroups, map_warps
from .gpu.statements.on_host import on_host
from .vulkan.statements.bind import bind

# In the order of the reference page.
_STATEMENTS = [
    *(match, producer, consumers, enclosing_loop),
    *(simplify, channels_last, partition),
    *(tile, fuse, fuse_consumer, fuse_reductions),
    *(split, split_reduction, interchange, pad, pack, im2col, convert, decompose),
    *(generalize, stage, hoist, vectorize, peel, unroll, unroll_and_jam, parallel, outline),
    *(
        canonicalize,
        bufferize,
        multibuffer,
        pipeline_with({}),
        dma,
        prefetch,
        run_pass,
        run_sequence,
        run_tool,
    ),
    precompute,
    *(declare, tensorize, memory, place),
    *(map_blocks, map_persistent, map_warpgroups, map_warps, map_threads, map_rows),
    *(tensor_core, approximate, on_host, bind),
    *(print_, minimum, maximum, product, length, range_, size, rank, value),
    *(queries.sizes, queries.iterators, queries.input_count, queries.operand_count),
    *(queries.element_type, queries.element_bytes, queries.dimensions, queries.uses_dimension),
    *(queries.is_a, queries.is_constant),
]
# A target's first engine is its default.
_ENGINES = [Engine, ThreadEngine, PrefetchEngine, DmaEngine, AsyncCopyEngine, BlockEngine]
_ENGINES += [TmaEngine, ProducerEngine]
BUILT_IN = Plugin(_STATEMENTS, engines=_ENGINES, targets=list(BUILT_IN_TARGETS.values()))
