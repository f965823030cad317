"""Kernels and helpers that the tests share."""

import ctypes
import dataclasses
import mmap
import os
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

import transform_interp as ti
from transform_interp import api
from transform_interp.cli.main import app
from transform_interp.support.isolation import pool

ROOT = Path(__file__).parent.parent
MATMUL = (ROOT / "kernels/matmul.mlir").read_text()
MM = 'mm = match("linalg.matmul")\n'


def accumulating_matmul(container="tensor", element="f32", m="?", n="?", k="?"):
    """c += a @ b, on tensors or on memrefs."""
    a, b, c = (f"{container}<{x}x{y}x{element}>" for x, y in [(m, k), (k, n), (m, n)])
    op = f"linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {c})"
    head = f"func.func @mm(%a: {a}, %b: {b}, %c: {c})"
    if container == "memref":
        return f"{head} {{\n  {op}\n  return\n}}"
    return f"{head} -> {c} {{\n  %r = {op} -> {c}\n  return %r : {c}\n}}"


def generic(maps, iterators, operands, body, container="tensor"):
    """A function that is one linalg.generic. `operands` are like "?x4xf32"; the last is written.

    The body sees them as %v0, %v1 and so on, and defines %y.
    """
    dims = ", ".join("ijkl"[: len(iterators)])
    types = [f"{container}<{operand}>" for operand in operands]
    elements = [re.sub(r"^([\d?]+x)*", "", operand) for operand in operands]
    names = [f"%x{n}" for n in range(len(operands))]
    kinds = ", ".join('"parallel"' if letter == "p" else '"reduction"' for letter in iterators)
    ins = f"ins({', '.join(names[:-1])} : {', '.join(types[:-1])})" if len(names) > 1 else ""
    result = f"-> {types[-1]}" if container == "tensor" else ""
    return f"""func.func @f({", ".join(f"{n}: {t}" for n, t in zip(names, types))}) {result} {{
  {"%r = " if result else ""}linalg.generic {{iterator_types = [{kinds}],
    indexing_maps = [{", ".join(f"affine_map<({dims}) -> ({m})>" for m in maps)}]}}
    {ins} outs({names[-1]} : {types[-1]}) {{
  ^bb0({", ".join(f"%v{n}: {e}" for n, e in enumerate(elements))}):
    {body}
    linalg.yield %y : {elements[-1]}
  }} {result}
  return {f"%r : {types[-1]}" if result else ""}
}}"""


def integers(*shape, dtype=np.float32, low=-4):
    """Small whole numbers, on which float sums are exact in any order."""
    return np.random.default_rng([len(shape), *shape]).integers(low, 5, shape).astype(dtype)


def fenced(array):
    """A copy of `array` that ends where an unreadable page begins."""
    size = -(-max(array.nbytes, 1) // mmap.PAGESIZE) * mmap.PAGESIZE
    memory = mmap.mmap(-1, size + mmap.PAGESIZE)
    fence = ctypes.addressof(ctypes.c_char.from_buffer(memory, size))
    assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(fence), mmap.PAGESIZE, 0) == 0
    copy = np.ndarray(array.shape, array.dtype, memory, size - array.nbytes)
    copy[...] = array
    return copy


def outputs(kernel, *arguments):
    """What a call on fenced copies returns, followed by its array arguments afterwards."""
    copies = [fenced(a) if isinstance(a, np.ndarray) else a for a in arguments]
    result = kernel(*copies)
    results = [] if result is None else list(result) if isinstance(result, tuple) else [result]
    return results + [a for a in copies if isinstance(a, np.ndarray)]


def assert_same(scheduled, plain, *arguments):
    pairs = zip(outputs(scheduled, *arguments), outputs(plain, *arguments), strict=True)
    for actual, expected in pairs:
        np.testing.assert_array_equal(actual, expected)


def checked(source, schedule, *argument_lists, **params):
    """Compile with `schedule`, and check each call against the unscheduled kernel."""
    assert argument_lists
    scheduled, plain = ti.compile(source, schedule, params=params), ti.compile(source)
    for arguments in argument_lists:
        assert_same(scheduled, plain, *arguments)
    return scheduled


def checked_matmul(
    schedule, source=MATMUL, sizes=((13, 37, 11), (16, 32, 8), (1, 1, 1), (3, 5, 0))
):
    """Compile a matmul with `schedule`, and check it against NumPy."""
    kernel = ti.compile(source, MM + schedule)
    for m, n, k in sizes:
        a, b, c = integers(m, k), integers(k, n), integers(m, n)
        if "%c:" not in source:
            np.testing.assert_array_equal(outputs(kernel, a, b)[0], a @ b)
        else:
            found = outputs(kernel, a, b, c)
            np.testing.assert_array_equal(found[0] if "tensor" in source else found[2], c + a @ b)
    return kernel


def program_of(source, schedule, checking=None, **params):
    request = api.read_request(source, schedule or None, params, None, "cpu")
    return api.build(dataclasses.replace(request, checking=checking))


def plant(monkeypatch, fault):
    """Make the compiler have one of the faults in faults.py."""
    run = pool.run

    def planted(job, *arguments, **options):
        if job.endswith("compiler:build") and arguments[0].schedule:
            job, arguments = "faults:build_with_fault", (fault, *arguments)
        return run(job, *arguments, **options)

    monkeypatch.setattr(pool, "run", planted)


def cli(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(app, list(arguments), input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def tool(name):
    """The path of a program that `.ci/run` installs. Elsewhere, the test skips without it."""
    if (path := shutil.which(name)) is None:
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(f"{name} is missing")
    return path


class Counting:
    """An allocator that notes what is live, and each free of something that is not."""

    def __init__(self):
        self.allocations = self.frees = 0
        self.live, self.wrong, self.libc = {}, [], ctypes.CDLL(None)
        self.libc.malloc.restype, self.libc.free.argtypes = ctypes.c_void_p, [ctypes.c_void_p]

    def allocate(self, size):
        self.allocations += 1
        self.live[address := self.libc.malloc(size)] = size
        return address

    def free(self, address):
        self.frees += 1
        self.libc.free(address) if self.live.pop(address, None) else self.wrong.append(address)


def refusal(source, schedule, **params):
    with pytest.raises(ti.ScheduleError) as caught:
        ti.compile(source, schedule, params=params)
    assert "internal error" not in str(caught.value)
    assert "crashed" not in str(caught.value)
    return caught.value


def rings(kernel):
    """The sizes of the byte buffers that the scheduled kernel allocates."""
    return re.findall(r"memref\.alloc\(.*\).* : memref<(\d+|\?)xi8", kernel.ir)


# A stream reads rows of %src, and folds each into %sum in a way that shows their order.

SRC, SUM = "memref<?x8xi32>", "memref<8xi32>"
LINE = "memref<8xi32, strided<[1], offset: ?>>"
RING = 'param depth = 2\nbuf = match("memref.alloc")\nk = match("scf.for")[0]\nmultibuffer(buf, depth)\n'
PIPE = RING + "pipeline(k)\n"


def stream(body, before="", after="", extra="", alloc=f"%buf = memref.alloc() : {SUM}"):
    constants = "\n  ".join(f"%c{n} = arith.constant {n} : index" for n in (0, 1, 2, 4, 8))
    return f"""func.func @stream(%sum: {SUM}, %src: {SRC}{extra}) {{
  {constants}
  %rows = memref.dim %src, %c0 : {SRC}
  {alloc}
  {before}
  scf.for %k = %c0 to %rows step %c1 {{
    {body}
  }}
  {after}
  return
}}"""


def line(name, index="k"):
    return f"%{name} = memref.subview %src[%{index}, 0] [1, 8] [1, 1] : {SRC} to {LINE}\n"


def load(into="buf", index="k", kind=SUM):
    name = f"line_{into}_{index}"
    return f"{line(name, index)}linalg.copy ins(%{name} : {LINE}) outs(%{into} : {kind})\n"


def fold(source="buf", kind=SUM, into="sum", into_kind=SUM):
    """into = 3 * into + source"""
    return f"""linalg.generic {{iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]}}
      ins(%{source} : {kind}) outs(%{into} : {into_kind}) {{
    ^bb0(%new: i32, %old: i32):
      %three = arith.constant 3 : i32
      %scaled = arith.muli %old, %three : i32
      %folded = arith.addi %scaled, %new : i32
      linalg.yield %folded : i32
    }}
    """


def stream_calls(*extra, counts=(0, 1, 2, 3, 9)):
    return [(integers(8, dtype=np.int32), integers(n, 8, dtype=np.int32), *extra) for n in counts]


def timeline(scheduled, *arguments):
    """Run the scheduled IR, logging each linalg op: copies as c, and the others as u."""
    text = []
    for statement in scheduled.ir.splitlines():
        if "func.func" in statement:
            statement = statement.replace(") {", ", %log: memref<?xi8>, %at: memref<index>) {")
        if statement.lstrip().startswith(("linalg.copy", "linalg.generic")):
            n, mark = len(text), ord("c" if "linalg.copy" in statement else "u")
            text.append(f"""%mark{n} = arith.constant {mark} : i8
            %one{n} = arith.constant 1 : index
            %now{n} = memref.load %at[] : memref<index>
            memref.store %mark{n}, %log[%now{n}] : memref<?xi8>
            %then{n} = arith.addi %now{n}, %one{n} : index
            memref.store %then{n}, %at[] : memref<index>""")
        text.append(statement)
    log, at = np.zeros(100, np.int8), np.array(0)
    ti.compile("\n".join(text))(*arguments, log, at)
    return log[:at].tobytes().decode()
