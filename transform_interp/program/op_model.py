"""What the analyses need to know about an op, said once and without MLIR."""

from dataclasses import dataclass


@dataclass(frozen=True)
class OpModel:
    """What an op does to its operands, which are numbered from 0. It is trusted, not checked.

    `name` is the op's, or "@symbol" for calls of a function that the kernel only declares.

    - `reads`: buffers of which it may read any element.
    - `writes`: buffers of which it overwrites every element, each time it runs, and whose old
      contents it does not read.
    - `updates`: buffers of which it may read and write any element, or none. A buffer that is
      written only in part, or only sometimes, belongs here.
    - `pure`: it touches no memory, and cannot fail whatever its operands are.
    - `view_of`: its first result refers to some or all of this buffer's elements. A view is pure.
    - `sizes_like`: its first result has the rank and the sizes of this operand.
    - `like`: an upstream op whose operands, effects and meaning it has, in place of the above.
      For a `linalg.generic`, `definition` is the text of a function that holds just that op.
    - `asynchronous`: its accesses last until an op that is like `memref.dma_wait` awaits it. That
      takes the token that this op returns, or else the same `tag`.
    - `tag`: the operand that pairs a start with its wait: an integer, or a memref and any indices.

    On tensors, each result is the new version of an operand in `writes` or `updates`, in order. If
    there are none, the results are new tensors.

    The op has no other effect, and keeps no reference to a buffer once it has run. So it may be
    moved past ops that it does not conflict with, or to another thread. One that changes no buffer
    may also be repeated or dropped.
    """

    name: str
    reads: tuple[int, ...] = ()
    writes: tuple[int, ...] = ()
    updates: tuple[int, ...] = ()
    pure: bool = False
    view_of: int | None = None
    sizes_like: int | None = None
    like: str | None = None
    definition: str | None = None
    asynchronous: bool = False
    tag: int | None = None

    @property
    def accessed(self) -> tuple[int, ...]:
        return self.reads + self.writes + self.updates
