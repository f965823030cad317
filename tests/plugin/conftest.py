"""Installs plug-ins where only the tests of this folder see them."""

import subprocess
import sys

import pytest
from helpers.paths import ROOT

from transform_interp.program.plugins import installed_plugins
from transform_interp.support.isolation import pool


def _look_again():
    installed_plugins.cache_clear()
    pool.stop_idle_workers()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder of installed packages, on the path of this process and of its workers."""
    folder = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder
    _look_again()


@pytest.fixture(scope="module")
def example(site):
    """The example plug-in, as pip installs it."""
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--target", site]
    command = [sys.executable, "-m", "pip", "install", *options, ROOT / "examples/plugin"]
    subprocess.run(command, check=True, capture_output=True)
    _look_again()
    return site / "acme_plugin"


@pytest.fixture(scope="module")
def install(site):
    """Installs one-file plug-ins, given as their source by their name."""

    def install_all(**sources):
        for name, source in sources.items():
            (site / f"plugin_{name}.py").write_text(source)
            (info := site / f"plugin_{name}-1.0.dist-info").mkdir(exist_ok=True)
            (info / "METADATA").write_text(f"Name: plugin-{name}\nVersion: 1.0\n")
            entry = f"[transform_interp.plugins]\n{name} = plugin_{name}:PLUGIN\n"
            (info / "entry_points.txt").write_text(entry)
        _look_again()

    return install_all
