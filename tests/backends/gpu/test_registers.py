"""Register tiles: the ops that run on them, what goes through memory, and their vector accesses."""

import re

import numpy as np
import pytest
from helpers.attention import Graph, Tensor, laid_out, maximum
from helpers.gpu import CUDA, built, runnable
from helpers.running import outputs

from transform_interp.backends.cuda.simulator.instructions import Instructions

WARPS = "map_warps(tile(mm, [16, 32]))\ntensor_core(mm)\n"
THREADS = "map_threads(tile(mm, [4, 8]))\nvectorize(mm)\n"
RINGS = "multibuffer(a + b, 2)\npipeline(k)\n"
# Whole and aligned, ragged but aligned, odd, and with nothing to sum.
SIZES = [(32, 64, 96), (40, 72, 40), (33, 35, 37), (3, 5, 0)]


def blocked(*later, rows=32, columns=32):
    """Fuses each op that is marked with one of the attributes `later`."""
    fused = "".join(
        f'fuse_consumer(match(["linalg.generic", "linalg.transpose"], attr="{name}"), into=j)\n'
        for name in later
    )
    return f"""mm = match("contraction")[0]
fill = producer(mm, 2)
i, j = tile(mm, [{rows}, {columns}])
fuse(fill, into=j)
{fused}map_blocks([i, j])
k = tile(mm, [0, 0, 32])
a = stage(mm, operand=0, at=k)
b = stage(mm, operand=1, at=k)
"""


def marked(graph, tensor, name):
    graph.lines[-1] = graph.lines[-1].replace("iterator_types", f"{name}, iterator_types")
    return tensor


def product(element="f16", axes="ij", static=None):
    graph = Graph(static or {})
    a, b = graph.argument("a", "if", element), graph.argument("b", "fj", element)
    return graph, graph.contract(a, b, axes, "f")


def biased(element="f16", axes="ij", bias="j", result="f16"):
    graph, sums = product(element)
    body = "%r = arith.addf %0, %1 : f32"
    if result == "f16":
        body = "%s = arith.addf %0, %1 : f32; %r = arith.truncf %s : f32 to f16"
    added = graph.op([sums, graph.argument("bias", bias)], axes, body, np.add, result)
    return graph, marked(graph, added, "bias")


def checked(graph, results, schedule, target=CUDA, sizes=SIZES):
    program = built(graph.source(*results), schedule, target)
    kernel = runnable(program)
    for i, j, f in sizes:
        shape = {"b": 1, "h": 1, "i": i, "j": j, "f": f, "d": 24} | graph.sizes
        data = graph.data(shape, np.random.default_rng(0))
        for found, result in zip(outputs(kernel, *graph.arrays(data)), results):
            np.testing.assert_array_equal(found, laid_out(result, data), str(shape))
    return program


def assert_has_no_temporaries(program, graph, results=1):
    assert len(program.device.buffers) == len(graph.arguments) + results


def vector_accesses(program):
    """The kinds of access to global memory that move 16 bytes, other than `cp.async`."""
    found = re.findall(
        r"(ld|st)\.global(?:\.nc)?\.(?:v4\.[bf]32|v2\.b64)", program.device.code.decode()
    )
    return set(found)


def test_a_bias_and_f16_results_move_in_vectors_of_16_bytes(executed_opcodes):
    graph, result = biased()
    program = checked(graph, [result], blocked("bias") + WARPS + RINGS, sizes=SIZES[:1])
    assert_has_no_temporaries(program, graph)
    accesses = {opcode for opcode in executed_opcodes if re.match(r"(ld|st)\.global", opcode)}
    assert accesses and all(re.search(r"v4\.[bf]32|v2\.b64", opcode) for opcode in accesses)


@pytest.fixture
def executed_opcodes(monkeypatch):
    opcodes, original = set(), Instructions.step

    def recording(self, instruction):
        step = original(self, instruction)

        def recorded():
            opcodes.add(".".join([instruction.name, *instruction.modifiers]))
            return step.action()

        return step._replace(action=recorded)

    monkeypatch.setattr(Instructions, "step", recording)
    return opcodes


@pytest.mark.slow
@pytest.mark.parametrize(
    ("axes", "bias", "element", "mapping"),
    [
        ("ij", "j", "f16", "map_warps(tile(mm, [32, 24]))\ntensor_core(mm)\n"),
        ("ij", "ij", "f32", WARPS),
        ("ji", "i", "f16", WARPS),
        ("ji", "ij", "f32", WARPS),
        ("ij", "j", "f16", THREADS),
        ("ji", "ji", "f32", THREADS),
    ],
)
def test_epilogues_in_any_layout(axes, bias, element, mapping):
    graph, result = biased(axes=axes, bias=bias, result=element)
    program = checked(graph, [result], blocked("bias") + mapping)
    assert_has_no_temporaries(program, graph)
    assert vector_accesses(program) == {"ld", "st"}


@pytest.mark.slow
@pytest.mark.parametrize("target", [CUDA, "vulkan"])
def test_a_fused_transpose_stores_the_sums_once(target):
    graph, sums = product("f32")
    blank, type_ = graph.blank("ji"), graph.type("ij")
    operands = f"ins({sums.name} : {type_}) outs({blank} : {type_})"
    flipped = Tensor(
        graph.line(f"linalg.transpose {operands} permutation = [1, 0] {{flip}}"), "ji", sums.value
    )
    program = checked(graph, [flipped], blocked("flip") + THREADS, target)
    assert_has_no_temporaries(program, graph)


@pytest.mark.slow
def test_a_contraction_may_write_its_transpose():
    graph, sums = product(axes="ji")
    program = checked(graph, [sums], blocked() + WARPS)
    assert vector_accesses(program) >= {"st"}
    assert not re.search(r"ld\.global\.(v\d\.)?[bf]32", program.device.code.decode())


@pytest.mark.slow
@pytest.mark.parametrize(
    "rest",
    [
        WARPS + "peel(k)\n" + RINGS,
        WARPS + RINGS + "unroll(k, 2)\n",
        "unroll(k, 2)\n" + WARPS,
        WARPS + "unroll(tile(mm, [0, 0, 16]), 2)\n" + RINGS,
        THREADS + "peel(k)\n",
    ],
)
def test_the_copies_that_peel_and_unroll_make_update_one_tile(rest):
    graph, result = biased()
    assert_has_no_temporaries(checked(graph, [result], blocked("bias") + rest), graph)


@pytest.mark.slow
def test_an_unrolled_loop_over_parts_of_a_warps_tile_is_right():
    graph, result = biased()
    mapping = "map_warps(tile(mm, [32, 16]))\nunroll(tile(mm, [16]), 2)\ntensor_core(mm)\n"
    checked(graph, [result], blocked("bias") + mapping)


@pytest.mark.slow
def test_sums_that_are_also_a_result_are_stored_beside_what_is_made_of_them():
    graph, sums = product()
    clamped = graph.map([sums], "%r = arith.maximumf %0, %zero : f32", lambda a: np.maximum(a, 0))
    program = checked(graph, [sums, marked(graph, clamped, "clamp")], blocked("clamp") + WARPS)
    assert_has_no_temporaries(program, graph, results=2)


@pytest.mark.slow
def test_registers_past_an_edge_cause_no_fault():
    graph, sums = product()
    body = "%n = arith.fptosi %0 : f32 to i32; %o = arith.constant 7 : i32; "
    body += "%q = arith.divsi %o, %n : i32; %r = arith.sitofp %q : i32 to f32"
    quotient = marked(graph, graph.map([sums], body, lambda a: 7 // a), "divide")
    kernel = runnable(built(graph.source(quotient), blocked("divide") + WARPS))
    found = kernel(np.ones((5, 3), np.float16), np.ones((3, 9), np.float16))
    np.testing.assert_array_equal(found, np.full((5, 9), 2))


ROWS = """mm = match("contraction")[0]
last = match(["linalg.generic", "linalg.transpose"], attr="last")
i = tile(last, [32])
for op in match(["linalg.generic", "linalg.transpose"], attr="fused") + mm { fuse(op, into=i) }
for op in match("linalg.fill") { fuse(op, into=i) }
map_blocks(i)
stage(mm, operand=0, at=i)
stage(mm, operand=1, at=i)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mapping", "is_in_registers"),
    [
        ("map_warps(tile(mm, [16]))\ntensor_core(mm)", True),
        ("map_threads(tile(mm, [2]))\nvectorize(mm)", True),
        ("map_warps(tile(mm, [16, 16]))\ntensor_core(mm)", False),
    ],
)
def test_the_maximum_of_each_row_of_a_product(mapping, is_in_registers):
    graph, sums = product(static={"j": 20, "f": 24})
    peak = marked(graph, maximum(graph, sums), "last")
    schedule = (
        ROWS.replace('match(["linalg.generic", "linalg.transpose"], attr="fused") + ', "") + mapping
    )
    program = checked(graph, [peak], schedule, sizes=[(64, 20, 24), (37, 20, 24)])
    assert_has_no_temporaries(program, graph)
    operands = (32 * 32 + 32 * 32) * 2
    assert (program.device.launches()[-1].shared_bytes <= operands) == is_in_registers


@pytest.mark.slow
def test_one_product_feeds_the_next_from_registers():
    graph, sums = product(static={"j": 24, "f": 16, "d": 24})
    body = "%s = arith.maximumf %0, %zero : f32; %r = arith.truncf %s : f32 to f16"
    hidden = marked(graph, graph.map([sums], body, lambda a: np.maximum(a, 0), "f16"), "fused")
    result = marked(
        graph, graph.contract(hidden, graph.argument("w", "jd", "f16"), "id", "j"), "last"
    )
    schedule = ROWS + "stage(last, operand=1, at=i)\n"
    schedule += "for op in mm + last {\nmap_warps(tile(op, [16]))\ntensor_core(op)\n}\n"
    program = checked(graph, [result], schedule, sizes=[(64, 24, 16), (37, 24, 16)])
    assert_has_no_temporaries(program, graph)
    assert program.device.launches()[-1].shared_bytes == 32 * 32 * 2  # only w, padded
