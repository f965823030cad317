"""Whether a loop's iterations may run in another order."""

from collections.abc import Callable, Collection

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

    It gives None for a pair whose order stays. Each iteration has its own copy of what the loop
    allocates, and of the allocations in `private`.
    """
    groups: dict[object, list[Access]] = {}
    for access in effects.without_assertions(effects.accesses(loop)):
        roots = aliasing.roots(access.buffer)
        made = [root.allocation for root in roots]
        if not all(op is not None and (op in private or ops.contains(loop, op)) for op in made):
            groups.setdefault((roots, access.writes), []).append(access)
    questions: dict[Relation, Dependences] = {}
    for some in groups.values():
        for others in (g for g in groups.values() if aliasing.conflict(some[0], g[0])):
            for pair in ((first, second) for first in some for second in others):
                if (relation := relation_for(*pair)) is not None:
                    question = questions.setdefault(relation, Dependences([loop], relation))
                    if question.may_meet(*pair):
                        return pair
    return None
