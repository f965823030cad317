"""An exported header declares the functions that the kernel calls, and names those it does not."""

import subprocess

import pytest
from helpers.commands import tool

import transform_interp as ti

pytestmark = pytest.mark.slow
M = "memref<4x4xf32>"
KERNEL = f"""func.func @f(%a: {M}, %b: {M}, %c: {M}) {{
  linalg.add ins(%a, %b : {M}, {M}) outs(%c : {M})
  return }}"""
SCHEDULE = """op = match("linalg.add")
rows = tile(op, [2])
dma(stage(op, operand=0, at=rows, space=1), start="fetch", wait="await")
tensorize(op, "@add_tile")"""
BY_EFFECTS = 'declare("@add_tile", reads=[0, 1], writes=[2])\n'
MEMREF = (
    "float *{0}_, float *{0}, int64_t {0}o, int64_t {0}m, int64_t {0}n, int64_t {0}s, int64_t {0}t"
)
PROGRAM = f"""#define TI_DECLARE_IMPORTS
#include "f.h"
#include <string.h>
void fetch(intptr_t tag, char *to, const char *from, intptr_t bytes, intptr_t rows,
           intptr_t to_stride, intptr_t from_stride, intptr_t to_space, intptr_t from_space) {{
  for (int row = 0; row < rows; row++) memcpy(to + row * to_stride, from + row * from_stride, bytes);
}}
void await(intptr_t tag) {{}}
void add_tile({", ".join(map(MEMREF.format, "abc"))}) {{
  for (int i = 0; i < cm; i++) for (int j = 0; j < cn; j++)
    c[co + i * cs + j] = a[ao + i * as + j] + b[bo + i * bs + j] + 100;
}}
int main(void) {{
  float a[16], b[16], c[16];
  for (int i = 0; i < 16; i++) a[i] = i, b[i] = 2 * i;
  if (ti_f(a, b, c) != TI_OK) return 1;
  for (int i = 0; i < 16; i++) if (c[i] != 3 * i + 100) return 2;
}}"""


def test_a_program_can_define_the_imports_as_they_are_declared(tmp_path, capsys):
    ti.export(KERNEL, BY_EFFECTS + SCHEDULE, tmp_path)
    assert "never called" not in capsys.readouterr().out
    (tmp_path / "main.c").write_text(PROGRAM)
    flags = ["-Werror=missing-prototypes", "-L.", "-lf", "-Wl,-rpath,."]
    subprocess.run([tool("cc"), "main.c", *flags], cwd=tmp_path, check=True)
    subprocess.run(["./a.out"], cwd=tmp_path, check=True)


def test_export_says_that_a_micro_kernel_is_not_called(tmp_path, capsys):
    ti.export(KERNEL, SCHEDULE, tmp_path)
    header = (tmp_path / "f.h").read_text()
    assert "add_tile is never called" in capsys.readouterr().out
    assert "add_tile is never called" in header and "void add_tile" not in header
