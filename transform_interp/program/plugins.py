"""What a plug-in offers, and which plug-ins are installed. Finding them imports none."""

import hashlib
import importlib.util
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from ..support.errors import PluginError
from ..support.files import digest_of_code
from .targets import Target

ENTRY_POINT_GROUP = "transform_interp.plugins"
SELECTION_VARIABLE = "TRANSFORM_INTERP_PLUGINS"


@dataclass(frozen=True)
class Plugin:
    """The object that a package's entry point names. Only the worker imports it."""

    statements: Sequence[Any] = ()  # functions under `@statement`
    op_models: Sequence[Any] = ()
    engines: Sequence[Any] = ()  # subclasses of `Engine`
    targets: Sequence[Target] = ()


@dataclass(frozen=True, order=True)
class InstalledPlugin:
    """`digest` covers the code too, since an editable install changes under one version."""

    name: str
    reference: str  # "module:attribute"
    package: str
    modules: tuple[str, ...]  # the top-level ones that the package installs
    digest: str


def selected_plugins() -> tuple[InstalledPlugin, ...]:
    """The plug-ins that the environment variable lists or, if it is unset, all of them."""
    if (listed := os.environ.get(SELECTION_VARIABLE)) is None:
        return installed_plugins()
    names = set(listed.replace(",", " ").split())
    found = tuple(plugin for plugin in installed_plugins() if plugin.name in names)
    if missing := names - {plugin.name for plugin in found}:
        known = ", ".join(plugin.name for plugin in installed_plugins()) or "none"
        cause = f"{SELECTION_VARIABLE} lists '{min(missing)}', which is not installed"
        raise PluginError(f"{cause}; the plug-ins' entry points are: {known}")
    return found


@cache
def installed_plugins() -> tuple[InstalledPlugin, ...]:
    return tuple(sorted(map(_describe, metadata.entry_points(group=ENTRY_POINT_GROUP))))


def _describe(entry: metadata.EntryPoint) -> InstalledPlugin:
    assert entry.dist is not None
    code = (path for path in entry.dist.files or () if path.suffix in (".py", ".so"))
    installed = (path.parts[0].partition(".")[0] for path in code)
    named = entry.value.partition(":")[0].partition(".")[0].strip()
    # An editable install lists only its import hook, whose name begins with underscores.
    modules = sorted({m for m in (named, *installed) if m.isidentifier() and m[:2] != "__"})
    specs = filter(None, map(importlib.util.find_spec, modules))
    places = (p for spec in specs for p in spec.submodule_search_locations or [spec.origin or ""])
    contents = [entry.dist.version, *(digest_of_code(Path(place)) for place in places)]
    digest = hashlib.sha256(repr(contents).encode()).hexdigest()[:32]
    return InstalledPlugin(entry.name, entry.value, entry.dist.name, tuple(modules), digest)
