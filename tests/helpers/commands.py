"""Runs our command line, and finds other programs."""

import os
import shutil
from unittest import mock

import pytest
from typer.testing import CliRunner

from transform_interp.cli.main import app


def cli(*arguments, status=0, stdin=None):
    with mock.patch.dict(os.environ):  # the debugging flags set variables
        result = CliRunner().invoke(app, list(arguments), input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def tool(name):
    """The path of a program that `.ci/run` installs. Elsewhere, the test skips without it."""
    if (path := shutil.which(name)) is None:
        (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(f"{name} is missing")
    return path
