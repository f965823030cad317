"""Specializes a build for shapes and values that are given as text, as on the command line."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...program.request import Build
from ...runtime import calls
from ...support.errors import InputError, counted
from ..measure.inputs import chosen_shapes, parse_arguments
from . import constraints, disk


def specialized_for(request: Build, shapes: Sequence[str], values: Sequence[str] = ()) -> Build:
    """Fix every shape, and the value of each argument that has the "value" constraint."""
    if not shapes and not values:
        return request
    description, _ = disk.cached("describe", request, None)
    interface, wanted = description.interface, constraints.resolve(description, None)
    given = parse_arguments(interface, list(values))
    chosen = chosen_shapes(interface.arguments, list(shapes), given)
    dummies = []
    for number, spec in enumerate(interface.arguments):
        shape = chosen.get(number, spec.shape or ())
        if None in shape or (spec.unranked and number not in {*chosen, *given}):
            count = sum(a.unranked or None in (a.shape or ()) for a in interface.arguments)
            raise InputError(f"to specialize the kernel, give {counted(count, '--shape option')}")
        if wanted[number] != "value" or number not in given:
            wanted[number] = "shape" if number in chosen or spec.unranked else None
        dummies.append(np.broadcast_to(given.get(number, np.zeros((), bool)), shape))
    inputs = calls.size_inputs(dummies, interface.arguments)
    unknown = {n for n, spec in enumerate(interface.arguments) if spec.shape is None} - set(given)
    known = [None if number in unknown else size for number, size in enumerate(inputs)]
    calls.result_shapes(replace(interface.sizes, result_shapes=()), known)  # runs the size checks
    return replace(request, specialized=constraints.key_for(wanted, interface.arguments, dummies))
