"""A fault while a kernel runs raises, names the kernel's line, and leaves nothing behind."""

import pickle

import numpy as np
import pytest
from helpers.allocators import Counting
from helpers.dma_model import NAMED, DmaModel
from helpers.kernel_text import F32, function, line_of, mapped
from helpers.paths import ROOT
from helpers.running import fenced, integers, program_of
from numpy.testing import assert_array_equal

import transform_interp as ti

I32 = np.int32
OP = 'op = match("linalg.map")[0]\n'
SCHEDULES = {
    "none": "",
    "vectors": OP + "tile(op, [8])\nvectorize(op)",
    "threads": OP + "parallel(tile(op, [8]), 3)\nvectorize(op)",
    "a copy thread": OP + 'last = match("linalg.map")[1]\ni = tile(last, [8])\n'
    'multibuffer(stage(last, operand=0, at=i, producer=op), 3)\npipeline(i, engine="thread")',
    "outlined": OP + "outline(op)",
}


def elementwise(body, extra="", element="i32"):
    """A kernel that computes a temporary from %x and %y with `body`, and adds %x to it."""
    type_ = f"tensor<?x{element}>"
    return function(
        f"(%x: {type_}, %y: {type_}{extra}) -> {type_}",
        f"""%n = tensor.dim %x, %c0 : {type_}; %e = tensor.empty(%n) : {type_}
      {mapped("%t", ["%x", "%y"], "%e", body, element=element)}
      {mapped("%r", ["%t", "%x"], "%y", f"%w = arith.addi %v0, %v1 : {element}", element=element)}; return %r : {type_}""",
    )


def raised(kernel, *arguments):
    with pytest.raises(ti.ExecutionError) as caught:
        kernel(*arguments)
    return caught.value


TABLE = I32([5, 6, 7])
FAULTS = {
    "division": ("%w = arith.divsi %v0, %v1 : i32", 0, "integer division by zero", lambda x, y: x // y),
    "index": ("%at = arith.index_cast %v1 : i32 to index; %w = tensor.extract %table[%at] : tensor<?xi32>", -7, "index -7 is out of bounds for a size of 3", lambda x, y: TABLE[y]),
    "assertion": ('%zero_i32 = arith.constant 0 : i32; %ok = arith.cmpi ne, %v1, %zero_i32 : i32; %w = arith.muli %v0, %v1 : i32 cf.assert %ok, "{0}% is \\"0\\""', 0, 'assertion failed: {0}% is "0"', lambda x, y: x * y),
}  # fmt: skip


@pytest.mark.parametrize("schedule", SCHEDULES.values(), ids=SCHEDULES)
@pytest.mark.parametrize("body, bad, cause, value", FAULTS.values(), ids=FAULTS)
def test_a_fault_raises_and_the_kernel_runs_again(body, bad, cause, value, schedule):
    source, allocator = elementwise(body, ", %table: tensor<?xi32>"), Counting()
    kernel = ti.compile(source, schedule, allocator=allocator)
    x, y = integers(61, dtype=I32, low=0), 1 + np.arange(61, dtype=I32) % 2
    for position in (0, 30, 60):
        error = raised(kernel, x, np.where(np.arange(61) == position, I32(bad), y), fenced(TABLE))
        assert cause in str(error) and error.line == line_of(source, body.split("; ")[-1])
        assert_array_equal(kernel(x, y, TABLE), value(x, y) + x)
    assert not allocator.live and not allocator.wrong
    assert allocator.allocations or "multibuffer" in schedule  # a small ring is on the stack


def test_a_repeated_call_raises_too_and_the_error_can_be_pickled():
    kernel, x = ti.compile(elementwise("%w = arith.remui %v0, %v1 : i32")), I32([7, 8])
    for _ in range(3):
        assert_array_equal(kernel(x, I32([4, 3])), [10, 10])
        error = pickle.loads(pickle.dumps(raised(kernel, x, I32([4, 0]))))
    assert isinstance(error, ti.ExecutionError) and (error.file, error.line) == ("<kernel>", 5)


@pytest.mark.parametrize("bits", [8, 32, 64])
def test_the_minimum_integer_divided_by_minus_one(bits):
    x, y = np.array([np.iinfo(f"i{bits // 8}").min, 6]), np.array([-1, -1])
    x, y = x.astype(f"i{bits // 8}"), y.astype(f"i{bits // 8}")
    quotient, remainder = (
        ti.compile(elementwise(f"%w = arith.{name}si %v0, %v1 : i{bits}", element=f"i{bits}"))
        for name in ("div", "rem")
    )
    assert "overflow" in str(raised(quotient, x, y))
    assert_array_equal(quotient(x[1:], y[1:]), [0])
    assert_array_equal(remainder(x, y), x)


@pytest.mark.parametrize(
    "op", ["arith.ceildivsi", "arith.floordivsi", "arith.ceildivui", "math.ipowi"]
)
def test_other_ops_that_divide(op):
    kernel = ti.compile(elementwise(f"%w = {op} %v0, %v1 : i32"), SCHEDULES["vectors"])
    assert "by zero" in str(raised(kernel, I32([1, 0, 1]), I32([1, -1 if "pow" in op else 0, 1])))
    assert_array_equal(kernel(I32([3, 4, 5]), I32([1, 1, 1])), [6, 8, 10])


VIEW = "m<?, strided<[1], offset: ?>>"
FOUR = "%mask = vector.create_mask %c2 : vector<4xi1>; %pass = arith.constant dense<0.0> : vector<4xf32>\n"
ODD = "%mask = arith.constant dense<[false, true, false, false]> : vector<4xi1>; %pass = arith.constant dense<0.0> : vector<4xf32>\n"
KEEP = "; vector.store %v, %y[%c0] : m<?>, vector<4xf32>"
# Code that uses %k, which is loaded from memory, on buffers %x and %y of 8 elements. Then come the
# last valid value of %k, and an invalid one.
ACCESSES = {
    "store": ("memref.store %one, %x[%k] : m<?>", 7, 8),
    "atomic": ("%v = memref.atomic_rmw addf %one, %x[%k] : (f32, m<?>) -> f32", 7, 8),
    "loop bound": ("scf.for %i = %c0 to %k step %c1 { memref.store %one, %x[%i] : m<?> }", 8, 9),
    "loop step": ("scf.for %i = %c0 to %c8 step %k { memref.store %one, %x[%i] : m<?> }", 3, 0),
    "condition": ("%c = arith.cmpi eq, %k, %c1 : index; scf.if %c { memref.store %one, %x[%c8] : m<?> }", 0, 1),
    "while": ("%e = scf.while (%i = %c0) : (index) -> index { %c = arith.cmpi slt, %i, %k : index; scf.condition(%c) %i : index } do { ^bb0(%j: index): memref.store %one, %x[%j] : m<?>; %l = arith.addi %j, %c1 : index; scf.yield %l : index }", 8, 9),
    "later block": ("cf.br ^next(%k : index); ^next(%at: index): memref.store %one, %x[%at] : m<?>", 7, -1),
    "slice offset": (f"%s = memref.subview %x[%k] [%c4] [1] : m<?> to {VIEW}; linalg.fill ins(%one : f32) outs(%s : {VIEW})", 4, 5),
    "slice size": (f"%s = memref.subview %x[%c0] [%k] [1] : m<?> to {VIEW}; memref.copy %s, %s : {VIEW} to {VIEW}; linalg.fill ins(%one : f32) outs(%s : {VIEW})", 0, -1),
    "beyond a slice": (f"%s = memref.subview %x[%c0] [%c4] [1] : m<?> to {VIEW}; memref.store %one, %s[%k] : {VIEW}", 3, 4),
    "slice stride": ("%s = memref.subview %x[0] [2] [%k] : m<?> to m<2, strided<[?]>>; linalg.fill ins(%one : f32) outs(%s : m<2, strided<[?]>>)", 7, 8),
    "sizes": ("%b = memref.alloc(%k) : m<?>; linalg.fill ins(%one : f32) outs(%b : m<?>); linalg.copy ins(%b : m<?>) outs(%x : m<?>)", 8, 7),
    "copy": ("%b = memref.alloc(%k) : m<?>; linalg.fill ins(%one : f32) outs(%b : m<?>); memref.copy %b, %x : m<?> to m<?>", 8, 9),
    "expansion": ("%s = memref.expand_shape %x [[0, 1]] output_shape [%k, %c2] : m<?> into m<?x?>; linalg.fill ins(%one : f32) outs(%s : m<?x?>)", 4, 5),
    "vector": ("%v = vector.load %x[%k] : m<?>, vector<4xf32>" + KEEP, 4, 5),
    "prefix mask": (FOUR + "%v = vector.maskedload %x[%k], %mask, %pass : m<?>, vector<4xi1>, vector<4xf32> into vector<4xf32>" + KEEP, 6, 7),
    "any mask": (ODD + "%v = vector.transfer_read %x[%k], %zero, %mask {in_bounds = [true]} : m<?>, vector<4xf32>" + KEEP, 6, 7),
    "cut-off transfer": ("%v = vector.transfer_read %x[%k], %zero : m<?>, vector<4xf32>" + KEEP, 50, -1),
    "gather": (ODD + "%at = vector.broadcast %k : index to vector<4xindex>; %v = vector.gather %x[%c1] [%at], %mask, %pass : m<?>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>" + KEEP, 6, 7),
    "compress": (FOUR + "vector.compressstore %x[%k], %mask, %pass : m<?>, vector<4xi1>, vector<4xf32>", 6, 7),
    "dma": ("%tag = memref.alloc() : memref<1xi32>; memref.dma_start %x[%c2], %y[%c0], %k, %tag[%c0] : m<?>, m<?>, memref<1xi32>; memref.dma_wait %tag[%c0], %k : memref<1xi32>", 6, 7),
    "affine division": ("%at = affine.apply affine_map<()[a, b] -> (a floordiv b)>()[%c4, %k]; memref.store %one, %x[%at] : m<?>", 1, 0),
    "through a pointer": ("%f = func.constant @poke : (m<?>, index) -> (); %g = func.constant @idle : (m<?>, index) -> (); %c = arith.cmpi eq, %k, %c0 : index; %h = arith.select %c, %g, %f : (m<?>, index) -> (); func.call_indirect %h(%x, %k) : (m<?>, index) -> ()", 7, 8),
}  # fmt: skip
POKE = function("(%x: m<?>, %k: index)", "memref.store %one, %x[%k] : m<?>; return", "poke", True)
POKE += function("(%x: m<?>, %k: index)", "return", "idle", True)


@pytest.mark.parametrize("body, good, bad", ACCESSES.values(), ids=ACCESSES)
def test_a_number_from_memory_is_guarded_where_it_is_used(body, good, bad):
    signature = "(%x: m<?>, %y: m<?>, %number: memref<index>)"
    kernel = ti.compile(
        POKE + function(signature, f"%k = memref.load %number[] : memref<index>\n{body}\nreturn")
    )
    memory = np.full(24, 9, F32)
    kernel(memory[8:16], integers(8), np.array(good))
    assert raised(kernel, memory[8:16], integers(8), np.array(bad)).line
    assert (memory[:8] == 9).all() and (memory[16:] == 9).all()


def counted_loops(depth, index):
    heads = "".join(f"scf.for %i{n} = %c0 to %n step %c1 {{\n" for n in range(depth))
    return f"{heads}{index}\nmemref.store %one, %x[%at] : m<?>\n{'}' * depth}"


def total(depth):
    names = ", ".join(f"i{n}" for n in range(depth))
    return f"%at = affine.apply affine_map<({names}) -> ({names.replace(',', ' +')})>({names.replace('i', '%i')})"


# Accesses that a check of the first and last iterations would miss, each with the minimum size of
# %x when %n is 3.
HIDDEN = {
    "the seventh loop": (counted_loops(7, "%at = arith.addi %i6, %c0 : index"), 3),
    "the sum of eight counters": (counted_loops(8, total(8)), 17),
    "a remainder": (counted_loops(1, "%t = arith.muli %i0, %c2 : index; %at = arith.remui %t, %c4 : index"), 3),
    "one iteration": ("scf.for %i = %c0 to %n step %c1 { %c = arith.cmpi eq, %i, %c1 : index; scf.if %c { memref.store %one, %x[%c4] : m<?> } }", 5),
    "a triangle": ("scf.for %i = %c0 to %n step %c1 { %l = arith.addi %i, %c1 : index; scf.for %j = %l to %n step %c1 { memref.store %one, %x[%i] : m<?> } }", 2),
    "deep calls": ("func.call @down12(%x) : (m<?>) -> ()", 5),
}  # fmt: skip
CHAIN = function(
    "(%x: m<?>)", "memref.store %one, %x[%c4] : m<?>; return", "down0", True
) + "".join(
    function("(%x: m<?>)", f"func.call @down{n}(%x) : (m<?>) -> (); return", f"down{n + 1}", True)
    for n in range(12)
)


@pytest.mark.parametrize("body, size", HIDDEN.values(), ids=HIDDEN)
def test_accesses_that_the_size_checks_cannot_decide_are_guarded(body, size):
    kernel, memory = (
        ti.compile(CHAIN + function("(%x: m<?>, %n: index)", body + "\nreturn")),
        np.zeros(30, F32),
    )
    with pytest.raises((ti.ArgumentError, ti.ExecutionError), match="out of bounds"):
        kernel(memory[: size - 1], 3)
    assert not memory[size - 1 :].any()
    kernel(memory[:size], 3)
    assert memory[size - 1] == 1


@pytest.mark.parametrize(
    "schedule",
    ["", 'op = match("linalg.negf")\ni = tile(op, [2])\nstage(op, operand=0, at=i)\nvectorize(op)'],
)
def test_a_slice_of_a_tensor_at_an_offset_from_memory(schedule):
    body = """%k = tensor.extract %at[] : tensor<index>; %s = tensor.extract_slice %x[%k] [5] [1] : t<?> to t<5>
      %r = linalg.negf ins(%s : t<5>) outs(%s : t<5>) -> t<5>; return %r : t<5>"""
    kernel, x = (
        ti.compile(function("(%x: t<?>, %at: tensor<index>) -> t<5>", body), schedule),
        fenced(integers(8)),
    )
    assert_array_equal(kernel(x, np.array(3)), -x[3:])
    for offset in (4, 8, -1, 1 << 40):
        assert "out of bounds" in str(raised(kernel, x, np.array(offset)))


SUMMED = """%e = tensor.empty(%n, %n) : t<?x?>
  %f = linalg.fill ins(%one : f32) outs(%e : t<?x?>) -> t<?x?>; %z = arith.constant dense<0.0> : t<>
  %r = linalg.reduce {arith.addf} ins(%f : t<?x?>) outs(%z : t<>) dimensions = [0, 1]"""


@pytest.mark.parametrize("result, type_", [("%r", "t<>"), ("%f", "t<?x?>")])
def test_a_failed_allocation(result, type_):
    kernel = ti.compile(function(f"(%n: index) -> {type_}", f"{SUMMED}; return {result} : {type_}"))
    for size in (1 << 28, 1 << 32, 1 << 62):  # the bytes of the last two wrap to 0
        error = raised(kernel, size)
        assert (
            "cannot allocate" in str(error) and error.line == 2 and isinstance(error, MemoryError)
        )
    assert kernel(3).sum() == 9


def test_each_allocation_in_turn_fails():
    """The kernel has more blocks than fit the initial capacity of its unwinding context."""
    allocations = "".join(
        f"%b{n} = memref.alloc(%n) : m<?>; memref.copy %x, %b{n} : m<?> to m<?>\n"
        for n in range(20)
    )
    used = "".join(f"linalg.add ins(%x, %b{n} : m<?>, m<?>) outs(%x : m<?>)\n" for n in range(20))

    class Failing(Counting):
        remaining = 0

        def allocate(self, size):
            self.remaining -= 1
            return super().allocate(size) if self.remaining else 0

    allocator = Failing()
    kernel = ti.compile(
        function("(%x: m<?>)", f"%n = memref.dim %x, %c0 : m<?>\n{allocations}{used}return"),
        allocator=allocator,
    )
    for allocator.remaining in range(1, 22):
        assert "cannot allocate" in str(raised(kernel, integers(4)))
        assert not allocator.live and not allocator.wrong
    kernel(x := np.ones(4, F32))
    assert_array_equal(x, 21)


def test_transfers_in_flight_are_awaited_before_their_buffers_are_freed():
    schedule = (
        OP + f"i = tile(op, [8])\nmultibuffer(stage(op, operand=0, at=i), 3)\npipeline(i, {NAMED})"
    )
    program, model = (
        program_of(elementwise("%w = arith.divsi %v0, %v1 : i32"), schedule),
        DmaModel(),
    )

    class Checking(Counting):
        def free(self, address):
            pending.append(len(model.pending))
            super().free(address)

    pending, allocator = [], Checking()
    kernel = model.load(program, allocator=allocator)
    raised(kernel, np.ones(64, I32), np.arange(64, dtype=I32) - 20)
    assert len(model.log) > 5 and pending and not any(pending) and not allocator.live


def test_a_kernel_that_the_checks_before_a_call_cover_has_no_guards():
    program = program_of(ROOT / "kernels/conv2d.mlir", ROOT / "schedules/conv2d.sched")
    assert all(site.is_lack_of_memory for site in program.code.convention.faults)


LOADED = "%k = tensor.extract %number[] : tensor<index>\n"


def test_a_result_of_the_wrong_size_does_not_overrun_the_callers_array():
    body = """%s = tensor.extract_slice %x[0] [%k] [1] : t<?> to t<?>; %e = tensor.empty(%k) : t<?>
      %n = linalg.negf ins(%s : t<?>) outs(%e : t<?>) -> t<?>
      %r = tensor.cast %n : t<?> to t<4>; return %r : t<4>"""
    kernel = ti.compile(function("(%x: t<?>, %number: tensor<index>) -> t<4>", LOADED + body))
    x, memory = integers(9, low=1), np.zeros(9, F32)
    with pytest.raises(ti.ExecutionError, match="sizes disagree"):
        kernel(x, np.array(9), out=memory[:4])
    assert_array_equal(kernel(x, np.array(4), out=memory[:4]), -x[:4])
    assert not memory[4:].any()


@pytest.mark.parametrize(
    "schedule", ["tile(op, [4])", "pack(op, [4])", "tile(op, [4])\nvectorize(op)"]
)
def test_a_schedule_does_not_hide_sizes_that_disagree(schedule):
    body = """%s = tensor.extract_slice %x[0] [%k] [1] : t<?> to t<?>
      %r = linalg.add ins(%s, %y : t<?>, t<?>) outs(%s : t<?>) -> t<?>; return %r : t<?>"""
    source = function("(%x: t<?>, %y: t<?>, %number: tensor<index>) -> t<?>", LOADED + body)
    kernel, x, y = (
        ti.compile(source, 'op = match("linalg.add")\n' + schedule),
        integers(9),
        integers(6),
    )
    assert_array_equal(kernel(x, y, np.array(6)), x[:6] + y)
    assert [raised(kernel, x, y, np.array(size)).line for size in (-1, 5, 7)] == [4, 4, 4]


WRAPPING = {
    "stride": ("%s = tensor.extract_slice %x[0] [5] [%k] : t<?> to t<5>; %v = tensor.extract %s[%c1] : t<5>", 1 << 62),
    "offset": ("%s = tensor.extract_slice %x[%k] [5] [1] : t<?> to t<5>; %v = tensor.extract %s[%c1] : t<5>", (1 << 63) - 1),
    "index": ("%v = tensor.extract %x[%k] : t<?>", (1 << 63) - 1),
    "reshape": ("%s = tensor.expand_shape %x [[0, 1]] output_shape [%k, 4] : t<?> into t<?x4>; %v = tensor.extract %s[%c8, %c0] : t<?x4>", (1 << 62) + 2),
}  # fmt: skip


@pytest.mark.parametrize("from_memory", [False, True])
@pytest.mark.parametrize("body, number", WRAPPING.values(), ids=WRAPPING)
def test_a_number_that_would_overflow_in_its_own_check(body, number, from_memory):
    given = "%number: tensor<index>" if from_memory else "%k: index"
    kernel = ti.compile(
        function(f"(%x: t<?>, {given}) -> f32", LOADED * from_memory + body + "; return %v : f32")
    )
    with pytest.raises(ti.ExecutionError if from_memory else ti.ArgumentError):
        kernel(integers(8), np.array(number) if from_memory else number)


@pytest.mark.parametrize(
    "type_, sign, bounds",
    [("index", "", (1, 9, 2**63 - 1)), ("i32", "", (0, 2**31 - 1, 1 << 20)), ("i8", "unsigned", (0, 255, 16))],
)  # fmt: skip
def test_a_loop_whose_last_step_overflows(type_, sign, bounds):
    body = f"""%r = scf.for {sign} %i = %a to %b step %s iter_args(%n = %c0) -> index {f": {type_}" * (type_ != "index")} {{
      %m = arith.addi %n, %c1 : index; scf.yield %m : index }}; return %r : index"""
    kernel = ti.compile(function(f"(%a: {type_}, %b: {type_}, %s: {type_}) -> index", body))
    assert kernel(*bounds) == len(range(*bounds))
    with pytest.raises(ti.Error, match="step"):
        kernel(0, 5, 0)


def test_a_vector_access_to_a_memref_of_vectors_counts_elements_not_lanes():
    source = function(
        "(%i: index) -> f32",
        """%b = memref.alloc() : memref<4xvector<4xf32>>
        %v = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>
        vector.store %v, %b[%i] : memref<4xvector<4xf32>>, vector<4xf32>
        %w = memref.load %b[%i] : memref<4xvector<4xf32>>
        %r = vector.extract %w[2] : f32 from vector<4xf32>
        return %r : f32""",
    )
    kernel = ti.compile(source)
    assert kernel(3) == 3
    with pytest.raises((ti.ArgumentError, ti.ExecutionError)):
        kernel(4)
