"""`try` leaves no trace of a block that is refused, however late the refusal comes."""

import json

import numpy as np
import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL, MM
from helpers.planting import plant
from helpers.printing import EMPTY, printed
from helpers.running import checked_matmul, integers, refusal
from helpers.suspending import suspended
from helpers.tuning import tried, tune

import transform_interp as ti
from transform_interp.support import debugging
from transform_interp.transforms import checkpoint

FALL_BACK = "i, j = tile(mm, [4, 8])\nunroll(j, 2)\n"
# Recorded on tensors, and refused on buffers, since the iterations add into the same elements.
LATE = "parallel(tile(mm, [0, 0, 4]), threads=2)\n"
REFUSED = {
    "nothing changed": "require len(sizes(mm)) == 2",
    "the first statement": "tile(mm, [1, 1, 1, 1])",
    "rewrites": 'a, b = tile(mm, [8, 8])\nfuse(match("linalg.fill"), into=b)\npeel(a)\nrequire false',
    "the op is gone": "tile(mm, [2, 8, 1])\nvectorize(mm)\ntile(mm, [2])",
    "directives": "k = tile(mm, [0, 0, 4])\nmultibuffer(stage(mm, 1, at=k), 2)\npipeline(k)\nrequire false",
    "a pass": "tile(mm, [3])\ncanonicalize()\nrequire false",
    "bufferization": "tile(mm, [3])\nbufferize()\nrequire false",
    "a new function": 'outline(mm, "part")\nrequire false',
    "a late directive": LATE,
    "a directive at bufferize()": LATE + "bufferize()",
    "an inner block that held": "try { tile(mm, [3]) }\nrequire false",
    "an inner else": "tile(mm, [5])\ntry { tile(mm, [3])\nrequire false } else { " + LATE + "}",
}


@pytest.fixture
def compilations(monkeypatch, tmp_path):
    """Counts how often the kernel was opened, since each time has its own folder of dumps."""
    monkeypatch.setenv(debugging.DUMP_VARIABLE, str(tmp_path))
    return lambda: len(list(tmp_path.iterdir()))


@pytest.mark.parametrize("block", REFUSED.values(), ids=REFUSED)
def test_a_refused_block_leaves_the_same_ir_as_if_it_were_not_there(block):
    result = ti.apply(MATMUL, f"{MM}try {{\n{block}\n}} else {{\n{FALL_BACK}}}")
    assert result.ir == ti.apply(MATMUL, MM + FALL_BACK).ir


def test_a_block_that_holds_is_kept_and_the_result_is_right():
    kernel = checked_matmul(f"try {{ {LATE} }} else try {{ tile(mm, [7]) }} else {{ {FALL_BACK} }}")
    assert kernel.ir == ti.compile(MATMUL, MM + "tile(mm, [7])").ir


def test_handles_variables_and_ring_names_come_back_without_a_restart(compilations):
    staged = MM + "j, k = tile(mm, [0, 8, 4])\nb = stage(mm, 1, at=k)\nbufferize()\nn = [1]\n"
    block = "multibuffer(b, 2)\npipeline(k)\nunroll(j, 2)\nn[0] = 2\nk = j\nrequire len(mm) == 1"
    rest = "require n == [1] and len(mm) == 1 and k != j\nmultibuffer(b, 3)\npipeline(k)"
    kernel = ti.compile(MATMUL, f"{staged}try {{ {block} }}\n{rest}")
    assert compilations() == 1
    assert kernel.ir == ti.compile(MATMUL, staged + rest).ir
    assert [ring.name for ring in kernel._program.rings] == ["b"]


def _layers(count):
    t = "tensor<8x8xf32>"
    matmul = f"linalg.matmul ins(%x, %x : {t}, {t}) outs(%x : {t}) -> {t}"
    functions = [
        f"func.func private @g{n}(%x: {t}) -> {t} {{\n%y = {matmul}\nreturn %y : {t}\n}}"
        for n in range(count)
    ]
    calls = [f"%v{n} = call @g{n}(%a) : ({t}) -> {t}" for n in range(count)]
    results, types = ", ".join(f"%v{n}" for n in range(count)), ", ".join([t] * count)
    main = [f"func.func @f(%a: {t}) -> ({types}) {{", *calls, f"return {results} : {types}", "}"]
    return "\n".join([*functions, *main])


def test_late_refusals_in_many_functions_cost_one_restart(compilations, capsys):
    schedule = f"""print("once")
    for n in range(4) {{
        mm = match("linalg.matmul")[n]
        try {{ if n == 1 {{ parallel(tile(mm, [4]), threads=2) }} else {{ {LATE} }} }}
        else {{ print(n) }}
    }}"""
    kernel, a = ti.compile(_layers(4), schedule), integers(8, 8)
    assert [line.split()[-1] for line in capsys.readouterr().out.splitlines()] == ["once", *"023"]
    assert compilations() == 2 and kernel.ir.count("scf.parallel") == 1
    for result in kernel(a):
        np.testing.assert_array_equal(result, a + a @ a)


def test_only_the_function_that_a_block_touches_is_copied(monkeypatch):
    monkeypatch.setenv(debugging.IN_PROCESS_VARIABLE, "1")
    copied, save = [], checkpoint._SavedFunction
    monkeypatch.setattr(checkpoint, "_SavedFunction", lambda c, f: copied.append(f) or save(c, f))
    ti.apply(_layers(5), MM + "for m in mm { try { try { tile(m, [4])\ntile(m, [2]) } } }")
    assert len(copied) == len(set(copied)) == 5


def test_functions_return_from_a_try_and_the_word_is_still_a_name(capsys):
    schedule = """def first(items) {
        try { require len(items) > 0
            return items[0] }
        return "none"
    }
    try = true
    if try { print(first([7]), first([])) }
    try
    { print(size(0, 0)) }
    else if try { print("no argument") }"""
    assert printed(capsys, schedule) == ["7 none", "no argument"]


@pytest.mark.parametrize(
    "schedule, cause",
    [
        ("try { tlie(1) }", "unknown name 'tlie'"),
        ("try { x = 1 // 0 }", "division by zero"),
        ("try { x = [1][1] }", "out of range"),
        ("try { x = 1\nrequire false }\nprint(x)", "'x' has no value yet"),
        ("try { require false } else { require 1 == 2 }", "1:30: this 'require' does not hold"),
        ("try { param x = 1 }", "'param' cannot be inside a block"),
        ("try { } catch { }", "write 'else'"),
    ],
)
def test_mistakes_are_not_caught(schedule, cause):
    assert cause in str(refusal(EMPTY, schedule))


@pytest.mark.parametrize(
    "schedule",
    [
        f"try {{ {LATE} }} else {{ {FALL_BACK} }}",
        f"try {{ tile(mm, [3])\nrequire len(mm) == 2 }}\nbufferize()\n{FALL_BACK}",
        f"try {{ tile(mm, [3])\nbufferize()\nrequire false }} else {{ {FALL_BACK} }}",
        f"bufferize()\ntry {{ {LATE} }}\ntry {{ canonicalize()\nrequire false }}\n{FALL_BACK}",
        f"try {{ bufferize()\n{FALL_BACK} }}",
    ],
    ids=["late", "before", "across", "after", "across and held"],
)
def test_a_suspended_schedule_takes_the_same_blocks(schedule):
    resumed = ti.apply(suspended(MATMUL, MM + schedule), resume=True).ir
    whole = ti.apply(MATMUL, MM + schedule).ir
    assert resumed.count("scf.for") == whole.count("scf.for") == 3


@pytest.mark.slow
def test_explain_says_which_block_ran_and_why():
    schedule = (
        f"{MM}try {{ {LATE} }}\ntry {{ tile(mm, [3])\nrequire false }} else try {{ {FALL_BACK} }}"
    )
    report = cli("explain", "kernels/matmul.mlir", "-", "--json", stdin=schedule)
    steps = json.loads(report.stdout)["steps"]
    late, early, held = (step["context"] for step in steps if step["title"] == "try")
    assert "it does nothing" in late and ":2:7: parallel: " in late
    assert "its 'else' runs" in early and "'require' does not hold" in early
    assert held == "its block is applied"
    assert not any("[3]" in step["title"] for step in steps)


@pytest.mark.slow
def test_blame_skips_the_blocks_that_were_undone(monkeypatch):
    plant(monkeypatch, "abort in the lowering")
    schedule = f"try {{ {LATE}}}\ntry {{ tile(mm, [3])\nrequire false }}\n"
    schedule += "i = tile(mm, [8])\nparallel(i, 2)\ntile(mm, [2])"
    with pytest.raises(ti.ScheduleError, match="compiles without this statement") as caught:
        ti.compile(MATMUL, MM + schedule)
    assert caught.value.line == 7


@pytest.mark.slow
def test_a_point_whose_block_is_refused_is_tuned_with_its_else():
    schedule = f"""param n = 1 in 1..3
    {MM}try {{ require n != 2 }}
    try {{ if n == 3 {{ {LATE} }} else {{ tile(mm, [n + 1]) }} }} else {{ {FALL_BACK} }}"""
    tuning = tune(schedule, '1 / p["n"]', MATMUL, shapes=[(8, 8), (8, 8)])
    assert tried(tuning, "n") == [1, 2, 3] and tuning.best.params["n"] == 3


def test_a_directive_in_a_callee_still_sees_what_its_caller_passes():
    """While directives run, functions without calls are not searched for callers."""
    t, row = "memref<9xf32>", "memref<8xf32, strided<[1], offset: {}>>"
    source = f"""func.func private @shift(%x: {t}, %y: {t}) {{
      %from = memref.subview %x[0] [8] [1] : {t} to {row.format(0)}
      %to = memref.subview %y[1] [8] [1] : {t} to {row.format(1)}
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c8 = arith.constant 8 : index
      scf.for %i = %c0 to %c8 step %c1 {{
        %v = memref.load %from[%i] : {row.format(0)}
        memref.store %v, %to[%i] : {row.format(1)}
      }}
      return
    }}
    func.func @f(%a: {t}, %b: {t}, %unused: tensor<1xf32>) {{
      call @shift(%a, SECOND) : ({t}, {t}) -> ()
      return
    }}"""
    schedule = (
        'i = match("scf.for")\ntry { parallel(i, threads=1) }\ntry { parallel(i, threads=2) }'
    )
    assert "scf.parallel" in ti.apply(source.replace("SECOND", "%b"), schedule).ir
    assert "scf.parallel" not in ti.apply(source.replace("SECOND", "%a"), schedule).ir
