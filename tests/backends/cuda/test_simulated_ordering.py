"""What orders two accesses in the simulator: named barriers, mbarriers, proxy fences and waits."""

import numpy as np
import pytest
from helpers.ptx import by, run, wait

from transform_interp.runtime.gpu.device import SimulatedFault

FULL, EMPTY = 4096, 4104
WRITE, READ = "st.shared.b32 [%r1], 7;", "ld.shared.b32 %r3, [%r1];"
FIRST, SECOND, THIRD = (range(n, n + 32) for n in (0, 32, 64))
FENCE = "fence.proxy.async;"
STORE = """cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%rd1, {4, 4}], [%r1];
cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;"""


def init(**counts):
    offsets = {"full": FULL, "empty": EMPTY}
    each = (f"mbarrier.init.shared.b64 [%r1+{offsets[name]}], {n};" for name, n in counts.items())
    return by(0, "".join(each)) + "bar.sync 0;"


def arrive(offset):
    return f"mbarrier.arrive.shared.b64 _, [%r1+{offset}];"


def load(column=0, row=0, to=0):
    return f"""mbarrier.arrive.expect_tx.shared.b64 _, [%r1+{FULL}], 128;
    cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes
      [%r1+{to}], [%rd1, {{{column}, {row}}}], [%r1+{FULL}];"""


def fault(body, message, threads=96, **options):
    with pytest.raises(SimulatedFault, match=message):
        run(body, threads, **options)


def test_a_named_barrier_orders_only_those_that_meet_at_it():
    body = by(FIRST, by(0, WRITE) + "bar.arrive 1, 64;") + by(SECOND, "bar.sync 1, 64;" + READ)
    assert (run(body, 96)[0][32:64] == 7).all()
    fault(body + by(THIRD, READ), "thread 64 .* reads .* thread 0 of block 0 wrote")
    fault(by(FIRST, "bar.arrive 1, 64;" + READ) + by(SECOND, by(32, WRITE) + "bar.sync 1, 64;"), "race")  # fmt: skip


def test_order_passes_along_a_chain():
    body = init(full=1) + by(0, WRITE + arrive(FULL))
    body += by(SECOND, wait(FULL, 0) + "bar.sync 2, 64;") + by(THIRD, "bar.sync 2, 64;" + READ)
    assert (run(body, 96)[0][64:] == 7).all()


def test_threads_that_may_be_counted_in_either_round_of_a_barrier():
    fault("bar.sync 1, 64;", "race for barrier 1", 128)
    fault(by(FIRST, "bar.sync 1, 32;") + by(SECOND, "bar.sync 1, 32;"), "race for barrier 1")
    fault(by(range(64), "bar.sync 0, 64;") + "bar.sync 0;", "race for barrier 0")
    fault(by(FIRST, "bar.sync 1, 64;"), "deadlock .* barrier 1, which only 32 of 64")
    fault(by(FIRST, "bar.sync 0; ret;") + "bar.sync 0;", "deadlock .* only some threads")


def ring(release, count=2):
    """The last warp's first thread fills one slot three times, for two warps."""
    produce = "".join(wait(EMPTY, n % 2 ^ 1) + load(row=n) for n in range(3))
    consume = "".join(wait(FULL, n % 2) + READ + release for n in range(3))
    return init(full=1, empty=count) + by(64, produce) + by(range(64), consume)


LEADERS = by(0, arrive(EMPTY)) + by(32, arrive(EMPTY))


def test_a_lane_releases_a_slot_for_its_warp_only_after_they_meet():
    assert (run(ring("bar.warp.sync -1;" + LEADERS), 96, blocks=3)[0][:64] == 32).all()
    assert (run(ring(arrive(EMPTY), 64), 96)[0][:64] == 32).all()
    fault(ring(LEADERS), "thread 64 .* writes .* read with no barrier")


def test_a_count_that_is_too_low_or_too_high():
    fault(ring("bar.warp.sync -1;" + LEADERS, 1), "may count towards phase 0 or 1")
    fault(ring(arrive(EMPTY), 32), "gets over 32 arrivals")
    fault(ring(arrive(EMPTY), 65), "deadlock .* thread 64 waits .* lacks 1 of 65 arrivals")


@pytest.mark.parametrize("waiter_runs_first", [False, True])
def test_a_phase_that_a_waiter_could_miss(waiter_runs_first):
    first, waiter = by(0, arrive(FULL)), by(SECOND, wait(FULL, 0))
    second = by(0, wait(FULL, 0) + arrive(FULL))
    rest = waiter + second if waiter_runs_first else second + waiter
    fault(init(full=1) + first + rest, "wrong phase")


def test_a_wait_that_fails_lets_the_thread_go_on():
    peek = f"mbarrier.test_wait.parity.shared.b64 %p0, [%r1+{FULL}], 0; selp.b32 %r3, 1, 0, %p0;"
    assert not run(init(full=32) + peek + arrive(FULL) + wait(FULL, 0))[0].any()


def test_an_arrival_after_copies_releases_only_the_copies():
    copy = "cp.async.ca.shared.global [%r1+4], [%rd0+8], 4;"
    signal = f"cp.async.mbarrier.arrive.noinc.shared.b64 [%r1+{FULL}];"
    body = init(full=1) + by(0, WRITE + copy + signal) + wait(FULL, 0)
    assert (run(body + "ld.shared.b32 %r3, [%r1+4];")[0] == 2).all()
    fault(body + READ, "wrote with no barrier")
    uncounted = init(full=1) + by(0, WRITE + copy + signal.replace(".noinc", "") + arrive(FULL))
    assert (run(uncounted + wait(FULL, 0) + "ld.shared.v2.b32 {%r2, %r3}, [%r1];")[0] == 2).all()


def test_an_mbarrier_is_not_ordinary_memory():
    use = by(0, f"st.shared.b32 [%r1+{FULL}], 0;")
    fault(init(full=1) + use, "an mbarrier of block 0 holds until mbarrier.inval")
    run(init(full=1) + by(0, f"mbarrier.inval.shared.b64 [%r1+{FULL}];") + use)


OWN_WORD = "shl.b32 %r2, %r0, 2; add.s32 %r2, %r2, %r1;"
FILL = OWN_WORD + "st.shared.b32 [%r2], %r0;"


@pytest.mark.parametrize("corner", [(0, 0), (4, 3), (-4, -1), (12, 0)])
def test_a_box_is_zero_outside_its_tensor(corner):
    body = init(full=1) + by(0, load(*corner)) + wait(FULL, 0) + OWN_WORD
    tensor = np.pad(np.arange(96).reshape(6, 16)[:, :10], 16)
    expected = tensor[16 + corner[1] :, 16 + corner[0] :][:4, :8]
    np.testing.assert_array_equal(run(body + "ld.shared.b32 %r3, [%r2];")[0], expected.ravel())


def test_a_store_is_clipped_to_whole_chunks():
    """As on the hardware, the rows of 10 words are written up to the twelfth."""
    _, found = run(FILL + FENCE + "bar.sync 0;" + by(0, STORE))
    expected = np.arange(1024).reshape(-1, 16)
    expected[4:6, 4:12] = np.arange(16).reshape(2, 8)
    np.testing.assert_array_equal(found, expected.ravel())


def test_a_proxy_fence_counts_anywhere_between_the_write_and_the_read():
    run(FILL + "bar.sync 0;" + by(0, FENCE + STORE))
    run(FILL + "bar.sync 0;" + by(9, FENCE) + "bar.warp.sync -1;" + by(0, STORE))
    for unfenced in FENCE + FILL + "bar.sync 0;", FILL + by(0, FENCE) + "bar.sync 0;":
        fault(unfenced + by(0, STORE), "no fence.proxy.async", 32)
    fault(FILL + "bar.sync 0;" + by(9, FENCE) + by(0, STORE), "no fence.proxy.async", 32)
    fault(FILL + init(full=1) + by(0, load()), "writes .* no fence.proxy.async", 32)


def test_a_wait_for_a_store_to_read_does_not_wait_for_it_to_write():
    after = "ld.global.b32 %r3, [%rd0+272];"
    fault(by(0, STORE + after), "race in global memory: .* a TMA store by thread 0")
    run(by(0, STORE.replace(".read", "") + after))


@pytest.mark.parametrize(
    "transfer, message",
    [
        (load(), "block 0 ends with a TMA transfer in flight"),
        (load(to=64), "misaligned: .* multiple of 128"),
        (load(column=2), "misaligned: .* multiple of 16"),
        (load(to=8192), "out of bounds"),
        (load().replace("%rd1", "%rd0"), "holds no tensor map"),
        (STORE.replace("{4, 4}", "{4, -1}"), "negative coordinate"),
    ],
)
def test_a_transfer_that_is_refused(transfer, message):
    fault(init(full=1) + by(0, transfer), message)


def test_a_map_that_the_driver_would_refuse():
    fault("", "boxes of 4x3", box=(4, 3))


SUMS, A = "{%r4, %r5, %r6, %r7}", "{%r8, %r9, %r10, %r11}"
MULTIPLY = f"wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {SUMS}, {A}, %rd2, 0, 1, 1, 0;"
BEGIN = "mov.b64 %rd2, 0x1000080000; wgmma.fence.sync.aligned;"
COMMIT, FINISH = "wgmma.commit_group.sync.aligned;", "wgmma.wait_group.sync.aligned 0;"


@pytest.mark.parametrize(
    "body, message",
    [
        (MULTIPLY + COMMIT + "mov.b32 %r2, %r4;" + FINISH + "mov.b32 %r3, %r2;", None),
        (MULTIPLY + COMMIT + "mov.b32 %r2, %r4; neg.f32 %r3, %r2;" + FINISH, "neg.f32 .* reads a register"),
        (MULTIPLY + FINISH + "neg.f32 %r3, %r4;", "reads a register"),
        (MULTIPLY + COMMIT + "add.s32 %r8, %r0, 1;" + FINISH, "writes a register"),
        (MULTIPLY + COMMIT + "mov.b32 %r4, 0;" + FINISH, "writes a register"),
        ("add.s32 %r8, %r0, 1;" + MULTIPLY, "needs a wgmma.fence"),
        (by(range(96), MULTIPLY), "needs all 128 threads"),
        ("cvt.u64.u32 %rd2, %r0;" + MULTIPLY, "different descriptors"),
    ],
)  # fmt: skip
def test_the_registers_of_a_wgmma(body, message):
    if message is None:
        run(BEGIN + body, 128)
    else:
        fault(BEGIN + body, message, 128)


def test_a_thread_releases_a_slot_for_its_warpgroup_after_a_wgmma():
    """Its wait says nothing of the other warpgroup."""
    produce = by(256, "".join(wait(EMPTY, n % 2 ^ 1) + load() for n in range(3)))
    for arrivals in (0, 128), (0, 1):
        release = "".join(by(thread, arrive(EMPTY)) for thread in arrivals)
        steps = (wait(FULL, n % 2) + READ + MULTIPLY + COMMIT + FINISH + release for n in range(3))
        body = init(full=1, empty=2) + produce + by(range(256), BEGIN + "".join(steps))
        if 128 in arrivals:
            run(body, 288)
        else:
            fault(body, "which thread 159 of block 0 read", 288)


@pytest.mark.parametrize("operand_is_k_major", [True, False])
def test_an_operand_without_a_swizzle(operand_is_k_major):
    """It is made of 8 x 8 blocks. Here those for the second half of k are 128 bytes further on."""
    b = np.arange(128, dtype=np.float16).reshape(16, 8)
    blocks = b.reshape(2, 8, 8).swapaxes(1, 2) if operand_is_k_major else b
    fill = "mad.wide.u32 %rd2, %r0, 4, %rd0; ld.global.b32 %r4, [%rd2]; st.shared.b32 [%r2], %r4;"
    ones = "mov.b32 %r8, 0x3c003c00; mov.b32 %r9, 0; mov.b32 %r10, 0x40004000; mov.b32 %r11, 0;"
    multiply = MULTIPLY if operand_is_k_major else MULTIPLY.replace("0;", "1;")
    body = OWN_WORD + by(range(64), fill) + FENCE + "bar.sync 0;" + ones + BEGIN + multiply
    given = np.ascontiguousarray(blocks).ravel().view(np.int32)
    found, _ = run(body + COMMIT + FINISH + "mov.b32 %r3, %r5;", 128, given=given)
    expected = (b[:8].sum(0, np.float32) + 2 * b[8:].sum(0, np.float32))[1::2]
    np.testing.assert_array_equal(found.view(np.float32), np.tile(expected, 32))


def test_the_registers_of_a_block_must_add_up():
    def shared_out(producer, consumers):
        fewer = by(range(128), f"setmaxnreg.dec.sync.aligned.u32 {producer};")
        return by(range(128, 384), f"setmaxnreg.inc.sync.aligned.u32 {consumers};") + fewer

    run(shared_out(40, 232), 384, directives=".maxnreg 168")
    fault(shared_out(40, 240), "deadlock .* more registers", 384, directives=".maxnreg 168")
    fault(shared_out(40, 160), "cannot go from 168 to 160", 384, directives=".maxnreg 168")
    fault(shared_out(40, 232), "needs a .maxnreg", 384)
