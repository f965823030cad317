"""The PTX simulator: what it must not let pass, and its layout of fragments."""

import re
import subprocess

import numpy as np
import pytest
from helpers.running import integers

from transform_interp.backends.cuda.simulator import batch
from transform_interp.backends.cuda.simulator.device import SimulatedQueue, Simulator
from transform_interp.backends.cuda.simulator.state import Work
from transform_interp.program.device_plan import Launch, Parameter
from transform_interp.runtime import native
from transform_interp.runtime.gpu.device import SimulatedFault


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
    with pytest.raises(SimulatedFault, match=r"thread 0 of block 99 writes .* thread 0 of block 0"):
        run(only(0, first) + only(0, WRITE, block=99), blocks=100)


def test_later_reads_do_not_hide_one_that_races():
    reads = "".join(only(thread, READ) for thread in (40, 1, 2))
    with pytest.raises(SimulatedFault, match="thread 40 of block 0 read with no barrier"):
        run(reads + "bar.warp.sync -1;" + only(3, WRITE))
    assert run(reads + "bar.sync 0;" + only(3, WRITE)) == 3


def test_a_division_by_zero():
    with pytest.raises(SimulatedFault, match="division by zero"):
        run("div.u32 %r2, 6, %r0;")
    assert run(only(2, "div.u32 %r0, 6, %r0") + "bar.sync 0;" + only(2, WRITE).replace("setp.eq.u32 %p0, %r0, 2;", "")) == 3  # fmt: skip


def test_a_scalar_of_16_bits():
    found = run("ld.param.b16 %rs0, [half];" + only(0, "st.global.b16 [%rd0], %rs0"))
    assert found.view(np.float16)[0] == 1.5


UPSTREAM = """
gpu.func @k(%a: memref<16x16xf16, 3>, %b: memref<16x8xf16, 3>, %c: memref<16x8xf32, 1>) kernel {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f16
  %sums = arith.constant dense<0.0> : vector<16x8xf32>
  %x = vector.transfer_read %a[%c0, %c0], %zero {in_bounds = [true, true]} : memref<16x16xf16, 3>, vector<16x16xf16>
  %y = vector.transfer_read %b[%c0, %c0], %zero {in_bounds = [true, true], permutation_map = affine_map<(k, n) -> (n, k)>} : memref<16x8xf16, 3>, vector<8x16xf16>
  %z = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]} %x, %y, %sums : vector<16x16xf16>, vector<8x16xf16> into vector<16x8xf32>
  vector.transfer_write %z, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x8xf32>, memref<16x8xf32, 1>
  gpu.return
}"""


def test_the_simulator_agrees_with_upstream_on_the_layout_of_fragments():
    """Our compiler and our simulator could share a mistake, so this PTX is MLIR's own."""
    source = UPSTREAM.replace("f16, 3>", "f16, #gpu.address_space<workgroup>>")
    passes = "convert-vector-to-gpu{use-nvgpu},convert-nvgpu-to-nvvm,lower-affine,convert-vector-to-llvm,gpu.module(convert-gpu-to-nvvm{use-bare-ptr-memref-call-conv}),canonicalize,reconcile-unrealized-casts,nvvm-attach-target{chip=sm_80 features=+ptx78},gpu-module-to-binary{format=isa}"  # fmt: skip
    command = [native.llvm_tool("mlir-opt"), f"--pass-pipeline=builtin.module({passes})"]
    printed = subprocess.run(command, input=f"gpu.module @m {{{source}}}", capture_output=True, text=True, check=True).stdout  # fmt: skip
    text = re.sub(r"\\(\w\w)", lambda code: chr(int(code[1], 16)), re.search('assembly = "(.*?)"', printed)[1])  # fmt: skip
    queue = SimulatedQueue(Simulator(text.encode()))
    a, b, c = (
        integers(16, 16, dtype=np.float16),
        integers(16, 8, dtype=np.float16),
        queue.allocate(512),
    )
    parameters = [np.uint64(address).tobytes() for address in (0, 512, c)]
    block = batch.Batch(Work(queue.simulator.entries["k"], parameters, 1, 32, 1024, queue.buffers), range(1))  # fmt: skip
    block.shared.data[:768] = np.frombuffer(a.tobytes() + b.tobytes(), np.uint8)
    block.run()
    np.testing.assert_array_equal(queue.bytes_at(c, 512).view(np.float32).reshape(16, 8), a @ b)
