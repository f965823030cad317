"""What the PTX simulator must not let pass, on kernels written by hand."""

import numpy as np
import pytest

from transform_interp.backends.cuda.simulator.device import SimulatedQueue, Simulator
from transform_interp.backends.cuda.simulator.parser import Fault
from transform_interp.program.device_plan import Launch, Parameter


def run(body, blocks=1, threads=64):
    """%rd0 is the address of one word, %r0 the thread's number and %r1 the block's."""
    text = f""".visible .entry k(.param .u64 word, .param .align 2 .b8 half[2])
{{
    .reg .pred %p<2>;
    .reg .b16 %rs<1>;
    .reg .b32 %r<4>;
    .reg .b64 %rd<1>;
    ld.param.b64 %rd0, [word];
    mov.u32 %r0, %tid.x;
    mov.u32 %r1, %ctaid.x;
    {body}
    ret;
}}"""
    queue, found = SimulatedQueue(Simulator(text.encode())), np.zeros(1, np.int32)
    word = queue.allocate(4)
    launch = Launch("k", (Parameter("int32", 0, written=True),), 0, threads, 0)
    queue.launch(launch, blocks, [word], [np.array(1.5, np.float16)])
    queue.download(word, found)
    return found


def only(thread, instruction, block=0):
    return f"setp.eq.u32 %p0, %r0, {thread}; setp.eq.and.u32 %p1, %r1, {block}, %p0; @%p1 {instruction};"


READ, WRITE = "ld.global.b32 %r2, [%rd0]", "st.global.b32 [%rd0], %r0"


@pytest.mark.parametrize("first", [READ, WRITE])
def test_a_race_between_blocks_that_are_not_simulated_together(first):
    with pytest.raises(Fault, match=r"thread 0 of block 99 writes .* thread 0 of block 0"):
        run(only(0, first) + only(0, WRITE, block=99), blocks=100)


def test_later_reads_do_not_hide_one_that_races():
    reads = "".join(only(thread, READ) for thread in (40, 1, 2))
    with pytest.raises(Fault, match="thread 40 of block 0 read with no barrier"):
        run(reads + "bar.warp.sync -1;" + only(3, WRITE))
    assert run(reads + "bar.sync 0;" + only(3, WRITE)) == 3


def test_a_division_by_zero():
    with pytest.raises(Fault, match="division by zero"):
        run("div.u32 %r2, 6, %r0;")
    assert run(only(2, "div.u32 %r0, 6, %r0") + "bar.sync 0;" + only(2, WRITE).replace("setp.eq.u32 %p0, %r0, 2;", "")) == 3  # fmt: skip


def test_a_scalar_of_16_bits():
    found = run("ld.param.b16 %rs0, [half];" + only(0, "st.global.b16 [%rd0], %rs0"))
    assert found.view(np.float16)[0] == 1.5
