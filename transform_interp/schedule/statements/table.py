"""The built-ins. Each statement has a file with its signature, checks, rewrite and forwarding."""

from ...backends.cpu.statements.parallel import parallel
from ...backends.cpu.statements.prefetch import prefetch
from ...backends.cuda.statements.tensor_core import tensor_core
from ...backends.gpu.statements.mapping import map_blocks, map_threads, map_warps
from ...backends.gpu.statements.on_host import on_host
from ...backends.vulkan.statements.bind import bind
from .arguments import rank, size, value
from .bufferize import bufferize
from .canonicalize import canonicalize
from .functions import length, maximum, minimum
from .fuse import fuse
from .fuse_consumer import fuse_consumer
from .generalize import generalize
from .hoist import hoist
from .im2col import im2col
from .interchange import interchange
from .match import match
from .multibuffer import multibuffer
from .navigation import consumers, enclosing_loop, producer
from .outline import outline
from .pack import pack
from .pad import pad
from .peel import peel
from .pipeline import pipeline
from .print import print_
from .split import split
from .split_reduction import split_reduction
from .stage import stage
from .tile import tile
from .unroll import unroll
from .unroll_and_jam import unroll_and_jam
from .upstream import decompose, run_pass, run_sequence
from .vectorize import vectorize

_IN_REFERENCE_ORDER = [
    *(match, producer, consumers, enclosing_loop),
    *(tile, fuse, fuse_consumer, split, split_reduction, interchange, pad, pack, im2col, decompose),
    *(generalize, stage, hoist, vectorize, peel, unroll, unroll_and_jam, parallel, outline),
    *(canonicalize, bufferize, multibuffer, pipeline, prefetch, run_pass, run_sequence),
    *(map_blocks, map_warps, map_threads, tensor_core, on_host, bind),
    *(print_, minimum, maximum, length, size, rank, value),
]
BUILTINS = {builtin.signature.name: builtin for builtin in _IN_REFERENCE_ORDER}
