"""Fixtures that every test runs under."""

import os
import tempfile
from dataclasses import replace
from unittest import mock

import pytest

from transform_interp import api
from transform_interp.support.isolation import pool
from transform_interp.support.limits import TIMEOUT_VARIABLE
from transform_interp.support.sources import examples_folder


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """Keeps the tests out of the user's cache, and from waiting for each other's core locks."""
    os.environ["TRANSFORM_INTERP_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["TMPDIR"] = tempfile.tempdir = str(tmp_path_factory.mktemp("tmp"))


@pytest.fixture(scope="session", autouse=True)
def remember_references():
    """Hundreds of tests compile the same few kernels, with no schedule or a bundled one."""
    build, run, built = api.build, pool.run, {}
    bundled = {path.read_text() for path in (examples_folder() / "schedules").glob("*.sched")}

    def remembering(request, *arguments, **options):
        is_planted = pool.run is not run
        is_own = request.schedule and (is_planted or request.schedule.text not in bundled)
        if is_own or TIMEOUT_VARIABLE in os.environ:
            return build(request, *arguments, **options)
        sources = (
            each and (each.text, each.bytecode, repr(each.weights))
            for each in (request.kernel, request.schedule)
        )
        key = request.kernel.name, *sources, repr(replace(request, kernel=None, schedule=None))
        if key not in built:
            built[key] = build(request, *arguments, **options)
        return built[key]

    with mock.patch.object(api, "build", remembering):
        yield
