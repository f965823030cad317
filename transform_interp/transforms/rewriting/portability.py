"""Rewrites a module so that an older MLIR parses it. `language/releases.py` has the spellings."""

from mlir import ir

from ...ir import ops, places
from ...ir.handles import Tracker
from ...ir.marks import NO_INLINE, SEALED
from ...ir.structured import Structured
from ...language import releases
from ...support.errors import Refusal
from ...support.sources import Source
from ..foreign import spelling
from . import build, generics
from .modules import module_text

_REGION = "scf.execute_region"


class Printer:
    """Prints `module`, which it changes, for the given release of MLIR.

    By default the text suits every release that could have written `source`, where a spelling does.
    Where none does, it is today's, unless the source has shown itself to be older.
    """

    def __init__(self, module: ir.Operation, source: Source, release: int | None) -> None:
        self.module, self.is_strict = module, release is not None
        known = release or releases.writer(source.bytecode)
        oldest = known or releases.oldest_reader(source.text)
        self.release = oldest if known or releases.is_before_21(source.text) else releases.CURRENT
        _keep_properties(module)
        _make_portable(module, oldest, self.release, self.is_strict)

    def text(self, locations: bool = False) -> str:
        text = releases.downgraded(module_text(self.module, locations), self.release)
        for novelty in releases.novelties(text) if self.is_strict else ():
            if novelty.release > self.release:
                raise self._unparsable(novelty)
        return text

    def _unparsable(self, novelty: releases.Novelty) -> Refusal:
        named = (op for op in ops.walk(self.module) if op.name == novelty.spelling.split()[0])
        culprit = next((op for op in named if _needs_newer(op, self.release)), None)
        cause = f"MLIR {self.release} cannot parse {novelty.spelling}, "
        cause += f"which is new in MLIR {novelty.release} and has no older spelling"
        fix = f"write the kernel without it, or ask for MLIR {novelty.release} or later"
        return Refusal(cause, fix=fix, op=culprit)


def _make_portable(module: ir.Operation, release: int, spelled_for: int, is_strict: bool) -> None:
    """Rewrites the ops that `release` lacks into ops that every release has, where it can."""
    for op in ops.walk(module):
        if op.name == _REGION and NO_INLINE in op.attributes:
            if release < releases.CURRENT or (places.is_built_by_statement(op) and not is_strict):
                del op.attributes[NO_INLINE]
                op.attributes[SEALED] = ir.UnitAttr.get()
        elif op.name == "memref.assume_alignment" and spelled_for < 21:
            build.replace_uses(op.results, op.operands)
        elif op.name in _GENERALIZED and _needs_newer(op, release):
            _generalize(op)


def _keep_properties(module: ir.Operation) -> None:
    """The short form, as in `linalg.map { npu.op }`, leaves out a foreign op's properties."""
    for op in [op for op in ops.walk(module) if op.name in ("linalg.map", "linalg.reduce")]:
        if spelling.properties_of(ops.children(ops.body(op))[0]) is not None:
            _generalize(op)


def _generalize(op: ir.Operation) -> None:
    linalg = Structured(op)
    with ir.InsertionPoint(op), op.location:
        new = generics.rebuilt(Tracker(), linalg, linalg.operands, linalg.maps)
    build.replace_uses(op.results, new.results)
    op.erase()


_GENERALIZED = tuple(
    f"linalg.{name}"
    for name in ("map", "elementwise", "contract", "matmul", "batch_matmul", "batch_reduce_matmul")
)


def _needs_newer(op: ir.Operation, release: int) -> bool:
    text = op.get_asm(use_local_scope=True, assume_verified=True)
    # 20 parses a matmul's maps, but prints them where no release parses them.
    first = max(releases.oldest_reader(text), 21 if "indexing_maps" in text else 0)
    return first > release
