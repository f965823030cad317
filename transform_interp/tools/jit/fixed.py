"""Specializes a build for shapes and values that are written out, as on the command line."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...program.request import Build
from ...runtime import calls
from ...support.errors import InputError, counted
from ..measure.inputs import chosen_shapes, parse_arguments
from . import constraints, disk


def specialized_for(request: Build, shapes: Sequence[str], values: Sequence[str] = ()) -> Build:
    """Every shape is fixed, and the value of each argument whose constraint asks for that."""
    if not shapes and not values:
        return request
    description, _ = disk.cached("describe", request, None)
    interface, asked = description.interface, constraints.resolve(description, None)
    given = parse_arguments(interface, list(values))
    chosen = chosen_shapes(interface.arguments, list(shapes), given)
    stand_ins = []
    for number, spec in enumerate(interface.arguments):
        shape = chosen.get(number, spec.shape or ())
        if None in shape or (spec.unranked and number not in {*chosen, *given}):
            count = sum(p.unranked or None in (p.shape or ()) for p in interface.arguments)
            raise InputError(f"to specialize the kernel, give {counted(count, '--shape option')}")
        if asked[number] != "value" or number not in given:
            asked[number] = "shape" if number in chosen or spec.unranked else None
        stand_ins.append(np.broadcast_to(given.get(number, np.zeros((), bool)), shape))
    inputs = calls.size_inputs(stand_ins, interface.arguments)
    unknown = {n for n, spec in enumerate(interface.arguments) if spec.shape is None} - set(given)
    calls.result_shapes(
        replace(interface.sizes, result_shapes=()),
        [None if number in unknown else size for number, size in enumerate(inputs)],
    )
    return replace(request, specialized=constraints.key_for(asked, interface.arguments, stand_ins))
