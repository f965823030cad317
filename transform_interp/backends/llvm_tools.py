"""Runs the command-line tools of the LLVM wheel."""

import subprocess

from ..runtime import native
from ..support.errors import Error, KernelError, printable


def run_tool(tool: str, *options: str, given: bytes) -> bytes:
    try:
        done = subprocess.run([native.llvm_tool(tool), *options], input=given, capture_output=True)
    except OSError as error:
        raise Error(f"cannot run {tool}: {error}") from None
    if done.returncode:
        raise KernelError(f"{tool} failed: {printable(done.stderr.decode(errors='replace'))[:600]}")
    return done.stdout
