"""Exports a kernel for AArch64, and runs it under qemu-user."""

import json
import math
import struct
import subprocess
from pathlib import Path

import ml_dtypes  # noqa: F401  (gives NumPy the name "bfloat16")
import numpy as np

import transform_interp as ti
from transform_interp.runtime import native

from .commands import tool
from .exports import TYPES

LINUX, BARE_METAL = "aarch64-linux-gnu", "aarch64-none-elf"
HEAD = struct.Struct("<ii8q")


class Failed(Exception):
    """Its arguments are the status and the message."""


def llvm(name, *arguments):
    command = [native.llvm_tool(name), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


class Emulated:
    """An object for no operating system is linked into an ordinary program, with `extra` C code."""

    emulated_cpu = "cortex-a53"

    def __init__(self, folder, source, schedule=None, triple=LINUX, extra="", **options):
        self.folder, compiler = folder, tool("aarch64-linux-gnu-gcc")
        options = {"cpu": "cortex-a53", "name": "kernel", "triple": triple, **options}
        self.code = ti.export(source, schedule, folder, **options)[0]
        self.manifest = json.loads((folder / "manifest.json").read_text())
        self.header = (folder / "kernel.h").read_text()
        self.ir = (folder / "kernel.scheduled.mlir").read_text()
        (folder / "extra.c").write_text(extra)
        sources = [Path(__file__).with_suffix(".c"), *["extra.c"] * bool(extra), self.code]
        subprocess.run([compiler, "-I.", *sources, "-lm", "-Wl,-rpath,."], cwd=folder, check=True)

    def undefined(self):
        return llvm("llvm-nm", "--undefined-only", "--just-symbol-name", self.code).split()

    def __call__(self, *arguments):
        given = b"".join(
            HEAD.pack(TYPES.index(a.dtype.name), a.ndim, *a.shape, *[0] * (8 - a.ndim)) + a.tobytes()
            for a in map(np.asarray, arguments)
        )  # fmt: skip
        counts = str(len(arguments)), str(len(self.manifest["results"]))
        command = [tool("qemu-aarch64"), "-cpu", self.emulated_cpu, "-L", "/usr/aarch64-linux-gnu", "./a.out", *counts]  # fmt: skip
        done = subprocess.run(
            command, input=given, capture_output=True, cwd=self.folder, timeout=120
        )
        self.log = done.stderr.decode()
        if done.returncode:
            raise Failed(done.returncode, self.log)
        results, at = [], 0
        while at < len(done.stdout):
            type_, rank, *shape = HEAD.unpack_from(done.stdout, at)
            flat = np.frombuffer(done.stdout, TYPES[type_], math.prod(shape[:rank]), at + HEAD.size)
            results.append(flat.reshape(shape[:rank]))
            at += HEAD.size + flat.nbytes
        return results[0] if len(results) == 1 else results
