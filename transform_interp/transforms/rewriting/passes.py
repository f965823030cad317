"""Runs upstream passes."""

from collections.abc import Iterable

from mlir import ir
from mlir.passmanager import PassManager

from ...ir import places
from ...ir.handles import Tracker
from ...ir.stamps import handles_preserved
from ...support.sources import Source
from .attributes import attributes_kept
from .legalization import legalize
from .pins import pinned

_DISABLED = (
    # This takes cubic time in the values that a loop carries. A register tile has hundreds.
    "RemoveDuplicateSuccessorInputUses",
    # These would merge or remove the kernel's parallel loops, and lose their attributes.
    *("MergeNestedParallelLoops", "ParallelOpSingleOrZeroIterationDimsFolder"),
    *("ForallOpSingleOrZeroIterationDimsFolder", "ForallOpIterArgsFolder"),
)
# A pattern's name is given in both GCC's and Clang's form.
_DISABLED_PATTERNS = ",".join(
    f"'{namespace}::{name}'"
    for name in _DISABLED
    for namespace in ("{anonymous}", "(anonymous namespace)")
)
CANONICALIZE = "canonicalize{disable-patterns={" + _DISABLED_PATTERNS + "}}"
# CSE comes between the two so that a copy of a view onto an identical view folds away.
BUFFER_CLEAN_UP = f"{CANONICALIZE},cse,{CANONICALIZE}"


def run_passes(module: ir.Operation, pipeline: str) -> None:
    """The passes may free any op, so Python must not use the ops that it held before."""
    manager = PassManager.parse(f"builtin.module({pipeline})")
    manager.enable_verifier(False)
    manager.run(module)


def verify(tracker: Tracker, module: ir.Operation) -> bool:
    """Repairs what `legalize` can, and raises if the IR is still invalid.

    It returns False instead for an out-of-bounds slice. Tiling an op with no iterations leaves such
    slices, in code that never runs and that a clean-up removes.
    """
    try:
        return module.verify()
    except ir.MLIRError:
        legalize(tracker, module)
    try:
        return module.verify()
    except ir.MLIRError as error:
        if not any(sign in str(error) for sign in ("is out-of-bounds", "runs out-of-bounds")):
            raise
        return False


def why_invalid(module: ir.Operation, source: Source) -> str:
    """The verifier's message, or "" if `verify` would accept the module. It changes nothing."""
    try:
        module.verify()
    except ir.MLIRError as error:
        try:
            verify(Tracker(), module.clone(ip=False).operation)
        except ir.MLIRError as remaining:
            return places.diagnostics(remaining, source)
        except Exception:  # an op is too malformed to attempt a repair
            return places.diagnostics(error, source)
    return ""


def clean_up(
    tracker: Tracker, module: ir.Operation, pipeline: str, keep: Iterable[ir.Operation]
) -> None:
    """Runs simplifying passes, and stops them from folding away the ops in `keep`."""
    with attributes_kept(tracker, module), pinned(keep, module), handles_preserved(tracker, module):
        run_passes(module, pipeline)
