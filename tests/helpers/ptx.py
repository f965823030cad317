"""Runs a few lines of PTX in the simulator."""

import numpy as np

from transform_interp.backends.cuda.simulator.device import SimulatedQueue, Simulator
from transform_interp.program.device_plan import Launch, Parameter
from transform_interp.runtime.gpu.tensor_maps import BoundMap

WORDS = 1024


def run(body, threads=32, blocks=1, given=None, statistics=None, directives="", box=(4, 8)):
    """Returns what each thread of the first block leaves in %r3, and the global buffer.

    %r0 is the thread's number, and %r1 the address of 8 KB of shared memory. %rd0 is the address
    of a buffer of words that starts as `given`, and %rd1 that of a tensor map for it, as 6 x 10
    words in rows that are 16 apart.
    """
    text = f""".extern .shared .align 1024 .b8 shared[];
.visible .entry k(.param .u64 data, .param .u64 out, .param .align 64 .b8 map[128]) {directives}
{{
    .reg .pred %p<4>; .reg .b32 %r<12>; .reg .b64 %rd<4>;
    ld.param.b64 %rd0, [data]; mov.b64 %rd1, map; cvta.param.u64 %rd1, %rd1;
    mov.u32 %r0, %tid.x; mov.u32 %r1, shared;
    {body}
    ld.param.b64 %rd0, [out]; mad.wide.u32 %rd0, %r0, 4, %rd0; st.global.b32 [%rd0], %r3;
    ret;
}}"""
    queue = SimulatedQueue(Simulator(text.encode(), statistics))
    data = np.arange(WORDS, dtype=np.int32) if given is None else given.copy()
    results = np.zeros(threads, np.int32)
    buffers = [queue.allocate(data.nbytes), queue.allocate(results.nbytes)]
    queue.upload(data, buffers[0])
    map_ = queue.encode(BoundMap(buffers[0], np.dtype(np.int32), (6, 10), (64,), box, 0))
    parameters = Parameter("int32", 0, written=True), Parameter("int32", 1)
    queue.launch(Launch("k", parameters, 0, threads, 8192), blocks, buffers, [map_])
    queue.download(buffers[0], data)
    queue.download(buffers[1], results)
    return results, data


def by(threads, body):
    """Only one thread, or a range of them, runs the body."""
    first, count = (threads, 1) if isinstance(threads, int) else (threads.start, len(threads))
    skip = f"sub.u32 at, %r0, {first}; setp.ge.u32 other, at, {count}; @other bra after;"
    return f"{{ .reg .pred other; .reg .b32 at; {skip}\n{body}\nafter: }}"


def wait(offset, parity):
    test = f"mbarrier.try_wait.parity.shared.b64 done, [%r1+{offset}], {parity};"
    return f"{{ .reg .pred done; again: {test} @!done bra again; }}"
