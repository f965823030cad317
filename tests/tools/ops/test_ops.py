"""`ops`: what it says of each op, and that each printed `match` names exactly that op."""

import json
import re

import pytest
from helpers.commands import cli
from helpers.kernels import MATMUL, MM
from helpers.paths import ROOT
from oracle.graphs import graph_for

from transform_interp import api
from transform_interp.driver import compiler
from transform_interp.driver.scheduling import read_schedule, run_statements
from transform_interp.ir import ops, places
from transform_interp.schedule.evaluator import Evaluator
from transform_interp.transforms.loop_forms.written import written_name

SIZES = ["--shape", "20x7", "--shape", "7x5"]
SCHEDULED = ["conv2d", "softmax", "recurrence"]


@pytest.fixture
def run(tmp_path):
    def run(kernel, schedule=None, *options, status=0):
        (tmp_path / "k.mlir").write_text(kernel)
        files = [str(tmp_path / "k.mlir"), *["-"] * (schedule is not None)]
        result = cli("ops", *files, *options, stdin=schedule, status=status)
        return json.loads(result.stdout) if "--json" in options else result.output

    return run


def assert_each_match_names_its_op(run, kernel, schedule=None, target="cpu"):
    """Appends the matches to the schedule. The ops that they find must be in source order."""
    entry = re.findall(r"func\.func @(\w+)", kernel)[-1]
    listed = run(kernel, schedule, "--json", "--all", "--target", target, "--entry", entry)["ops"]
    appended = f"{schedule or ''}\nfound = [{', '.join(op['match'] for op in listed)}]\n"
    with compiler.opened(api.read_request(kernel, appended, {}, entry, target)) as context:
        run_statements(evaluator := Evaluator(context), read_schedule(context))
        order, found = {op: number for number, op in enumerate(ops.walk(context.module))}, []
        for (op,) in (handle.members() for handle in evaluator.globals["found"]):
            place = places.place_of(op.location, context.source)
            where = [place.line, place.column] if place else [None, None]
            found.append((order[op], [written_name(context.tracker, op), *where]))
    assert [about for _, about in found] == [
        [op["name"], op["line"], op["column"]] for op in listed
    ]
    assert [number for number, _ in found] == sorted({number for number, _ in found})


def test_sizes_operands_and_arithmetic(run):
    found = run(MATMUL, None, "--json", *SIZES)
    fill, product = found["ops"]
    assert (fill["match"], product["match"]) == ('match("linalg.fill")', 'match("contraction")')
    assert "linalg.matmul" in MATMUL.split("\n")[product["line"] - 1]
    dimensions = [(each["size"], each["reduction"]) for each in product["dimensions"]]
    assert dimensions == [(20, False), (5, False), (7, True)]
    assert found["arithmetic"] == product["arithmetic"] == 2 * 20 * 5 * 7
    assert re.search(r"\[\?, \?, \?r\] +2 a point +\?x\?, \?x\? -> \?x\? f32", run(MATMUL))


@pytest.mark.slow
def test_ragged_tiles_add_up_to_the_whole(run):
    schedule = MM + "i = tile(mm, [8])"
    _, loop, product = run(MATMUL, schedule, "--json", *SIZES)["ops"]
    assert loop["ranges"] == [{"lower": 0, "upper": 20, "step": 8}] and loop["handles"] == ["i"]
    assert loop["arithmetic"] == product["arithmetic"] == 1400 and product["depth"] == 1
    assert "[<=8, 5, 7r]  1.4k (100%)" in run(MATMUL, schedule, *SIZES)
    assert run(MATMUL, schedule, "--json", "--shape", "0x7", "--shape", "7x5")["arithmetic"] == 0


@pytest.mark.slow
def test_mistakes(run):
    assert "did you mean 'contraction'" in run(MATMUL, None, "--only", "contractoin", status=2)
    assert "sizes disagree" in run(MATMUL, None, "--shape", "2x3", "--shape", "4x5", status=2)
    assert run(MATMUL, MM + "tile(mm, [1, 1, 1, 1])", "--json", status=1)["line"] == 2
    assert "none are listed" in run("func.func @f() { return }")


@pytest.mark.slow
def test_a_try_that_is_refused_at_bufferization_leaves_no_ops(run):
    schedule = MM + "try { parallel(tile(mm, [0, 0, 8]), 2) } else { tile(mm, [4, 4]) }"
    loops = run(MATMUL, schedule, "--json", "--only", "scf.for")["ops"]
    assert [loop["ranges"][0]["step"] for loop in loops] == [4, 4]


@pytest.mark.slow
def test_the_matches_of_the_bundled_kernels_and_the_models(run):
    for path in [*ROOT.glob("kernels/*.mlir"), *ROOT.glob("tests/whole/models/*.mlir")]:
        assert_each_match_names_its_op(run, path.read_text())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kernel", "schedule", "target"),
    [
        *((f"kernels/{name}", f'import "{name}.sched"', "cpu") for name in SCHEDULED),
        ("kernels/matmul", 'import "matmul_stream.sched"\nbufferize()', "cpu"),
        ("kernels/matmul_f16", 'import "matmul_cuda.sched"', "cuda:sm_80"),
        ("tests/whole/models/mlp", 'import "model.sched"', "cpu"),
    ],
)
def test_the_matches_work_at_the_end_of_a_schedule(run, kernel, schedule, target):
    assert_each_match_names_its_op(run, (ROOT / f"{kernel}.mlir").read_text(), schedule, target)


@pytest.mark.slow
def test_the_matches_of_generated_kernels(run):
    for seed in range(8):
        assert_each_match_names_its_op(run, graph_for(seed).text)
