"""Turns LLVM IR into an object file with LLVM's tools, on several cores if the module is large.

The few passes that work across functions run first. The module is then split, and each part is
optimized and compiled by itself. There is no linker to join objects, so the parts' assembly is
joined instead. The parts do not depend on the number of cores, so neither does the code.
"""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ...program.cores import usable_cores
from ..llvm_tools import run_tool

_BYTES_IN_A_PART = 200_000  # of LLVM IR as text; starting a tool then takes a few percent
_MAX_PARTS = 16
# What needs the whole module. A model's calls pass thousands of sizes that are constant or unused.
_ACROSS_FUNCTIONS = (
    "-passes=function(simplifycfg,sroa,early-cse,instsimplify),ipsccp,globalopt,"
    "function(dce),deadargelim,function(dce),deadargelim,cgscc(inline),globaldce"
)
# On unrolled tiles and long entries, these take longer than all the other passes, and find nothing.
_SKIPPED = "-opt-disable=loop-load-elim,called-value-propagation"
_LABEL_OR_STRING = re.compile(rb'"(?:[^"\\\n]|\\.)*"|(?<![\w.])\.L')


def object_code(text: bytes, triple: str, cpu: list[str], may_split: bool) -> bytes:
    """`cpu` has the options `-mcpu` and `-mattr`. With `may_split`, the triple must use ELF."""
    machine = [f"-mtriple={triple}", *cpu, "-relocation-model=pic"]
    count = min(len(text) // _BYTES_IN_A_PART, _MAX_PARTS)
    if not may_split or count < 2:
        optimized = run_tool("opt", "-O2", *machine, given=text)
        return run_tool("llc", "-O2", "-filetype=obj", *machine, given=optimized)

    def assembly(part: bytes) -> bytes:
        optimized = run_tool("opt", "-O2", _SKIPPED, *machine, given=part)
        return run_tool("llc", "-O2", "-asm-verbose=false", *machine, given=optimized)

    whole = run_tool("opt", _ACROSS_FUNCTIONS, *machine, given=text)
    with ThreadPoolExecutor(usable_cores()) as pool:
        largest_first = sorted(_split(whole, count), key=len, reverse=True)
        joined = _joined(list(pool.map(assembly, largest_first)))
    every_instruction = ["-mattr=+all"] if triple.startswith("aarch64") else []
    return run_tool(
        "llvm-mc", f"-triple={triple}", *every_instruction, "-filetype=obj", given=joined
    )


def _split(bitcode: bytes, count: int) -> list[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        prefix = str(Path(folder, "part"))
        run_tool("llvm-split", f"-j={count}", "--round-robin", "-o", prefix, given=bitcode)
        return [Path(f"{prefix}{number}").read_bytes() for number in range(count)]


def _joined(parts: list[bytes]) -> bytes:
    """Gives each part its own labels, and makes local again the symbols that the split exposed."""
    text = b"".join(_with_own_labels(part, number) for number, part in enumerate(parts))
    hidden = set(re.findall(rb"(?m)^\s*\.hidden\s+(.+)$", text))
    exposure = re.compile(rb"(?m)^[ \t]*\.(?:globl|hidden)\s+(.+)$")
    return exposure.sub(lambda line: b"" if line[1] in hidden else line[0], text)


def _with_own_labels(assembly: bytes, number: int) -> bytes:
    prefix = b".Lpart%d_" % number
    return _LABEL_OR_STRING.sub(lambda found: prefix if found[0] == b".L" else found[0], assembly)
