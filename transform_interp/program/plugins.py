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
    engines: Sequence[type] = ()  # subclasses of `Engine`
    targets: Sequence[Target] = ()


@dataclass(frozen=True, order=True)
class InstalledPlugin:
    """`digest` covers the code too, since an editable install changes under one version."""

    name: str
    reference: str  # "module:attribute"
    package: str
    digest: str


def selected_plugins() -> tuple[InstalledPlugin, ...]:
    """The plug-ins that the environment variable lists or, if it is unset, all of them."""
    if (listed := os.environ.get(SELECTION_VARIABLE)) is None:
        return installed_plugins()
    names = set(listed.replace(",", " ").split())
    found = tuple(plugin for plugin in installed_plugins() if plugin.name in names)
    if missing := names - {plugin.name for plugin in found}:
        raise PluginError(f"{SELECTION_VARIABLE} lists '{min(missing)}', which is not installed")
    return found


@cache
def installed_plugins() -> tuple[InstalledPlugin, ...]:
    return tuple(sorted(map(_describe, metadata.entry_points(group=ENTRY_POINT_GROUP))))


def _describe(entry: metadata.EntryPoint) -> InstalledPlugin:
    assert entry.dist is not None
    top = entry.value.partition(":")[0].partition(".")[0].strip()
    spec = importlib.util.find_spec(top) if top else None
    places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    contents = [entry.dist.version, *(digest_of_code(Path(place)) for place in places)]
    digest = hashlib.sha256(repr(contents).encode()).hexdigest()[:32]
    return InstalledPlugin(entry.name, entry.value, entry.dist.name, digest)
