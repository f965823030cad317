"""The count of SASS instructions, on loops whose trips are known."""

from collections import Counter
from dataclasses import replace

import pytest
from helpers.gpu import F16, TENSOR_CORES, built

pytestmark = pytest.mark.slow
# It stores 16 bytes a / b times, and then 4 bytes unless a is odd.
DIVIDING = """.version 7.8
.target sm_80
.address_size 64
.visible .entry k(.param .u64 out, .param .sBITS a, .param .sBITS b) {
  .reg .pred p; .reg .b64 at; .reg .bBITS x, y, left; .reg .b32 word;
  ld.param.u64 at, [out]; ld.param.sBITS x, [a]; ld.param.sBITS y, [b];
  cvta.to.global.u64 at, at; mov.b32 word, %tid.x;
  div.sBITS left, x, y;
AGAIN:
  st.global.v4.b32 [at], {word, word, word, word}; add.s64 at, at, 16;
  sub.sBITS left, left, 1; setp.gt.sBITS p, left, 0;
  @p bra AGAIN;
  and.bBITS x, x, 1; setp.eq.bBITS p, x, 0;
  @p st.global.b32 [at], word;
  ret;
}"""


@pytest.fixture(autouse=True)
def figures():
    pytest.importorskip("triton")
    import sass_figures

    return sass_figures


@pytest.mark.parametrize("chip", ["sm_80", "sm_90a"])
@pytest.mark.parametrize("bits", [32, 64])
def test_a_thread_takes_the_path_that_its_parameters_choose(figures, chip, bits):
    assembled = figures.Assembled(DIVIDING.replace("BITS", str(bits)), "k", chip)
    large = 2 ** (bits - 8) + 12345
    for a, b in [(7, 7), (1000, 7), (-1001, -13), (37 * large, large), (37 * large - 1, large)]:
        (warp,) = assembled.warps(figures.Run(1, 32, [1 << 32, a, b], 0))
        widths = [figures.store_bytes(op) for op in warp.effective.elements() if op.opcode == "STG"]
        assert sorted(widths) == [4] * (a % 2 == 0) + [16] * (a // b)


def test_a_trip_is_counted_on_both_sides_and_held_against_the_goal():
    import cuda_sass

    row = cuda_sass.ROWS["matmul-sm_80"]
    program = built(F16, TENSOR_CORES, bm=64, bn=64, wm=32, wn=32)
    _, own = cuda_sass.ours(row, program)
    _, peer = cuda_sass.tritons(row, program.params, own.warps)
    # A warp's 32 x 32 x 32 is 2 x 4 x 2 matrix instructions, and a thread copies 4 x 16 bytes.
    assert [(f.warps, f.loop["HMMA"], f.loop["LDGSTS"]) for f in (own, peer)] == [(4, 16, 4)] * 2
    assert own.barriers == 1 and cuda_sass.print_comparison(peer, peer)
    worse = {
        "loop": peer.loop + Counter(BAR=1),
        "registers": peer.registers * 1.11,
        "store_bytes": 8,
    }
    for name, value in (worse | {"spilled_bytes": 4, "serialized": ["a warning"]}).items():
        assert not cuda_sass.print_comparison(replace(peer, **{name: value}), peer), name
