"""Pieces of kernels that start their own transfers. Rows of %x are folded into %sum, in order."""

import re

import numpy as np

import transform_interp as ti
from helpers import kernel_text
from helpers.running import fenced, integers, program_of
from transform_interp.tools.check.checked_kernel import CheckedKernel

TAG, ROWS, TILE, SHARED = "memref<2xi32>", "m<?x4>", "m<4, 1>", "m<4, 3>"
TOKEN = "!nvgpu.device.async.token"
COUNTS = (0, 1, 2, 3, 7)


def function(signature, body):
    """Also reads `m<4, 1>` as an f32 memref in memory space 1."""
    text = re.sub(r"\bm<([0-9?x]+), (\d)>", r"memref<\1xf32, \2>", body)
    return kernel_text.function(signature, text)


def kernel(body, before="", after="", tile=TILE, loop="scf.for %k = %c0 to %n step %c1"):
    """Its allocations are %a, %b, %tag and %tag2, in that order."""
    return function(
        f"(%sum: m<4>, %x: {ROWS}, %y: {ROWS})",
        f"""%n = memref.dim %x, %c0 : {ROWS}
        %a = memref.alloc() : {tile}
        %b = memref.alloc() : {tile}
        %tag = memref.alloc() : {TAG}
        %tag2 = memref.alloc() : {TAG}
        {before}
        {loop} {{\n{body}}}
        {after}
        return""",
    )


def fetch(to="%a[%c0]", at="%x[%k, %c0]", tag="%tag[%c0]", count="%c4", tile=TILE, op="memref"):
    return f"{op}.dma_start {at}, {to}, {_middle(op, count, tag)} : {ROWS}, {tile}, {TAG}\n"


def send(at="%b[%c0]", to="%y[%k, %c0]", tag="%tag2[%c0]", count="%c4", op="memref"):
    return f"{op}.dma_start {at}, {to}, {_middle(op, count, tag)} : {TILE}, {ROWS}, {TAG}\n"


def _middle(op, count, tag):
    return f"{count}, {tag}" if op == "memref" else f"{tag}, {count}"


def wait(tag="%tag[%c0]", count="%c4", op="memref"):
    return f"{op}.dma_wait {tag}, {count} : {TAG}\n"


def copy(token="%t", to="%a[%c0]", at="%x[%k, %c0]", count="4"):
    return f"{token} = nvgpu.device_async_copy {at}, {to}, {count} : {ROWS} to {SHARED}\n"


def commit(group="%g", tokens="%t"):
    return f"{group} = nvgpu.device_async_create_group {tokens}\n"


def await_group(group="%g", left=None):
    attribute = "" if left is None else f"{{numGroups = {left} : i32}}"
    return f"nvgpu.device_async_wait {group} {attribute}\n"


def fold(source="%a", tile=TILE):
    """%sum = 2 * %sum + source"""
    return f"""linalg.generic {{iterator_types = ["parallel"], indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}} ins({source} : {tile}) outs(%sum : m<4>) {{
    ^bb0(%new: f32, %old: f32):
      %twice = arith.addf %old, %old : f32
      %folded = arith.addf %twice, %new : f32
      linalg.yield %folded : f32
    }}
    """


def square(source="%a", to="%b"):
    return f"linalg.square ins({source} : {TILE}) outs({to} : {TILE})\n"


def folded(rows):
    total = np.zeros(4, np.float32)
    for row in rows:
        total = 2 * total + row
    return total


def on_model(source, schedule=""):
    """The kernel on the model of `check`, in which a transfer completes only at its wait."""
    checked = CheckedKernel(program_of(source, schedule, checking="as scheduled"))
    return lambda *arguments: list(checked(list(arguments)).values())


def assert_computes(source, schedule="", expected=lambda x, y: (folded(x), y), counts=COUNTS):
    """Compares %sum and %y with NumPy's, on the CPU and on the model. Returns the kernel."""
    compiled, modelled = ti.compile(source, schedule or None), on_model(source, schedule)
    for count in counts:
        x, y = integers(count, 4), integers(count, 4, low=-9)
        arguments = [fenced(array) for array in (np.zeros(4, np.float32), x, y)]
        compiled(*arguments)
        for total, _, out in (arguments, modelled(np.zeros(4, np.float32), x, y.copy())):
            for actual, wanted in zip((total, out), expected(x, y)):
                np.testing.assert_array_equal(actual, wanted, f"{count} rows")
    return compiled


_LETTERS = {"dma_start": "s", "async_copy": "s", "dma_wait": "w", "async_wait": "w", "linalg.": "u"}


def order_of(compiled, rows):
    """Runs the scheduled IR, and logs each start as s, each wait as w and each linalg op as u."""
    text = []
    for n, line in enumerate(compiled.ir.splitlines()):
        if "func.func" in line:
            line = line.replace(") {", ", %log: memref<?xi8>, %at: memref<index>) {")
        letters = (letter for word, letter in _LETTERS.items() if word in line.partition("%")[0] + line.partition("= ")[2].partition(" ")[0])  # fmt: skip
        if "linalg.yield" not in line and (letter := next(letters, None)):
            text.append(f"""%mark{n} = arith.constant {ord(letter)} : i8
            %one{n} = arith.constant 1 : index
            %now{n} = memref.load %at[] : memref<index>
            memref.store %mark{n}, %log[%now{n}] : memref<?xi8>
            %then{n} = arith.addi %now{n}, %one{n} : index
            memref.store %then{n}, %at[] : memref<index>""")
        text.append(line)
    log, at = np.zeros(400, np.int8), np.array(0)
    ti.compile("\n".join(text))(
        np.zeros(4, np.float32), integers(rows, 4), integers(rows, 4), log, at
    )
    return log[:at].tobytes().decode()
