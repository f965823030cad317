"""The statements, op models, engines and targets that a compilation has: ours and plug-ins'."""

import pkgutil
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..backends.backend import Backend
from ..backends.built_in import BUILT_IN
from ..backends.compiler import Compiler
from ..ir import op_models
from ..language.catalog import Catalog, Entry
from ..language.parser import KEYWORDS
from ..program.op_model import OpModel
from ..program.plugins import SELECTION_VARIABLE, InstalledPlugin, Plugin, installed_plugins
from ..program.targets import Target
from ..schedule.statements.declaration import Statement
from ..schedule.statements.pipeline import pipeline_with
from ..support.errors import PluginError, printable
from ..support.isolation import channel
from ..transforms.pipelining.engine import Engine, EngineSpec

_OURSELVES = "transform-interp itself"


class Registry:
    def __init__(self, plugins: tuple[InstalledPlugin, ...]) -> None:
        self.statements: dict[str, Statement] = {}
        self.op_models: dict[str, OpModel] = {}
        self.engines: dict[tuple[str, str], type[Engine]] = {}  # by target family and name
        self.targets: dict[str, Target] = {}
        self._owners: dict[str, str] = {}  # who added each thing, by its description
        self._additions: list[str] = []
        self._add(BUILT_IN, _OURSELVES)
        for installed in plugins:
            with _blaming(installed) as owner:
                self._add(_load(installed), owner)

    def catalog(self) -> Catalog:
        statements = [
            Entry(name, each.documentation, each.signature.without_code())
            for name, each in self.statements.items()
        ]
        return Catalog(self.targets, statements, self._additions)

    def _add(self, plugin: Plugin, owner: str) -> None:
        for statement in _each(plugin.statements, Statement, "a function under @statement"):
            name = statement.signature.name
            if not name.isidentifier() or name in (*KEYWORDS, "true", "false", "target"):
                raise PluginError(f"{name!r} cannot be the name of a statement")
            self._claim(f"statement `{name}`", owner)
            self.statements[name] = statement
        for model in _each(plugin.op_models, OpModel, "an OpModel"):
            self._claim(f"op model `{model.name}`", owner)
            self.op_models[model.name] = model
        op_models.use(self.op_models.values())
        for target in _each(plugin.targets, Target, "a Target"):
            self._claim(f"target `{target.name}`", owner)
            self.targets[target.name] = target
            for reference, kind in ((target.backend, Backend), (target.compiler, Compiler)):
                if owner != _OURSELVES and not _is_a(pkgutil.resolve_name(reference), kind):
                    raise PluginError(f"{reference} is not a subclass of {kind.__name__}")
        for engine in _each(plugin.engines, type, "a subclass of Engine"):
            has_own_spec = isinstance(vars(engine).get("spec"), EngineSpec)
            if not issubclass(engine, Engine) or not has_own_spec:
                raise PluginError(f"{engine.__name__} is not an Engine with a `spec` of its own")
            for family in engine.spec.families:
                self._claim(f"engine `{engine.spec.name}` for {family}", owner, engine.__doc__)
                self.engines[family, engine.spec.name] = engine
        self.statements["pipeline"] = pipeline_with(self.engines)

    def _claim(self, what: str, owner: str, documentation: str | None = None) -> None:
        if what in self._owners:
            raise PluginError(f"it adds the {what}, which {self._owners[what]} has already")
        self._owners[what] = owner
        if owner != _OURSELVES:
            words = f"- The {what}, from {owner}. {documentation or ''}".split()
            self._additions.append(textwrap.fill(" ".join(words), 100, subsequent_indent="  "))


def _load(installed: InstalledPlugin) -> Plugin:
    if installed not in installed_plugins():
        raise PluginError(
            "it differs from the one that the caller found; restart a program whose plug-in has "
            "changed, and install the same one on each machine of a cluster"
        )
    plugin = pkgutil.resolve_name(installed.reference)
    if not isinstance(plugin, Plugin):
        raise PluginError(f"{installed.reference} is {type(plugin).__name__}, not a Plugin")
    return plugin


def _is_a(found: object, kind: type) -> bool:
    return isinstance(found, type) and issubclass(found, kind)


def _each(items: Any, kind: type, wanted: str) -> Iterator[Any]:
    for item in items:
        if not isinstance(item, kind):
            raise PluginError(f"{item!r} is not {wanted}")
        yield item


@contextmanager
def _blaming(installed: InstalledPlugin) -> Iterator[str]:
    owner = f"the plug-in '{installed.name}' (package {installed.package})"
    channel.announce(f"loading {owner}")
    fix = f"fix: mend or uninstall it, or list the plug-ins to load in {SELECTION_VARIABLE}"
    try:
        yield owner
    except PluginError as error:
        raise PluginError(printable(f"cannot load {owner}: {error}\n{fix}")) from None
    except (Exception, SystemExit) as error:
        raise PluginError(printable(f"cannot load {owner}: {error!r}\n{fix}")) from error
