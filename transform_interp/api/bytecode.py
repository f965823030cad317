"""Takes the weights out of a kernel that is given as bytecode, or as a module object."""

import subprocess
import tempfile

from ..language import releases
from ..runtime import native
from ..support import limits, sources
from ..support.sources import Source

_MIN_BYTES = 1 << 20  # less costs little, wherever it goes


def without_weights(source: Source) -> Source:
    """Reads the bytecode again as text, through a pipe. Any mistake is left for the compiler."""
    bytecode = source.bytecode
    if bytecode is None or len(bytecode) < _MIN_BYTES or source.weights is not None:
        return source
    if releases.writer(bytecode) not in (None, releases.CURRENT):  # `apply` answers in its spelling
        return source
    options = ["--allow-unregistered-dialect", "--mlir-print-debuginfo"]
    try:
        with tempfile.TemporaryFile() as given:
            given.write(bytecode)
            given.seek(0)
            with subprocess.Popen(
                [native.llvm_tool("mlir-opt"), *options],
                stdin=given,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            ) as tool:
                assert tool.stdout is not None
                text = sources.read_stream(
                    tool.stdout, source.name, "kernel", limits.KERNEL_BYTES, source.folder
                )
    except OSError:
        return source
    return source if tool.returncode or text.weights is None else text
