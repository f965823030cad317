"""Each buffer is freed once, after its last use, unless the kernel frees it itself."""

import dataclasses

import numpy as np
import pytest
from helpers.allocators import Counting
from helpers.kernel_text import function
from helpers.running import integers
from numpy.testing import assert_array_equal

import transform_interp as ti
from transform_interp import api


def scheduled(source):
    return api.build(
        dataclasses.replace(api.read_request(source, None, None, None, "cpu"), emit="mlir")
    ).ir


class PeakCounting(Counting):
    """Also records the largest number of blocks that were live at once."""

    peak = 0

    def allocate(self, size):
        address = super().allocate(size)
        self.peak = max(self.peak, len(self.live))
        return address


BOX = "memref<?xf32>"
NEW = function(
    f"(%n: index, %v: f32) -> {BOX}",
    f"%b = memref.alloc(%n) : {BOX}; linalg.fill ins(%v : f32) outs(%b : {BOX}); return %b : {BOX}",
    "new",
    True,
)
EITHER = function(
    f"(%old: {BOX}, %fresh: i1, %v: f32) -> {BOX}",
    f"""%b = scf.if %fresh -> {BOX} {{ %a = func.call @new(%c2, %v) : (index, f32) -> {BOX}; scf.yield %a : {BOX} }}
  else {{ scf.yield %old : {BOX} }}; return %b : {BOX}""",
    "either",
    True,
)
STEP = f"%x = memref.load %a[%c0] : {BOX}; %y = arith.addf %x, %one : f32; %odd = arith.index_cast %i : index to i1\n"
FRESH = f"%b = func.call @new(%c2, %y) : (index, f32) -> {BOX}\n"
FOR = f"%r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %start) -> {BOX} {{ {STEP}"
# Each case: a loop that computes %r from %start, and %r[0] after 100 iterations.
LOOPS = {
    "replaced": (f"{FOR}{FRESH}scf.yield %b : {BOX} }}", 100),
    "replaced by a select": (f"{FOR}{FRESH}%c = arith.select %odd, %b, %a : {BOX}; scf.yield %c : {BOX} }}", 50),
    "replaced by a callee": (f"{FOR}%b = func.call @either(%a, %odd, %y) : ({BOX}, i1, f32) -> {BOX}; scf.yield %b : {BOX} }}", 50),
    "freed by the kernel": (f"{FOR}{FRESH}memref.dealloc %a : {BOX}; scf.yield %b : {BOX} }}", 100),
    "shifted along": (f"%r, %s = scf.for %i = %c0 to %n step %c1 iter_args(%a = %start, %next = %start) -> ({BOX}, {BOX}) {{ {STEP}{FRESH}scf.yield %next, %b : {BOX}, {BOX} }}", 50),
    "yielded twice": (f"%r, %s = scf.for %i = %c0 to %n step %c1 iter_args(%same = %start, %a = %start) -> ({BOX}, {BOX}) {{ {STEP}{FRESH}scf.yield %b, %b : {BOX}, {BOX} }}", 100),
    "while": (f"""%r, %s = scf.while (%p = %start, %j = %c0) : ({BOX}, index) -> ({BOX}, index) {{
        %on = arith.cmpi slt, %j, %n : index; scf.condition(%on) %p, %j : {BOX}, index
      }} do {{ ^bb0(%a: {BOX}, %i: index): {STEP}{FRESH}%k = arith.addi %i, %c1 : index; scf.yield %b, %k : {BOX}, index }}""", 100),
}  # fmt: skip


@pytest.mark.parametrize("loop, last", LOOPS.values(), ids=LOOPS)
def test_a_buffer_that_a_loop_carries(loop, last):
    end = f"memref.dealloc %r : {BOX}" * ("dealloc" in loop)
    body = f"%start = func.call @new(%c2, %zero) : (index, f32) -> {BOX}\n{loop}\n%v = memref.load %r[%c0] : {BOX}\n{end}\nreturn %v : f32"
    allocator = PeakCounting()
    kernel = ti.compile(NEW + EITHER + function("(%n: index) -> f32", body), allocator=allocator)
    assert [kernel(0), kernel(100)] == [0, last] and "cf.assert" not in kernel.ir
    assert allocator.allocations > 50 and allocator.peak <= 4
    assert not allocator.live and not allocator.wrong


def test_what_a_recursive_call_returns_is_freed_by_its_caller():
    deeper = function(
        f"(%n: index) -> {BOX}",
        f"""%done = arith.cmpi eq, %n, %c0 : index
      %r = scf.if %done -> {BOX} {{ %z = func.call @new(%c2, %zero) : (index, f32) -> {BOX}; scf.yield %z : {BOX} }} else {{
        %i = arith.subi %n, %c1 : index; %a = func.call @deeper(%i) : (index) -> {BOX}; {STEP}{FRESH}scf.yield %b : {BOX} }}
      return %r : {BOX}""",
        "deeper",
        True,
    )
    allocator = PeakCounting()
    entry = function(
        f"(%n: index) -> {BOX}", f"%r = func.call @deeper(%n) : (index) -> {BOX}; return %r : {BOX}"
    )
    assert_array_equal(ti.compile(NEW + deeper + entry, allocator=allocator)(30), [30, 30])
    assert allocator.peak <= 2 and not allocator.live and not allocator.wrong


def test_what_crosses_blocks_is_freed_when_the_call_ends():
    body = f"""%start = func.call @new(%c2, %zero) : (index, f32) -> {BOX}; cf.br ^again(%start, %c0 : {BOX}, index)
      ^again(%a: {BOX}, %i: index):; {STEP}{FRESH}%k = arith.addi %i, %c1 : index; %on = arith.cmpi slt, %k, %n : index
      cf.cond_br %on, ^again(%b, %k : {BOX}, index), ^end; ^end:; return %y : f32"""
    allocator = Counting()
    assert ti.compile(NEW + function("(%n: index) -> f32", body), allocator=allocator)(70) == 70
    assert allocator.allocations > 70 and not allocator.live and not allocator.wrong


def test_a_shape_lives_until_its_reshape():
    body = """%shape = memref.alloc() : memref<2xindex>; memref.store %n, %shape[%c0] : memref<2xindex>
      memref.store %c2, %shape[%c1] : memref<2xindex>
      %r = memref.reshape %x(%shape) : (m<?>, memref<2xindex>) -> m<?x?>; return %r : m<?x?>"""
    kernel = ti.compile(function("(%x: m<?>, %n: index) -> m<?x?>", body))
    assert kernel.ir.index("memref.reshape") < kernel.ir.index("memref.dealloc")
    assert_array_equal(kernel(integers(6), 3), integers(6).reshape(3, 2))


START = "%b = memref.alloc() : m<8>; memref.dma_start %b[%c0], %x[%c0], %c8, %tag[%c0] : m<8>, m<8>, memref<1xi32>\n"
WAIT = "memref.dma_wait %tag[%c0], %c8 : memref<1xi32>\n"


@pytest.mark.parametrize(
    "body, last_use",
    [
        (START + WAIT, "memref.dma_wait"),
        ('%b = memref.alloc() : m<8>; "npu.start"(%b) : (m<8>) -> (); "npu.wait"() : () -> ()', "npu.wait"),
        (f"scf.for %i = %c0 to %c8 step %c1 {{ {START} }}\n{WAIT}", None),
        ('%b = memref.alloc() {bufferization.manual_deallocation} : m<8>; "npu.free"(%b) : (m<8>) -> ()', None),
        ("%b = memref.alloc() : m<8>; memref.store %b, %kept[] : memref<m<8>>", None),
    ],
)  # fmt: skip
def test_a_buffer_that_other_code_may_still_use(body, last_use):
    text = scheduled(
        function("(%x: m<8>, %tag: memref<1xi32>, %kept: memref<m<8>>)", body + "\nreturn")
    )
    assert text.count("memref.alloc") == 1 and text.count("memref.dealloc") == bool(last_use)
    assert last_use is None or text.index(last_use) < text.index("memref.dealloc")


def test_stack_buffers_that_would_overflow_the_stack():
    body = """%big = memref.alloca(%n) : m<?>; linalg.fill ins(%one : f32) outs(%big : m<?>)
      %sum = scf.for %i = %c0 to %n step %c8 iter_args(%s = %zero) -> f32 {
        %small = memref.alloca() : m<64>; %at = arith.remui %i, %c3 : index; %v = memref.load %big[%i] : m<?>
        linalg.fill ins(%v : f32) outs(%small : m<64>); %w = memref.load %small[%at] : m<64>
        %t = arith.addf %s, %w : f32; scf.yield %t : f32 }; return %sum : f32"""
    assert ti.compile(function("(%n: index) -> f32", body))(8 << 20) == np.float32(1 << 20)


def test_a_clone():
    body = "%c = bufferization.clone %x : m<?> to m<?>; memref.store %one, %x[%c0] : m<?>; %v = memref.load %c[%c0] : m<?>; return %v : f32"
    allocator = Counting()
    assert (
        ti.compile(function("(%x: m<?>) -> f32", body), allocator=allocator)(np.float32([5])) == 5
    )
    assert not allocator.live
