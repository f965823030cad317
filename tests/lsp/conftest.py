import shutil

import pytest
from helpers.editor import Editor
from helpers.paths import ROOT

PLUGIN = '''
import os, pathlib, time
import mlir.ir
from transform_interp.plugin import Kind, Parameter, Plugin
from transform_interp.plugin.compiler import statement

@statement("misbehave", Parameter("how", Kind.STRING, choices=("crash", "hang")))
def misbehave(context, how):
    """Does what no statement should."""
    pathlib.Path(__file__).with_name("worker.pid").write_text(str(os.getpid()))
    os.abort() if how == "crash" else time.sleep(600)

PLUGIN = Plugin(statements=[misbehave])
'''


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    """It has the kernels, and in `site` a plug-in."""
    root = tmp_path_factory.mktemp("a workspace")
    shutil.copytree(ROOT / "kernels", root / "kernels")
    (info := root / "site/unruly-1.0.dist-info").mkdir(parents=True)
    (root / "site/unruly.py").write_text(PLUGIN)
    (info / "METADATA").write_text("Name: unruly\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[transform_interp.plugins]\nunruly = unruly:PLUGIN\n")
    return root


@pytest.fixture(scope="session")
def shared_editor(workspace):
    editor = Editor(workspace, PYTHONPATH=f"{ROOT}:{workspace / 'site'}")
    yield editor
    editor.quit()
    assert editor.process.returncode == 0


@pytest.fixture
def editor(shared_editor):
    yield shared_editor
    shared_editor.close_all()
    for path in shared_editor.root.glob("*.sched"):
        path.unlink()
