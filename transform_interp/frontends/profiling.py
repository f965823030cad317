"""`ti.profile`, which takes a kernel or a PyTorch model."""

import os
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from .. import api
from ..program.tools import Tools
from ..support.errors import InputError
from ..tools.profile import api as kernels
from ..tools.profile.result import Profile
from ..tools.tune.workloads import checked_arguments, format_shapes


def profile(
    source: Any,
    schedule: str | os.PathLike[str] | None = None,
    *,
    arguments: Mapping[Any, Any] | Sequence[Any] = (),
    shapes: Sequence[Any] = (),
    params: Mapping[str, object] | None = None,
    entry: str | None = None,
    seconds: float = kernels.DEFAULT_SECONDS,
    tools: Tools | None = None,
) -> Profile:
    """Compile `source`, run it for about `seconds`, and give the time of each of its ops.

    For a kernel, `arguments` gives values by position, and `shapes` a shape for each other
    dynamically shaped argument. The rest is random. `source` may also be a PyTorch module, function
    or exported program, which is called with `arguments`: a tuple, or a dict of keywords. See
    docs/profile.md for more.
    """
    kernels.check_seconds(seconds)
    if not isinstance(schedule, str | os.PathLike | None) and not hasattr(schedule, "operation"):
        cause = f"the second argument is the schedule, not a {type(schedule).__name__}"
        raise InputError(f"{cause}\nfix: give the inputs as arguments=(...)")
    if _is_pytorch(source):
        if shapes or entry or tools:
            raise InputError("shapes, entry and tools apply to a kernel, not to a PyTorch model")
        from .pytorch.profiling import profile_model

        return profile_model(source, arguments, schedule, params, seconds)
    request = api.read_request(source, schedule, params, entry, "cpu", tools)
    read = partial(checked_arguments, arguments=arguments)
    return kernels.profile_here(request, format_shapes(shapes), read, seconds)


def _is_pytorch(source: object) -> bool:
    torch = sys.modules.get("torch")  # only a caller that has imported it can hold a model
    if torch is None:
        return False
    return callable(source) or isinstance(source, torch.export.ExportedProgram)
