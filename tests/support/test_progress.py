"""A long job shows what it is doing on a terminal, and nothing anywhere else."""

import os
import pty
import sys
import time

import pytest
from helpers.kernels import MATMUL, MM

import transform_interp as ti
from transform_interp.support.isolation import progress

CLEAR = "\r\x1b[K"


def _compile_slowly():
    """The worker waits in `run_tool`, for long enough to be seen there."""
    schedule = MM + 'run_tool("wait")\nprint("done")'
    ti.compile(MATMUL, schedule, tools={"wait": lambda text: time.sleep(0.3) or text})


@pytest.fixture
def on_terminal(monkeypatch):
    """Compiles with both streams on a terminal, and returns all that it received."""
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "_REFRESH_SECONDS", 0.02)
    monkeypatch.setenv("TERM", "xterm")

    def run():
        screen, device = pty.openpty()
        with open(device, "w", 1) as stream, open(screen, "rb", 0) as received:
            with monkeypatch.context() as patch:
                patch.setattr(sys, "stderr", stream)
                patch.setattr(sys, "stdout", stream)
                _compile_slowly()
            os.write(device, b"END")
            text = b""
            while not text.endswith(b"END"):
                text += received.read(1 << 16)
            return text.decode().removesuffix("END")

    return run


def test_the_statement_is_shown_and_the_line_is_taken_away(on_terminal):
    text = on_terminal()
    assert " s: run_tool at <schedule>:2" in text
    assert f"{CLEAR}<schedule>:3:1: done\r\n" in text
    assert text.endswith((CLEAR, "\n"))


@pytest.mark.slow
def test_it_can_be_turned_off(on_terminal, monkeypatch):
    monkeypatch.setenv(progress.VARIABLE, "0")
    assert on_terminal() == "<schedule>:3:1: done\r\n"


def test_nothing_is_written_to_a_file(on_terminal, capfd):
    _compile_slowly()
    assert capfd.readouterr().err == ""
