"""Random loop bodies, hazards included: a pipeline is refused, or keeps every result."""

import os
import random

import pytest
from support import LINE, SRC, SUM, assert_same, fold, line, stream, stream_calls

import transform_interp as ti

COUNT, BATCH = int(os.environ.get("RANDOM_SCHEDULES", "160")), 40
BUFFERS = ["a", "b", "c"]
HALF = "memref<4xi32, strided<[1], offset: ?>>"


def random_step(rng, n, written):
    """One step that reads a row or a buffer, and writes a buffer, the sum or a row."""
    text = ""

    def place(choices):
        nonlocal text
        name = rng.choice(choices)
        if name not in ("k", "c0", "previous"):
            return name, SUM
        row = f"row{n}_{len(text)}"
        text += line(row, name)
        return row, LINE

    fresh = [name for name in BUFFERS if name not in written]
    fills = bool(fresh) and (not written or rng.random() < 0.5)
    source, source_kind = place(
        rng.choice([["k"] * 8 + ["previous", "sum"], written or ["k"]])
        if fills
        else written * 9 + BUFFERS
    )
    target, target_kind = place(fresh if fills else ["sum"] * 12 + BUFFERS + ["k", "c0"])
    if source == target:
        return ""
    written += [target] if fills else []
    form = rng.choice(["copy"] * 8 + ["half", "fold"] if fills else ["fold"] * 6 + ["copy"])
    if form == "half":
        for name, kind in [(source, source_kind), (target, target_kind)]:
            text += f"%{name}_{n}h = memref.subview %{name}[%c4] [4] [1] : {kind} to {HALF}\n"
        op = f"linalg.copy ins(%{source}_{n}h : {HALF}) outs(%{target}_{n}h : {HALF})\n"
    elif form == "copy":
        op = f"linalg.copy ins(%{source} : {source_kind}) outs(%{target} : {target_kind})\n"
    else:
        op = fold(source, source_kind, target, target_kind)
    return text + (f"scf.if %sometimes {{ {op} }}\n" if rng.random() < 0.1 else op)


def random_case(rng):
    body = f"""%before = arith.subi %k, %c1 : index
    %previous = arith.maxsi %before, %c0 : index
    %first = memref.load %src[%k, %c0] : {SRC}
    %sometimes = arith.cmpi sgt, %first, %seven : i32
    """
    written = []
    body += "".join(random_step(rng, n, written) for n in range(rng.randint(2, 6)))
    body += "".join(fold(name) for name in written if rng.random() < 0.8)
    start = "%seven = arith.constant -1 : i32\n" + "".join(
        f"%{name} = memref.alloc() : {SUM}\nlinalg.fill ins(%seven : i32) outs(%{name} : {SUM})\n"
        for name in BUFFERS
    )
    after = fold(rng.choice(BUFFERS)) if rng.random() < 0.1 else ""
    source = stream(body, alloc=start, after=after).replace(
        "step %c1", f"step %c{rng.choice([1, 2])}"
    )
    schedule = ['a, b, c = match("memref.alloc")', 'k = match("scf.for")']
    schedule += rng.choice([[], [], [], ["peel(k)"], ["unroll(k, 2)"], ["canonicalize()"]])
    schedule += [
        f"multibuffer({name}, {rng.randint(1, 4)})" for name in written if rng.random() < 0.9
    ]
    schedule.append(f"pipeline(k{rng.choice([''] * 5 + [', distance=1'])})")
    return source, "\n".join(schedule)


def holds(seed):
    """Whether the loop was really pipelined. Raises if the property fails."""
    source, schedule = random_case(random.Random(seed))
    print(f"seed {seed}\n{source}\n{schedule}")
    try:
        kernel = ti.compile(source, schedule)
    except ti.ScheduleError as error:
        assert error.cause.startswith(("multibuffer: ", "pipeline: "))
        assert "internal error" not in error.cause
        return False
    plain = ti.compile(source)
    for arguments in stream_calls(counts=(0, 1, 2, 3, 4, 5, 11)):
        assert_same(kernel, plain, *arguments)
    return "arith.cmpi u" in kernel.ir


@pytest.mark.parametrize("first", range(0, COUNT, BATCH))
def test_a_pipeline_is_refused_or_keeps_the_result(first):
    pipelined = [holds(seed) for seed in range(first, first + BATCH)]
    assert sum(pipelined) >= BATCH // 8
