"""The statements, op models, engines and targets that a compilation has: ours and plug-ins'."""

import pkgutil
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

from ..backends.built_in import BUILT_IN
from ..ir import op_models
from ..language.catalog import Catalog, Entry
from ..language.results import without_code
from ..program.op_model import OpModel
from ..program.plugins import SELECTION_VARIABLE, InstalledPlugin, Plugin, installed_plugins
from ..program.targets import Target
from ..schedule.statements.declaration import Statement
from ..schedule.statements.pipeline import pipeline_with
from ..support import debugging
from ..support.errors import PluginError, plugin_line, plugin_owners, printable
from ..support.isolation import channel
from ..transforms.pipelining.engine import Engine
from .plugin_checks import checked

_OURSELVES = "transform-interp itself"


class Registry:
    def __init__(self, plugins: tuple[InstalledPlugin, ...]) -> None:
        self.statements: dict[str, Statement] = {}
        self.op_models: dict[str, OpModel] = {}
        self.engines: dict[tuple[str, str], type[Engine]] = {}  # by target family and name
        self.targets: dict[str, Target] = {}
        self._owners: dict[str, str] = {}  # who added each thing, by its description
        self._additions: list[Entry] = []
        self._add(BUILT_IN, _OURSELVES)
        for installed in plugins:
            with _blaming(installed) as owner:
                self._add(_load(installed), owner)

    def catalog(self) -> Catalog:
        statements = [
            Entry(name, each.documentation, without_code(each.signature))
            for name, each in self.statements.items()
        ]
        return Catalog(self.targets, statements, self._additions, list(self.engines))

    def _add(self, plugin: Plugin, owner: str) -> None:
        for statement in plugin.statements:
            self._claim("statement", statement.signature.name, owner)
            self.statements[statement.signature.name] = statement
        for model in plugin.op_models:
            self._claim("op model", model.name, owner)
            self.op_models[model.name] = model
        op_models.use(self.op_models.values())
        for target in plugin.targets:
            self._claim("target", target.name, owner)
            self.targets[target.name] = target
        for engine in plugin.engines:
            for family in engine.spec.families:
                self._claim("engine", engine.spec.name, owner, family, engine.__doc__)
                self.engines[family, engine.spec.name] = engine
        self.statements["pipeline"] = pipeline_with(self.engines)

    def _claim(
        self, kind: str, name: str, owner: str, family: str = "", documentation: str | None = None
    ) -> None:
        what = f"{kind} `{name}`" + (f" for {family}" if family else "")
        if what in self._owners:
            raise PluginError(f"it adds the {what}, which {self._owners[what]} has already")
        self._owners[what] = owner
        if owner != _OURSELVES:
            words = f"- The {what}, from {owner}. {documentation or ''}".split()
            item = textwrap.fill(" ".join(words), 100, subsequent_indent="  ")
            self._additions.append(Entry(name, item))


def _load(installed: InstalledPlugin) -> Plugin:
    if installed not in installed_plugins():
        raise PluginError(
            "it differs from the one that the caller found; restart a program whose plug-in has "
            "changed, and install the same one on each machine of a cluster"
        )
    plugin = pkgutil.resolve_name(installed.reference)
    if not isinstance(plugin, Plugin):
        raise PluginError(f"{installed.reference} is {type(plugin).__name__}, not a Plugin")
    return checked(plugin)


@contextmanager
def _blaming(installed: InstalledPlugin) -> Iterator[str]:
    owner = f"the plug-in '{installed.name}' (package {installed.package})"
    channel.announce(f"loading {owner}")
    plugin_owners.update(dict.fromkeys(installed.modules, owner))
    fix = f"fix: mend or uninstall it, or list the plug-ins to load in {SELECTION_VARIABLE}"
    try:
        yield owner
    except PluginError as error:
        raise PluginError(printable(f"cannot load {owner}: {error}\n{fix}")) from None
    except (Exception, SystemExit) as error:
        if debugging.is_on(debugging.IN_PROCESS_VARIABLE):
            raise
        where = f" at {line[1]}" if (line := plugin_line(error)) else ""
        raise PluginError(printable(f"cannot load {owner}: {error!r}{where}\n{fix}")) from error
