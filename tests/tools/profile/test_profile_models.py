import json
import runpy

import pytest
from helpers.commands import cli

import transform_interp as ti

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:transform_interp")]

MODEL = """import torch

class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = torch.nn.ModuleList(torch.nn.Linear(96, 96) for _ in range(3))

    def forward(self, x):
        for layer in self.layers:
            x = layer(x).relu()
        return torch.sort(x).values

def make():
    print("loading")
    return Net().eval(), (torch.randn(32, 96),)

def alone():
    return Net()

def too_wide():
    return Net(), (torch.randn(32, 97),)

def broken():
    return 1 / 0
"""


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "model.py").write_text(MODEL)
    return path


def check(report, file):
    products = [op for op in report["ops"] if (op["operations"] or 0) >= 2 * 32 * 96 * 96]
    assert [op["op"]["names"][0] for op in products] == ["layers.0", "layers.1", "layers.2"]
    for op in products:
        assert (op["op"]["file"], op["op"]["line"]) == (str(file), 10)
        assert op["op"]["text"] == "x = layer(x).relu()" and op["op"]["names"][1].startswith(
            "aten."
        )
        assert op["schedule"] and op["seconds"] > 0
    assert max(len(group["members"]) for group in report["groups"]) == 3
    assert [(op["name"], op["calls"]) for op in report["in_pytorch"]] == [("aten.sort", 1)]


def test_a_module_can_be_profiled_again_and_again(file):
    import torch

    model, inputs = runpy.run_path(str(file))["make"]()
    with torch._dynamo.config.patch(recompile_limit=1):
        for _ in range(2):
            check(ti.profile(model, arguments=inputs, seconds=0.05).as_dict(), file)


def test_the_command_takes_a_function_or_an_exported_program(file):
    import torch

    exported = file.with_name("model.pt2")
    torch.export.save(torch.export.export(*runpy.run_path(str(file))["make"]()), exported)
    for name in (f"{file}:make", str(exported)):
        check(json.loads(cli("profile", name, "--seconds", "0.05", "--json").stdout), file)
    printed = cli("profile", f"{file}:make", "--seconds", "0.05").stdout
    assert "layers.* model.py:10" in printed and "runs aten.sort x1" in printed


@pytest.mark.parametrize(
    ("function", "message"),
    [
        ("", "model.py:FUNCTION"),
        (":mkae", "has no function 'mkae'; did you mean 'make'"),
        (":alone", "must return (model, inputs)"),
        (":broken", "model.py:24: failed: ZeroDivisionError"),
        (":too_wide", "model.py:10: the model failed: RuntimeError"),
    ],
)
def test_a_mistake_in_the_file(file, function, message):
    assert message in cli("profile", f"{file}{function}", status=2).stderr


def test_a_mistake_in_the_schedule_is_reported_at_its_line(file):
    (schedule := file.with_name("my.sched")).write_text('\ntile(match("linalg.pack"), [4])\n')
    assert "my.sched:2" in cli("profile", f"{file}:make", str(schedule), status=1).stderr
