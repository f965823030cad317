"""Help and usage errors. These break first when typer and click do not fit each other."""

import pytest
from helpers.commands import cli
from helpers.paths import ROOT

COMMANDS = ["apply", "run", "check", "explain", "profile", "tune", "export"]
KERNEL = str(ROOT / "kernels/matmul.mlir")


def test_the_help_lists_the_commands():
    text = cli("--help").stdout
    assert all(f"\n  {command} " in text for command in [*COMMANDS, "examples"])
    assert cli("--version").stdout.startswith("transform-interp 0.")


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_and_needs_a_kernel(command):
    text = cli(command, "-h").stdout
    assert "KERNEL" in text and "--set NAME=VALUE" in text
    assert "Missing argument 'KERNEL'" in cli(command, status=2).stderr


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["run", KERNEL, "--seed", "-1"], "--seed"),
        (["apply", KERNEL, "--emit", "java"], "'mlir'"),
        (["run", KERNEL, "--shapes", "4"], "No such option"),
        (["export", KERNEL], "Missing option"),
    ],
)
def test_a_bad_option_is_named(arguments, words):
    assert words in cli(*arguments, status=2).stderr
