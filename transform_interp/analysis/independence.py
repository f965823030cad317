"""Whether a loop's iterations may run in another order."""

from collections.abc import Callable, Collection
from itertools import product

from mlir import ir

from ..ir import ops
from . import effects
from .aliasing import Aliasing
from .dependence import Dependences, Relation
from .effects import Access


def dependence_across(
    aliasing: Aliasing,
    loop: ir.Operation,
    relation_for: Callable[[Access, Access], Relation | None],
    private: Collection[ir.Operation] = (),
) -> tuple[Access, Access] | None:
    """Two accesses that may touch one element, in iterations related as `relation_for` says.

    `relation_for` returns None for a pair that keeps its order. Each iteration has its own copy of
    the buffers that the loop allocates, and of the allocations in `private`.
    """
    groups: dict[object, list[Access]] = {}
    for access in effects.without_assertions(effects.accesses(loop)):
        roots = aliasing.roots(access.buffer)
        allocations = [root.allocation for root in roots]
        if not all(op and (op in private or ops.contains(loop, op)) for op in allocations):
            groups.setdefault((roots, access.writes), []).append(access)
    solvers: dict[Relation, Dependences] = {}
    for some, others in product(groups.values(), repeat=2):
        for pair in product(some, others) if aliasing.conflict(some[0], others[0]) else ():
            if (relation := relation_for(*pair)) is not None:
                solver = solvers.setdefault(relation, Dependences([loop], relation))
                if solver.may_touch_same_element(*pair):
                    return pair
    return None
