"""Random graphs under random schedules against NumPy, and proof that the harness sees faults."""

from dataclasses import replace

import numpy as np
import pytest
from helpers.commands import tool
from helpers.running import program_of
from oracle.builder import OPS
from oracle.graphs import Call, graph_for
from oracle.memcheck import faults_under_valgrind
from oracle.running import Runner
from oracle.schedules import is_fair_refusal, without_line
from oracle.shrinking import shrink
from oracle.statements import EXEMPT, STATEMENTS
from oracle.trials import Trial, trial_for

import transform_interp as ti
from transform_interp import api
from transform_interp.support.errors import Place


def seeds(quick, slow):
    return [*range(quick), *(pytest.param(n, marks=pytest.mark.slow) for n in range(quick, slow))]


def assert_right(trial):
    assert trial.failure is None, "\n".join([trial.failure, trial.graph.text, *trial.lines])


@pytest.mark.parametrize("seed", seeds(4, 65))
def test_a_random_graph_matches_numpy(seed):
    assert_right(trial_for(seed))


@pytest.mark.parametrize("seed", seeds(2, 12))
def test_a_random_graph_on_threads_matches_numpy(seed):
    assert_right(trial := trial_for(seed, threads=True))
    assert trial.has_threads


def test_each_statement_is_generated_or_exempt():
    assert sorted([*STATEMENTS, *EXEMPT]) == sorted(each.name for each in api.catalog().statements)
    assert all(EXEMPT.values())
    assert {name for each in STATEMENTS.values() for name in each.then} <= set(STATEMENTS)


def test_each_op_is_generated_and_a_seed_repeats():
    graphs = [graph_for(seed) for seed in range(150)]
    assert {kind for graph in graphs for kind in graph.kinds} >= set(OPS)
    assert graph_for(7).text == graphs[7].text


def test_only_a_located_and_plain_refusal_is_fair():
    place = Place("a.sched", 1, 1)
    assert is_fair_refusal(ti.ScheduleError("tile: it cannot", place))
    assert not is_fair_refusal(ti.KernelError("it cannot"))
    assert not is_fair_refusal(ti.ScheduleError("tile: internal error", place))
    assert not is_fair_refusal(ti.ScheduleError("tile: no", place, ["in transform_interp.pin"]))


def test_a_line_takes_its_users_with_it():
    lines = ["v1 = match()", "v2 = tile(v1)", "v10 = match()", "peel(v2)", "peel(v10)"]
    assert without_line(lines, 0) == ["v10 = match()", "peel(v10)"]


# Each fault is a few lines in a kernel that returns its argument's first element.


def planted(fault):
    source = f"""func.func private @malloc(i64) -> !llvm.ptr
func.func private @free(!llvm.ptr)
func.func @f(%given: tensor<4xi8>) -> i8 {{
  %x = bufferization.to_buffer %given read_only : tensor<4xi8> to memref<4xi8>
  %c0 = arith.constant 0 : index
  %size = arith.constant 40 : i64
  %first = memref.load %x[%c0] : memref<4xi8>
  %block = func.call @malloc(%size) : (i64) -> !llvm.ptr
  {fault}
  return %first : i8
}}"""
    return program_of(source, None)


def store(offset, base="block"):
    return f"""%at = llvm.getelementptr %{base}[{offset}] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store volatile %first, %at : i8, !llvm.ptr\n"""


FREE = "func.call @free(%block) : (!llvm.ptr) -> ()\n"
ARGUMENT = """%index = memref.extract_aligned_pointer_as_index %x : memref<4xi8> -> index
  %word = arith.index_cast %index : index to i64
  %argument = llvm.inttoptr %word : i64 to !llvm.ptr\n"""
CALLS = [Call([np.array([5, 6, 7, 8], np.int8)], [5], [0])]


@pytest.mark.parametrize(
    ("fault", "report"),
    [
        (store(39) + FREE, None),
        (store(39), "leak"),
        (store(39) + FREE + FREE, "double or invalid free"),
        (store(40) + FREE, "write outside a block"),
        (store(48) + FREE, "the call ended the process: SIGSEGV"),
        (FREE + store(0), "the call ended the process: SIGSEGV"),
        (ARGUMENT + store(1, "argument") + FREE, "the call ended the process: SIGSEGV"),
    ],
    ids=["none", "leak", "double free", "slack", "guard page", "use after free", "argument"],
)
def test_a_planted_memory_fault_is_seen(fault, report):
    found = Runner(planted(fault)).fault(CALLS)
    assert (found and found.splitlines()[0]) == report


def test_memory_that_is_never_written_is_seen():
    source = """func.func @f() -> tensor<3xf32> {
      %e = tensor.empty() : tensor<3xf32>
      return %e : tensor<3xf32>
    }"""
    found = Runner(program_of(source, None)).fault([Call([], [np.zeros(3, np.float32)], [0])])
    assert found.startswith("wrong value")


def test_a_planted_wrong_value_is_seen_and_shrunk():
    graph = graph_for(25, only="named_binary")
    assert_right(Trial(0, graph).check())
    steps = [
        step._replace(text=step.text.replace("linalg.sub", "linalg.add")) for step in graph.steps
    ]
    trial = Trial(0, replace(graph, steps=steps), ["canonicalize()", "bufferize()"]).check()
    assert trial.kind == "scheduled: wrong value"
    small = shrink(trial)
    assert (len(small.graph.steps), len(small.lines)) == (1, 1) and len(graph.steps) > 2


@pytest.mark.slow
def test_valgrind_sees_a_planted_overflow():
    tool("valgrind")
    cases = [(planted(store(offset) + FREE), CALLS) for offset in (39, 40)]
    inside, outside = faults_under_valgrind(cases)
    assert inside is None and outside.startswith("valgrind: InvalidWrite")
