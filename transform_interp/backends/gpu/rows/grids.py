"""How many blocks an op with a plan gets, if it is a launch of its own. Any number is correct."""

from ....analysis.size_terms import Size
from ..operands import Operands
from .plans import RowPlan
from .sweeps import min_team_size

# Threads that share a strided row waste most of each sector, so they only fill an idle GPU.
_BLOCKS_TO_FILL_A_GPU = 512
_TERMS_OF_A_STRIDED_ROW = 256  # for each thread


def block_count(operands: Operands, plan: RowPlan, threads: int) -> Size:
    """None if a size depends on data."""
    reader, linalg = operands.reader, plan.steps[0].linalg
    apply, number = reader.terms.apply, reader.size

    def count(axes: list[int]) -> Size:
        sources = (linalg.sources_of(plan.dimension_of(axis)[1])[0] for axis in axes)
        sizes = [reader.of(linalg.operands[n]).shape[axis] for n, axis in sources]
        return reader.terms.combine("muli", sizes)

    rows = count(plan.rows)
    elements = apply("muli", rows, count(plan.columns))
    at_once = plan.width * plan.slots_in_flight(plan.width)
    each = at_once if plan.streams else _TERMS_OF_A_STRIDED_ROW
    blocks = apply("ceildivsi", elements, number(threads * each))
    if not linalg.reductions:
        return blocks
    if not plan.streams:
        blocks = apply("minsi", blocks, number(_BLOCKS_TO_FILL_A_GPU))
    fewest = apply("ceildivsi", rows, number(threads // min_team_size(plan)))
    return apply("minsi", apply("maxsi", blocks, fewest), rows)
