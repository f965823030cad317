"""The thread runtime's IR, which is generated from C and committed."""

import hashlib
import re
from importlib.resources import files

import pytest

from transform_interp.backends.cpu.portable import threads_object
from transform_interp.program.cpu_features import Cpu
from transform_interp.program.triples import Triple

RUNTIME = files("transform_interp.runtime")
IR = (RUNTIME / "threads.ll").read_text()


def test_the_ir_was_generated_from_the_current_source():
    digest = hashlib.sha256((RUNTIME / "threads.c").read_bytes()).hexdigest()
    assert f"; SHA-256 of threads.c: {digest}" in IR.splitlines()[:2], "run `make threads`"


def test_the_ir_names_no_target():
    assert re.findall(r"^target .*|target-cpu|target-features|x86|aarch64|\basm\b", IR, re.M) == []


@pytest.mark.parametrize(("architecture", "elf_machine"), [("x86_64", 62), ("aarch64", 183)])
def test_the_ir_compiles_for_each_architecture(architecture, elf_machine):
    code = threads_object(Cpu(Triple(architecture), "generic", ()))
    assert int.from_bytes(code[18:20], "little") == elf_machine
    assert b"transform_interp_thread_submit" in code
