"""`ti.draft`, and what the command shares with it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

from ... import api
from ...program.request import Build
from ...support import limits
from ...support.errors import InputError
from ...support.isolation import pool
from ..jit.fixed import specialized_for
from ..tune.workloads import format_shapes
from .structure import Structure


def draft(
    source: Any,
    *,
    shapes: Sequence[Any] = (),
    params: Mapping[str, object] | None = None,
    entry: str | None = None,
    target: str = "cpu",
    memory: Mapping[str, int] | None = None,
) -> str:
    """Write a schedule for the kernel in `source`, to edit and to tune, and return its text.

    `shapes` has the usual shape of each dynamically shaped argument; the draft works for others
    too. `params` replaces defaults. `memory` maps a scratchpad's name to its bytes.
    """
    request = api.read_request(source, None, params, entry, target)
    return run(request, format_shapes(shapes), memory)


def run(request: Build, shapes: list[str], memory: Mapping[str, int] | None) -> str:
    # These need the parser, which a machine that only loads exports does not have.
    from .drafter import Drafter
    from .parts import Scratchpad

    scratchpad = None if memory is None else Scratchpad(*_name_and_size(memory, request))
    plain = replace(request, params={})
    structure = _read(plain)
    if shapes:
        structure = _with_sizes(structure, _read(specialized_for(plain, shapes)))
    return Drafter(plain, structure, scratchpad).text(request.params)


def _read(request: Build) -> Structure:
    return pool.runner()(f"{__package__}.reading:read_structure", request)


def _with_sizes(structure: Structure, specialized: Structure) -> Structure:
    """The draft is for the kernel as it is, but specializing may have folded some ops away."""
    known = {(op.name, op.label, op.occurrence): op.sizes for op in specialized.ops}
    ops = []
    for op in structure.ops:
        sizes = known.get((op.name, op.label, op.occurrence), [])
        is_same = len(sizes) == len(op.sizes) and 0 not in sizes
        ops.append(replace(op, sizes=sizes) if is_same else op)
    return replace(structure, ops=ops)


def _name_and_size(memory: object, request: Build) -> tuple[str, int]:
    if not isinstance(memory, Mapping) or len(memory) != 1:
        raise InputError('memory must map one name to its bytes, as in {"spm": 65536}')
    if request.target.has_launches:
        name = request.target.name
        raise InputError(f"a draft for {name} uses its shared memory, and takes no other memory")
    ((name, size),) = memory.items()
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_]\w{0,63}", name, re.ASCII):
        raise InputError(f"a memory's name has letters, digits and underscores, unlike {name!r}")
    if (
        isinstance(size, bool)
        or not isinstance(size, Integral)
        or not 0 < int(size) <= limits.BUFFER_BYTES
    ):
        raise InputError(f"a memory has from 1 to {limits.BUFFER_BYTES:,} bytes, not {size!r}")
    return name, int(size)
