"""The first plug-in of docs/plugins.md works, and the page lists the whole interface."""

import dataclasses
import re

import numpy as np
import pytest
from helpers.kernels import MATMUL
from helpers.paths import ROOT
from helpers.running import integers

import transform_interp as ti
from transform_interp import plugin
from transform_interp.plugin import compiler

pytestmark = pytest.mark.slow

PAGE = (ROOT / "docs/plugins.md").read_text()


def block(kind):
    return re.search(rf"^```{kind}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)[1]


def test_the_first_plugin(install):
    install(mine=block("python"))
    kernel = ti.compile(MATMUL, block("plugin sched"))
    assert "memref.view" in kernel.ir  # a slot of the ring
    a, b = integers(9, 150), integers(150, 20)
    np.testing.assert_array_equal(kernel(a, b), a @ b)


def test_the_page_names_every_export_and_field():
    fields = [*dataclasses.fields(plugin.OpModel), *dataclasses.fields(compiler.EngineSpec)]
    names = [*plugin.__all__, *compiler.__all__, *(field.name for field in fields)]
    assert [name for name in names if not re.search(rf"`{name}\b", PAGE)] == []
