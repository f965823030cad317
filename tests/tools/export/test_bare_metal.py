"""Export for no operating system: what the object file needs, what is refused, and its results."""

import json
import re
import subprocess

import numpy as np
import pytest
from helpers.commands import cli, tool
from helpers.emulated import BARE_METAL, Emulated, Failed, llvm
from helpers.exports import WRONG_SIZE, x86
from helpers.kernel_text import function, line_of, mapped
from helpers.kernels import MATMUL, UNIQUE
from helpers.library import softmax
from helpers.paths import ROOT
from helpers.running import integers

import transform_interp as ti

slow, EXECUTION_ERROR = pytest.mark.slow, 9
STAGED = """memory("spm", space=1, bytes=8192, align=256)
mm = match("linalg.matmul")
i, j, k = tile(mm, [8, 32, 8])
place(mm, "spm")
multibuffer(stage(mm, operand=1, at=k, space=1), 3)
"""
# Each transfer happens at its wait. At the end, it prints how many were started, and how many remain.
LATE_DMA = """#include <stdint.h>
#include <stdio.h>
#include <string.h>
static struct { intptr_t tag, bytes, rows, to_step, from_step; char *to, *from; } queue[64];
static int started, pending, most;
void start(intptr_t tag, char *to, char *from, intptr_t bytes, intptr_t rows, intptr_t to_step, intptr_t from_step) {
  queue[pending++] = (typeof(queue[0])){tag, bytes, rows, to_step, from_step, to, from};
  started++, most = pending > most ? pending : most;
}
void await(intptr_t tag) {
  for (int n = pending - 1; n >= 0; n--) {
    if (queue[n].tag != tag) continue;
    for (intptr_t row = 0; row < queue[n].rows; row++)
      memcpy(queue[n].to + row * queue[n].to_step, queue[n].from + row * queue[n].from_step, queue[n].bytes);
    queue[n] = queue[--pending];
  }
}
__attribute__((destructor)) static void report(void) { fprintf(stderr, "\\n%d %d %d", started, most, pending); }
"""
BY_DMA = 'pipeline(k, engine="dma", start="start", wait="await")'


def bare(folder, source, schedule=None, **options):
    return Emulated(folder, source, schedule, BARE_METAL, **options)


def workspace_bytes(kernel):
    return int(re.search(r"#define TI_KERNEL_WORKSPACE_BYTES (\d+)", kernel.header)[1])


def refused(source, schedule, folder, error=ti.KernelError, **options):
    tool("aarch64-linux-gnu-gcc")
    with pytest.raises(error) as caught:
        ti.export(source, schedule, folder / "out", triple=BARE_METAL, **options)
    assert not (folder / "out").exists()
    return str(caught.value)


def test_an_arena_is_a_symbol_and_only_the_dma_functions_are_undefined(tmp_path):
    kernel = bare(tmp_path, MATMUL, STAGED + BY_DMA, extra=LATE_DMA)
    a, b = integers(13, 43), integers(43, 70)
    np.testing.assert_array_equal(kernel(a, b), a @ b)
    assert kernel.log.split() == [str(2 * 3 * 6), "3", "0"]
    assert kernel.undefined() == kernel.manifest["imports"] == ["await", "start"]
    assert "no others: await, start." in kernel.header and workspace_bytes(kernel) == 0
    size, name = 4 * 8 * 32 * 4, "ti_kernel_spm_arena"
    assert f"#define {name.upper()}_BYTES {size}\n" in kernel.header
    arena = {"symbol": name, "memory": "spm", "section": ".bss.spm_arena", "bytes": size, "align": 256}  # fmt: skip
    assert kernel.manifest["buffers"] == [arena]
    assert re.search(rf"g +O \.bss\.spm_arena\s+0*{size:x} {name}\n", llvm("llvm-objdump", "-t", kernel.code))  # fmt: skip
    assert not re.search(r"\bldaxr\b|\bcas\w*\b", llvm("llvm-objdump", "-d", kernel.code))
    with pytest.raises(Failed) as caught:
        kernel(a, a)
    assert caught.value.args[0] == WRONG_SIZE and re.search("43.*13|13.*43", kernel.log)
    with pytest.raises(ti.Error, match="as an object file to link"):
        ti.load(tmp_path)


def test_a_stored_export_is_understood():
    stored = ROOT / "tests/stored/export_2_bare_metal"
    with pytest.raises(ti.Error, match="aarch64-unknown-none-elf, as an object file"):
        ti.load(stored)


def test_threads_are_refused_at_their_statement(tmp_path):
    for last in ("parallel(j, 2)", 'pipeline(k, engine="thread")'):
        message = refused(MATMUL, STAGED + last, tmp_path, ti.ScheduleError)
        assert ":6:1: " in message and "threads need an operating system" in message
        assert "fix: use " in message


def test_a_temporary_with_no_bound_is_refused_with_its_line(tmp_path):
    message = refused(SQUARES, None, tmp_path)
    assert "no constant bound" in message and "--shape" in message
    assert f":{line_of(SQUARES, '%e = ')}:" in message
    message = refused(UNIQUE, None, tmp_path, shapes=[(9,)])
    assert "result 0 has a size that depends on data" in message and "return " in message


def product(result, left, right, size=24):
    matrix = f"t<{size}x{size}>"
    return f"""{result}e = tensor.empty() : {matrix}; {result}z = linalg.fill ins(%zero : f32) outs({result}e : {matrix}) -> {matrix}
      {result} = linalg.matmul ins({left}, {right} : {matrix}, {matrix}) outs({result}z : {matrix}) -> {matrix}\n"""


SQUARES = function(
    "(%x: t<?x?>, %o: t<?x?>) -> t<?x?>",
    """%n = tensor.dim %x, %c0 : t<?x?>
    %e = tensor.empty(%n, %n) : t<?x?>
    %z = linalg.fill ins(%zero : f32) outs(%e : t<?x?>) -> t<?x?>
    %s = linalg.matmul ins(%x, %x : t<?x?>, t<?x?>) outs(%z : t<?x?>) -> t<?x?>
    %r = linalg.matmul ins(%s, %s : t<?x?>, t<?x?>) outs(%o : t<?x?>) -> t<?x?>; return %r : t<?x?>""",
)
M, MATRIX_BYTES = "t<24x24>", 24 * 24 * 4
SIGNATURE = f"(%x: {M}, %p: {M}, %n: index) -> {M}"
TIMES = function(f"(%a: {M}, %b: {M}) -> {M}", product("%c", "%a", "%b") + f"return %c : {M}", "times", True)  # fmt: skip


def call(result, left, right):
    return f"{result} = func.call @times({left}, {right}) : ({M}, {M}) -> {M}\n"


def repeated(step):
    return f"%r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> {M} {{ {step} scf.yield %t : {M} }}; return %r : {M}"


def power(x, p, n):
    return x @ np.linalg.matrix_power(p, n)


def fibonacci(x, p, n):
    for _ in range(n):
        x, p = p, x @ p
    return x


# For each form: the body, NumPy's result, and the most matrices that the workspace may hold.
FORMS = {
    "chain": (
        "".join(product(f"%m{n + 1}", f"%m{n}" if n else "%x", "%p") for n in range(6)) + f"return %m6 : {M}",
        lambda x, p, n: power(x, p, 6),
        2,
    ),
    "calls": (
        call("%u", "%x", "%p") + call("%v", "%p", "%p") + call("%w", "%u", "%v") + f"return %w : {M}",
        lambda x, p, n: power(x, p, 3),
        3,
    ),
    "carried": (repeated(product("%t", "%s", "%p")), power, 4),
    "carried from a call": (repeated(call("%t", "%s", "%p")), power, 4),
    "carried for two iterations": (
        f"""%r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %p) -> ({M}, {M}) {{
        {product("%t", "%a", "%b")} scf.yield %b, %t : {M}, {M} }}; return %r#0 : {M}""",
        fibonacci,
        6,
    ),
    "branches": (
        f"""%odd = arith.index_cast %n : index to i1
        %u = scf.if %odd -> {M} {{ {product("%a", "%x", "%p")} scf.yield %a : {M} }} else {{ scf.yield %x : {M} }}
        {product("%v", "%u", "%p")} return %v : {M}""",
        lambda x, p, n: power(x, p, 1 + n % 2),
        2,
    ),
}  # fmt: skip


@slow
@pytest.mark.parametrize("form", FORMS)
def test_temporaries_share_the_workspace(form, tmp_path):
    body, expected, most = FORMS[form]
    kernel = bare(tmp_path, function(SIGNATURE, body) + TIMES)
    x, p = np.eye(24, dtype=np.float32)[np.random.default_rng(0).permuted([range(24)] * 2, axis=1)]
    x = x if "two" in form else integers(24, 24)
    for n in (0, 1, 5):
        np.testing.assert_array_equal(kernel(x, p, n), expected(x, p, n))
    assert 0 < workspace_bytes(kernel) <= most * MATRIX_BYTES and not kernel.undefined()


@slow
def test_shapes_bound_a_temporary(tmp_path):
    kernel = bare(tmp_path, SQUARES, shapes=[(19, 19)] * 2, cpu="cortex-a53+strict-align")
    x = integers(19, 19)
    np.testing.assert_array_equal(kernel(x, x), x + np.linalg.matrix_power(x, 4))
    assert workspace_bytes(kernel) == 19 * 19 * 4 and "cortex-a53+strict-align" in kernel.header


@slow
def test_a_fault_is_reported_with_more_transfers_in_flight_than_the_usual_list_holds(tmp_path):
    source = function(
        "(%x: memref<?x300xi32>, %sums: memref<300xi32>)",
        """%n = memref.dim %x, %c0 : memref<?x300xi32>; %big = arith.constant 1000 : i32
        scf.for %k = %c0 to %n step %c1 {
          %row = memref.subview %x[%k, 0] [1, 300] [1, 1] : memref<?x300xi32> to memref<300xi32, strided<[1], offset: ?>>
          %tile = memref.alloc() : memref<300xi32>
          memref.copy %row, %tile : memref<300xi32, strided<[1], offset: ?>> to memref<300xi32>
          %v = memref.load %tile[%c1] : memref<300xi32>; %ok = arith.cmpi sle, %v, %big : i32
          cf.assert %ok, "100%s {0}"
          %at = arith.index_cast %v : i32 to index
          %neg = arith.subi %c0, %at : index
          memref.store %v, %sums[%neg] : memref<300xi32> }; return""",
    )
    schedule = f'k = match("scf.for")\nmultibuffer(match("memref.alloc"), 24)\n{BY_DMA}'
    kernel, sums = bare(tmp_path, source, schedule, extra=LATE_DMA), np.zeros(300, np.int32)
    x = np.zeros((50, 300), np.int32)
    assert kernel(x, sums) == [] and kernel.log.split() == ["50", "24", "0"]
    assert workspace_bytes(kernel) >= 24 * 1200
    for value, text, cause in [
        (7, "memref.store", "index -7 is out of bounds for a size of 300"),
        (2000, "cf.assert", "assertion failed: 100%s {0}"),
    ]:
        x[9, 1] = value
        with pytest.raises(Failed) as caught:
            kernel(x, sums)
        message, counts = kernel.log.splitlines()
        assert caught.value.args[0] == EXECUTION_ERROR and counts.split()[1:] == ["24", "0"]
        assert message.startswith(f"<kernel>:{line_of(source, text)}:") and message.endswith(cause)


@slow
def test_math_functions_and_the_kernel_s_own_declarations_are_listed(tmp_path):
    body = "%t = math.atan %v0 : f32; %w = func.call @scaled(%t) : (f32) -> f32"
    source = function("(%x: t<?>) -> t<?>", mapped("%r", ["%x"], "%x", body) + "; return %r : t<?>")
    source += "func.func private @scaled(f32) -> f32"
    kernel = bare(tmp_path, source, extra="float scaled(float x) { return 3 * x; }")
    np.testing.assert_allclose(kernel(integers(9)), 3 * np.arctan(integers(9)), rtol=1e-6)
    assert kernel.undefined() == ["atanf", "scaled"] and "others: atanf, scaled." in kernel.header


@slow
def test_a_kernel_s_own_global_in_a_memory_has_a_section(tmp_path):
    type_ = "memref<2xf32, 1>"
    body = f"%g = memref.get_global @table : {type_}; %v = memref.load %g[%i] : {type_}; return %v : f32"
    source = f"memref.global @table : {type_} = dense<[2.0, 3.0]>\n" + function("(%i: index) -> f32", body)  # fmt: skip
    kernel = bare(tmp_path, source, 'memory("spm", space=1, bytes=64)')
    assert kernel(1) == 3
    assert re.search(r"O \.data\.spm_globals\s+0+8 table", llvm("llvm-objdump", "-t", kernel.code))


def test_what_needs_an_allocator_or_mlir_s_runtime_is_refused(tmp_path):
    grown = "%a = memref.alloc(%n) : m<?>\n%b = memref.realloc %a : m<?> to m<8>; %v = memref.load %b[%n] : m<8>; return %v : f32"
    message = refused(function("(%n: index) -> f32", grown), None, tmp_path)
    assert "memref.realloc at <kernel>:3:6" in message and "fix: " in message
    source = function("()", "vector.print %one : f32; return")
    assert "of MLIR's runtime" in refused(source, None, tmp_path)


@x86
@slow
def test_two_kernels_link_into_one_program_with_no_library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("softmax", "matmul"):
        paths = (str(ROOT / f"{kind}s/{name}.{end}") for kind, end in (("kernel", "mlir"), ("schedule", "sched")))  # fmt: skip
        cli(
            "export",
            *paths,
            "--triple",
            "x86_64-unknown-none",
            "-o",
            name,
            *["--shape", "3x3"] * (name == "softmax"),
        )
        assert json.loads((tmp_path / name / "manifest.json").read_text())["imports"] == []
    a = integers(3, 3)
    (tmp_path / "main.c").write_text(f"""#include "matmul/matmul.h"
        #include "softmax/softmax.h"
        float a[] = {{{", ".join(map(str, a.flat))}}}, b[9], c[9];
        __attribute__((force_align_arg_pointer)) void _start(void) {{
          long status = ti_matmul(a, 3, 3, a, 3, 3, b, 3, 3) || ti_softmax(b, c), call = 1;
          __asm__ volatile("syscall" : "+a"(call) : "D"(1), "S"(c), "d"(sizeof c) : "rcx", "r11", "memory");
          __asm__ volatile("syscall" : : "a"(60), "D"(status));
        }}""")
    objects = ["matmul/matmul.o", "softmax/softmax.o"]
    subprocess.run([tool("cc"), "-nostdlib", "-static", "-ffreestanding", "main.c", *objects], check=True)  # fmt: skip
    found = np.frombuffer(subprocess.check_output(["./a.out"]), np.float32)
    np.testing.assert_allclose(found.reshape(3, 3), softmax(a @ a), atol=1e-6)
