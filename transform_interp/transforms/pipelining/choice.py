"""Chooses a loop's plan: the one for the stages that the schedule lists, or the best legal one."""

from dataclasses import replace

from ...support.errors import Refusal
from ..context import TransformContext
from . import distances
from .body import LoopBody
from .commit_groups import with_empty_commits
from .engine import EngineSpec
from .flights import Flight, in_own_slots, with_ends_placed
from .listed_stages import Listed, from_stages
from .plan import Plan
from .planner import make_plan, too_shallow
from .ring import Rings
from .stages import group_stages
from .tags import holds_tags


def choose_plan(
    context: TransformContext,
    body: LoopBody,
    rings: Rings,
    chosen: Rings,
    distance: int | None,
    listed: Listed,
    spec: EngineSpec,
    flights: list[Flight],
) -> Plan:
    """`chosen` are the `rings` that the schedule asked for, and not those that `listed` implies."""

    def plan_for(placed: distances.Distances, usable: Rings) -> Plan:
        if flights:
            placed = with_empty_commits(context, body, with_ends_placed(body, flights, placed))
        stages = group_stages(context, body, placed, spec.is_inline)
        return replace(make_plan(context, body, usable, stages), release_delay=spec.release_delay)

    if distance == 0:
        return plan_for({}, {})
    for ring in rings.values():
        if spec.release_delay and ring.depth < (needed := spec.release_delay + (distance or 1) + 1):
            cause = f"engine '{spec.name}' releases slots late, so ring '{ring.name}' needs"
            raise Refusal(f"{cause} at least {needed} slots, not {ring.depth}")
    rings = {op: replace(r, depth=r.depth - spec.release_delay) for op, r in rings.items()}
    if listed:
        return plan_for(from_stages(context, body, chosen, listed, distance or 1), rings)
    for ring in rings.values():
        if distance is not None and distance >= ring.depth:
            raise too_shallow(ring, distance, 0, f"ring: made at {ring.place}")
    # The first policy that gives a legal plan is used. Each leaves more work with the compute.
    refusals, policies = [], [distances.ONLY_FILLS_AHEAD, distances.NOTHING_BEHIND]
    if spec.only_copies or flights:
        policies = [replace(policy, gap_after_source=1) for policy in policies]
    else:
        policies.insert(0, distances.UPDATES_AHEAD)
    of_data = {op: ring for op, ring in rings.items() if not holds_tags(body, op)}
    for policy in policies:
        try:
            placed = in_own_slots(body, flights, rings, distance, policy.delays_write_backs)
            placed |= distances.from_rings(context, body, of_data, distance, policy)
            return plan_for(placed, rings)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[-2]  # from ONLY_FILLS_AHEAD, the plan that the user most likely expects
