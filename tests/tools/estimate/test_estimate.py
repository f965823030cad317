"""Estimates of foreign ops, of every form of control flow, and of what cannot be known."""

import json
from collections import defaultdict
from itertools import pairwise

import numpy as np
import pytest
from helpers.commands import cli
from helpers.kernel_text import function
from helpers.kernels import MATMUL
from helpers.machines import NS, RINGED, STREAM, TILE, estimated, machine, ns
from helpers.paths import ROOT
from helpers.streams import LINE, SUM, fold, line, load, stream

import transform_interp as ti
from transform_interp.support import limits
from transform_interp.support.debugging import IN_PROCESS_VARIABLE

ALLOC = f"%buf = memref.alloc() : {TILE}"
FOREIGN = stream(
    f'{line("row")}"npu.load"(%row, %buf) : ({LINE}, {TILE}) -> ()\n'
    f'"npu.mac"(%buf, %sum) : ({TILE}, {SUM}) -> ()',
    alloc=ALLOC,
)
DECLARED = 'declare("npu.load", like="memref.copy")\ndeclare("npu.mac", reads=[0], updates=[1])\n'
PIPELINED = 'multibuffer(match("memref.alloc"), 2)\npipeline(match("scf.for"))'
WORK = "linalg.add ins(%x, %x : m<16>, m<16>) outs(%x : m<16>)"  # takes 16 ns


def test_a_foreign_op_takes_its_stated_time_or_is_said_to_have_none():
    result = estimated(machine(10), 7, FOREIGN, DECLARED + PIPELINED)
    assert (result.seconds, result.at_least) == (None, ns(70))
    assert len(result.unknown) == 1 and '[op."npu.mac"]' in result.unknown[0]
    stated = {"npu.mac": {"time": 5 * NS, "rate": 1 / NS}, "npu.typo": {"time": 1}}
    result = estimated(machine(10, op=stated), 7, FOREIGN, DECLARED + PIPELINED)
    assert result.seconds == ns(7 * (10 + 5 + 8)) and "npu.typo" in result.notes[0]


@pytest.mark.parametrize("name", ["npu.matmul", "@tile"])
def test_a_tensorized_op_counts_the_operations_of_the_original(name):
    schedule = f'mm = match("linalg.matmul")\ntile(mm, [4, 4, 4])\ntensorize(mm, "{name}")'
    model = machine(op={name: {"rate": 8 / NS, "time": 100 * NS}})
    result = ti.estimate(MATMUL, schedule, machine=model, shapes=[(8, 10), (10, 12)])
    assert result.seconds == ns(8 * 12 + 2 * 8 * 10 * 12 / 8 + 2 * 3 * 3 * 100)


@pytest.mark.parametrize("like, count", [("math.absf", 1), ("arith.addf", 2)])
def test_an_op_on_tensors_counts_the_operations_of_the_scalar_op_that_it_is_like(like, count):
    t = "tensor<8x8xf32>"
    source = f"""func.func @f(%x: {t}) -> {t} {{
      %r = "npu.op"({", ".join(["%x"] * count)}) : ({", ".join([t] * count)}) -> {t}
      return %r : {t} }}"""
    model = machine(op={"npu.op": {"rate": 2 / NS}})
    schedule = f'declare("npu.op", like="{like}")'
    assert ti.estimate(source, schedule, machine=model).seconds == ns(32)
    assert ti.estimate(source, schedule, machine=machine()).seconds == ns(64)


def test_a_declared_start_and_wait_overlap_the_compute():
    body = f"""{line("row")}%t = "npu.start"(%row, %buf) {{channel = 1}} : ({LINE}, {TILE}) -> !npu.token
        "npu.wait"(%t) : (!npu.token) -> ()\n{fold(kind=TILE)}"""
    schedule = 'declare("npu.start", like="memref.copy", wait="npu.wait")\n' + PIPELINED
    result = estimated(
        machine(10, 30, dma={"channels": 2}), 10**6, stream(body, alloc=ALLOC), schedule
    )
    assert (
        result.seconds == ns(10 + 30 * 10**6) and result.resources["channel 1"].transfers == 10**6
    )
    one_channel = estimated(machine(), 9, stream(body, alloc=ALLOC), schedule)
    assert "uses channel 1" in one_channel.unknown[0]


@pytest.mark.parametrize("token", ["", ', token="!npu.token"'])
def test_transfers_that_are_written_as_your_own_ops(token):
    schedule = RINGED.replace("dma(buf)", f'dma(buf, start="npu.start", wait="npu.wait"{token})')
    result = estimated(machine(2, 10, 500), 3 * 10**6, schedule=schedule, params={"depth": 3})
    assert result.seconds == ns(10**6 * (2 + 500 + 10) + 2 * 10)


def test_an_asynchronous_op_has_a_unit_of_its_own():
    body = f"""%t = "npu.go"(%sum) : ({SUM}) -> !npu.token\n{load(kind=TILE)}
        "npu.wait"(%t) : (!npu.token) -> ()"""
    schedule = 'declare("npu.go", updates=[0], wait="npu.wait")'
    result = estimated(
        machine(10, op={"npu.go": {"time": 25 * NS}}), 50, stream(body, alloc=ALLOC), schedule
    )
    assert result.seconds == ns(50 * 25) and result.stalls == {"unit npu.go": ns(50 * 15)}


@pytest.mark.slow
def test_an_op_keeps_its_rate_when_it_is_vectorized():
    rates = {"decode": {"rate": 1e9}, "linalg.vecmat": {"rate": 8e9}}
    files = ROOT / "kernels/recurrence.mlir", ROOT / "schedules/recurrence.sched"
    result = ti.estimate(
        *files, machine=machine(op=rates), shapes=[(101, 64, 64), (101, 5, 64)], depths=False
    )
    assert result.ops["decode"].seconds == ns(101 * 64 * 64 * 6)  # three shifts and three sums
    assert result.ops["linalg.vecmat"].seconds == pytest.approx(
        101 * 5 * 2 * 64 * 64 / 8e9, rel=0.1
    )


@pytest.mark.parametrize(
    ("body", "runs"),
    [
        (f"affine.for %i = 0 to %n step 3 {{ {WORK} }}", 334),
        (f"scf.forall (%i, %j) in (%n, 5) {{ {WORK} }}", 5000),
        (f"scf.parallel (%i, %j) = (%c0, %c1) to (%n, %c8) step (%c2, %c1) {{ {WORK} }}", 3500),
        (f"scf.for %i = %c0 to %n step %c1 {{ scf.for %j = %i to %n step %c1 {{ {WORK} }} }}", 500500),
        (
            "scf.for %i = %c0 to %n step %c1 { %r = arith.remsi %i, %c3 : index; "
            f"scf.index_switch %r case 1 {{ {WORK}; scf.yield }} default {{ scf.yield }} }}",
            333,
        ),
        (
            "%e = scf.while (%i = %n) : (index) -> index { %go = arith.cmpi sgt, %i, %c4 : index; "
            f"scf.condition(%go) %i : index }} do {{ ^bb0(%i: index): {WORK}; "
            "%less = arith.subi %i, %c3 : index; scf.yield %less : index }; "
            f"scf.for %j = %c0 to %e step %c1 {{ {WORK} }}",
            332 + 4,
        ),
        ("%m = func.call @times(%x, %n) : (m<16>, index) -> index; %k = func.call @times(%x, %m) : (m<16>, index) -> index", 1500),
    ],
)  # fmt: skip
def test_control_flow(body, runs):
    times = f"scf.for %i = %c0 to %n step %c1 {{ {WORK} }}; %h = arith.divui %n, %c2 : index; return %h : index"
    source = function("(%x: m<16>, %n: index)", f"{body}; return")
    source += function("(%x: m<16>, %n: index) -> index", times, "times", private=True)
    assert ti.estimate(source, machine=machine(), arguments={1: 1000}).seconds == ns(16 * runs)


def test_bounds_from_memory_are_unknown_until_the_data_is_given():
    body = f"""scf.for %i = %c0 to %c3 step %c1 {{ %n = memref.load %counts[%i] : memref<3xi32>
        %m = arith.index_cast %n : i32 to index; scf.for %j = %c0 to %m step %c1 {{ {WORK} }} }}"""
    source = function("(%x: m<16>, %counts: memref<3xi32>)", f"{WORK}; {body}; return")
    result = ti.estimate(source, machine=machine())
    assert (result.seconds, result.at_least) == (None, ns(16))
    assert result.unknown[0].endswith("depends on argument 1; give its values")
    given = ti.estimate(source, machine=machine(), arguments={1: np.int32([5, 0, 70])})
    assert given.seconds == ns(16 * 76)


def test_a_branch_on_a_computed_value_is_unknown():
    body = f"%v = memref.load %x[%c0] : m<16>; %big = arith.cmpf ogt, %v, %one : f32; scf.if %big {{ {WORK} }}"
    (gap,) = ti.estimate(function("(%x: m<16>)", f"{body}; return"), machine=machine()).unknown
    assert "scf.if at" in gap and "arith.cmpf at" in gap


@pytest.mark.slow
def test_too_many_different_iterations_are_refused(monkeypatch):
    monkeypatch.setenv(IN_PROCESS_VARIABLE, "1")
    monkeypatch.setattr(limits, "ESTIMATED_ITERATIONS", 1000)
    body = (
        f"scf.for %i = %c0 to %n step %c1 {{ scf.for %j = %i to %n step %c1 {{ {WORK} }} }}; return"
    )
    with pytest.raises(ti.KernelError, match=r"scf.for at .* 1,000 iterations"):
        ti.estimate(
            function("(%x: m<16>, %n: index)", body), machine=machine(), arguments={1: 10**9}
        )


def test_a_ring_that_fills_its_arena_keeps_its_name():
    schedule = 'memory("spm", space=1, bytes=999)\n' + RINGED.replace(
        "dma(buf)", 'dma(buf, start="s", wait="w")'
    )
    model = machine()
    model["memory"]["spm"] = model["memory"].pop("1")
    result = estimated(model, schedule=schedule)
    assert list(result.buffers) == ["argument 1", "buf"] and "memory spm" in result.resources


def tracks(trace):
    events = trace["traceEvents"]
    names = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
    found = defaultdict(list)
    for event in (event for event in events if event["ph"] == "X"):
        found[names[event["tid"]]].append(
            (event["name"], round(event["ts"] * 1000), round(event["dur"] * 1000))
        )
    return found


def test_the_command_reports_and_writes_a_trace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = '[compute]\nrate = "1.6 Gop/s"\n[memory.main]\nbandwidth = "1 GB/s"\nlocal = true\n[memory.1]\n'
    for name, text in {"k.mlir": STREAM, "s.sched": RINGED, "m.toml": model}.items():
        (tmp_path / name).write_text(text)
    command = "estimate", "k.mlir", "s.sched", "--machine", "m.toml", "--shape", "2x8"
    printed = cli(*command, "--trace", "t.json").stdout
    assert "0.074 us" in printed and "nothing is gained past 2" in printed
    assert tracks(json.loads((tmp_path / "t.json").read_text())) == {
        "channel 0": [("argument 1 → buf", 0, 32), ("argument 1 → buf", 32, 32)],
        "processor": [("wait for buf", 0, 32), ("linalg.generic", 32, 10), ("wait for buf", 42, 22), ("linalg.generic", 64, 10)],
    }  # fmt: skip
    report = json.loads(cli(*command, "--json", "--no-depths").stdout)
    assert (report["stall"], report["bottleneck"], report["depths"]) == (ns(54), "channel 0", [])
    assert "replace an input" in cli(*command, "--trace", "m.toml", status=2).output
    (tmp_path / "m.toml").write_text(model.replace("[memory.1]", ""))
    assert "NOT KNOWN" in cli(*command, status=1).stdout


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["dma", "inline", "thread"])
def test_a_long_trace_is_cut_and_changes_no_figure(engine):
    options = {"model": machine(3.3, 1.7), "rows": 10**9, "params": {"engine": engine}}
    result = estimated(**options, trace=True)
    assert result.as_dict() == estimated(**options).as_dict()
    found = tracks(result.trace)
    assert sum(map(len, found.values())) == limits.TRACE_SLICES + 1
    assert sum(found["the rest"][0][1:]) == round(result.seconds / NS)
    assert all(a[1] + a[2] <= b[1] for slices in found.values() for a, b in pairwise(slices))
