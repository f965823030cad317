"""What single instructions do in the simulator, what it reads as PTX, and what it counts."""

import numpy as np
import pytest
from helpers.ptx import by, run

from transform_interp.backends.cuda.simulator.parser import Source, parse
from transform_interp.backends.cuda.simulator.traffic import Statistics
from transform_interp.runtime.gpu.device import SimulatedFault

LANE = np.arange(32)


@pytest.mark.parametrize(
    "body, expected",
    [
        ("shfl.sync.bfly.b32 %r3, %r0, 5, 31, -1;", LANE ^ 5),
        ("shfl.sync.up.b32 %r3, %r0, 3, 0, -1;", np.where(LANE < 3, LANE, LANE - 3)),
        ("shfl.sync.down.b32 %r3, %r0, 2, 0x181f, -1;", np.where(LANE % 8 < 6, LANE + 2, LANE)),
        ("shfl.sync.idx.b32 %r3, %r0, 9, 0x181f, -1;", LANE // 8 * 8 + 1),
        ("shfl.sync.down.b32 %r2|%p0, %r0, 4, 31, -1; selp.b32 %r3, 1, 0, %p0;", LANE < 28),
        ("setp.lt.u32 %p0, %r0, 5; vote.sync.ballot.b32 %r3, %p0, -1;", 31),
        ("setp.lt.u32 %p0, %r0, 5; vote.sync.all.pred %p1, %p0, -1; selp.b32 %r3, 1, 0, %p1;", 0),
        ("redux.sync.add.s32 %r3, %r0, -1;", 496),
        (by(range(4, 8), "redux.sync.min.u32 %r3, %r0, 0xf0;"), np.where(LANE // 4 == 1, 4, -1)),
        ("elect.sync _|%p0, -1; selp.b32 %r3, 1, 0, %p0;", LANE == 0),
        ("sub.s32 %r2, %r0, 4; min.relu.s32 %r3, %r2, 9;", np.clip(LANE - 4, 0, 9)),
        ("bmsk.clamp.b32 %r3, 4, %r0;", (2**LANE - 1 << 4).astype(np.int32)),
        ("szext.clamp.s32 %r3, %r0, 3;", (LANE + 4) % 8 - 4),
        ("lop3.b32 %r3, %r0, 6, 17, 0x6a;", LANE & 6 ^ 17),
        ("clz.b32 %r2, %r0; popc.b32 %r3, %r2;", [bin(32 - n.bit_length()).count("1") for n in range(32)]),
        ("ex2.approx.ftz.f32 %r3, 0fC3020000;", 0),
        ("ex2.approx.f32 %r3, 0fC3020000;", 1 << 19),
        ("mul.rm.f32 %r3, 0f7F000000, 0f40000000;", 0x7F7FFFFF),
        ("mul.rm.f32 %r3, 0f3F800001, 0fBF800001;", 0xBF800003 - 2**32),
        ("mul.rz.f32 %r3, 0f3F800001, 0fBF800001;", 0xBF800002 - 2**32),
        ("cvt.rn.bf16x2.f32 %r3, 0f40000000, 0f3F800000;", 0x40003F80),
        ("mov.b32 %r3, 1; { .reg .b32 %r3; mov.b32 %r3, 2; } /* ; } */ add.s32 %r3, %r3, 4; // }", 5),
    ],
)  # fmt: skip
def test_an_instruction(body, expected):
    np.testing.assert_array_equal(run(body)[0], expected)


def test_a_copy_reads_only_its_source_size():
    """The buffer ends with the bytes that are read, and a size of 0 has an address in no buffer."""
    body = """shl.b32 %r2, %r0, 4; add.s32 %r2, %r2, %r1; min.u32 %r4, %r0, 12;
    setp.eq.u32 %p0, %r0, 0; selp.b64 %rd2, 0, %rd0, %p0;
    cp.async.cg.shared.global [%r2], [%rd2], 16, %r4; cp.async.wait_all;
    ld.shared.b32 %r3, [%r2+8];"""
    found, _ = run(body, given=np.array([1, 2, 0x04030201], np.int32))
    assert found.tolist() == [0] * 9 + [1, 0x201, 0x30201] + [0x4030201] * 20


@pytest.mark.parametrize(
    "body, message",
    [
        ("\n\nadd.s32 %r3, %r0 %r1;", "cannot read line 9 of the PTX: add.s32"),
        (".callprototype ()_ ();", "cannot read line 7"),
        ("} add.s32 %r3, %r0, 1;", "cannot read line 7"),
        ("{ inner: } bra inner;", "a label that does not exist"),
        ("{ .reg .b32 t; } mov.b32 %r3, t;", "does not know the operand t of mov.b32 at line 7"),
        ("mov.f32 %r3, 1.5;", "does not know the operand 1.5"),
        ("min.s32 %r3, %r0, %r1, %r2;", "does not know min.s32 at line 7"),
        ("ret; pmevent 1;", "does not know pmevent at line 7"),
        (by(range(16), "shfl.sync.bfly.b32 %r3, %r0, 16, 31, 0xffff;"), "does not take part"),
        (by(0, "shfl.sync.bfly.b32 %r3, %r0, 1, 31, -1;") + "bar.sync 0;", "deadlock"),
        ("cp.async.cg.shared.global [%r1], [%rd0], 8;", "cannot copy 8 bytes"),
        ("st.shared.b32 [%r1], %r0;", "writes too"),
    ],
)
def test_what_is_refused(body, message):
    with pytest.raises(SimulatedFault, match=message):
        run(body)


def test_an_instruction_keeps_its_source():
    text = '.entry k() {\n.loc 1 7 3\nret;\n}\n.file 1 "a//b.sched"\n.section .debug_info { .b8 1 }'
    assert parse(text)["k"].instructions[0].source == Source("a//b.sched", 7, 3)


def counted(stride, instruction, space, shift=0):
    """Lane n has the address (n >> shift) * stride."""
    address = f"shr.u32 %r2, %r0, {shift}; mad.wide.u32 %rd2, %r2, {stride}, %rd0; mad.lo.s32 %r2, %r2, {stride}, %r1;"  # fmt: skip
    run(f"{address}\n{instruction}", statistics=(statistics := Statistics()))
    (traffic,) = (found for (by, at), found in statistics.items() if (by.line, at) == (8, space))
    return traffic.transactions, traffic.fewest


@pytest.mark.parametrize(
    "stride, instruction, expected",
    [
        (4, "ld.shared.b32 %r3, [%r2];", (1, 1)),
        (0, "ld.shared.b32 %r3, [%r2];", (1, 1)),
        (2, "ld.shared.u16 %r3, [%r2];", (1, 1)),
        (8, "ld.shared.b32 %r3, [%r2];", (2, 1)),
        (128, "st.shared.b32 [%r2], %r0;", (32, 1)),
        (132, "st.shared.b32 [%r2], %r0;", (1, 1)),
        (8, "ld.shared.v2.b32 {%r3, %r4}, [%r2];", (2, 2)),
        (16, "st.shared.v4.b32 [%r2], {%r0, %r0, %r0, %r0};", (4, 4)),
        (64, "ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%r3, %r4}, [%r2];", (8, 2)),
        (80, "stmatrix.sync.aligned.m8n8.x1.shared.b16 [%r2], {%r0};", (1, 1)),
        (32, "cp.async.cg.shared.global [%r2], [%rd2], 16;", (8, 4)),
    ],
)
def test_wavefronts(stride, instruction, expected):
    assert counted(stride, instruction, "shared") == expected


def test_neighbours_that_load_the_same_share_a_phase():
    assert counted(8, "ld.shared.v2.b32 {%r3, %r4}, [%r2];", "shared", shift=1) == (1, 1)


@pytest.mark.parametrize("stride, offset, expected", [(4, 0, (4, 4)), (4, 4, (5, 4)), (64, 0, (32, 4)), (0, 0, (1, 1))])  # fmt: skip
def test_sectors(stride, offset, expected):
    assert counted(stride, f"ld.global.b32 %r3, [%rd2+{offset}];", "global") == expected
