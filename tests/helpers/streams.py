"""Pieces of stream kernels, which are the smallest that can be pipelined."""

import numpy as np

import transform_interp as ti
from helpers.running import integers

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


PLAIN = stream(load() + fold())
