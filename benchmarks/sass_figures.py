"""Assembles PTX, and measures a trip of its main loop, its stores and its registers.

A trip costs the difference between two runs whose loops differ in length, divided by the
difference in trips. So it does not matter how the loop is laid out, unrolled or versioned.
"""

import re
import statistics
import subprocess
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import sass_listing
import sass_thread
from triton import knobs

MATRIX, TMA_STORE_BYTES = ("HMMA", "HGMMA"), 16


class Run(NamedTuple):
    """One launch. `parameters` has an integer for each, which is 0 for a tensor map."""

    blocks: int
    threads: int
    parameters: list
    trips: int


@dataclass
class Figures:
    """`loop` counts a trip's opcodes, as the mean over the warps that multiply. `producer` does so
    for the busiest other warp. `store_bytes` is the mean over the stores to global memory."""

    warps: int  # that multiply
    loop: Counter
    producer: Counter
    store_bytes: float
    stores_by_tma: bool
    registers: int
    spilled_bytes: int
    serialized: list
    guesses: float
    listing: str

    @property
    def instructions(self):
        return self.loop.total()

    @property
    def barriers(self):
        return self.loop["BAR"] + self.loop["mbarrier wait"]


def _output(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{Path(command[0]).name} failed: {done.stderr.strip()}")
    return done.stdout + done.stderr


def ptxas_for(chip):
    """The one that Triton uses for the chip, since an older one may not read Triton's PTX."""
    return knobs.nvidia.ptxas if chip == "sm_80" else knobs.nvidia.ptxas_blackwell


class Assembled:
    def __init__(self, ptx, name, chip):
        dump = knobs.nvidia.cuobjdump.path
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "k.ptx").write_text(ptx)
            self.log = _output(
                ptxas_for(chip).path,
                "-v",
                f"-arch={chip}",
                f"--entry={name}",
                "k.ptx",
                "-o",
                "k.cubin",
                folder=folder,
            )
            self.listing = _output(dump, "-sass", "k.cubin", folder=folder)
            elf = _output(dump, "-elf", "k.cubin", folder=folder)
        self.code = sass_listing.parse(self.listing)
        first = (
            int(re.search(r"EIATTR_PARAM_CBANK.*?Value:\s+\S+ (\S+)", elf, re.S)[1], 16) & 0xFFFF
        )
        found = re.findall(r"Ordinal : (\S+)\s+Offset  : (\S+)\s+Size    : (\S+)", elf)
        self.slots = [
            (first + at, size)
            for _, at, size in sorted(tuple(int(n, 16) for n in each) for each in found)
        ]

    def warps(self, run):
        """Those of the first or the last block, whichever does more, as it may in causal attention."""
        constants = bytearray(sum(self.slots[-1]))
        shape = [run.threads, 1, 1, run.blocks, 1, 1]
        constants[:24] = b"".join(size.to_bytes(4, "little") for size in shape)
        for (at, size), value in zip(self.slots, run.parameters, strict=True):
            constants[at : at + size] = (value % (1 << 8 * size)).to_bytes(size, "little")
        blocks = [
            [sass_thread.Thread(self.code, constants, block, first).run() for first in range(0, run.threads, 32)]
            for block in {0, run.blocks - 1}
        ]  # fmt: skip
        return max(blocks, key=lambda warps: sum(warp.issued.total() for warp in warps))

    def registers(self):
        """With `setmaxnreg`, ptxas reports the mean of the warpgroups, so the code has to tell."""
        if "USETMAXREG" not in self.listing:
            return int(re.search(r"Used (\d+) registers", self.log)[1])
        names = {name for op in self.code.values() for name in op.filled if name[0] == "R"}
        return max(int(name[1:]) for name in names) + 3  # ptxas counts two that it never names


def _opcodes(warp):
    counts = Counter()
    for op, times in warp.issued.items():
        counts["mbarrier wait" if "PHASECHK" in op.modifiers else op.opcode] += times
    return counts


def store_bytes(op):
    if op.opcode == "UTMASTG":
        return TMA_STORE_BYTES
    bits = [int(found[1]) for m in op.modifiers if (found := re.fullmatch(r"[US]?(\d+)", m))]
    return bits[0] // 8 if bits else 4


def measure(ptx, name, chip, short, long):
    assembled = Assembled(ptx, name, chip)
    before, after = assembled.warps(short), assembled.warps(long)
    trips, consumers, others = long.trips - short.trips, [], [Counter()]
    for few, many in zip(before, after):
        trip = Counter(
            {opcode: n / trips for opcode, n in (_opcodes(many) - _opcodes(few)).items()}
        )
        (consumers if any(map(trip.get, MATRIX)) else others).append(trip)
    if not consumers:
        raise RuntimeError(f"the main loop of {name} has no matrix instructions")
    stores = [
        op
        for warp in after
        for op in warp.effective.elements()
        if op.opcode in ("STG", "ST", "UTMASTG")
    ]
    return Figures(
        warps=len(consumers),
        loop=Counter({op: n / len(consumers) for op, n in sum(consumers, Counter()).items()}),
        producer=max(others, key=Counter.total),
        store_bytes=statistics.mean(map(store_bytes, stores)),
        stores_by_tma=all(op.opcode == "UTMASTG" for op in stores),
        registers=assembled.registers(),
        spilled_bytes=int(re.search(r"(\d+) bytes spill stores", assembled.log)[1]),
        serialized=[line for line in assembled.log.splitlines() if "serialized" in line],
        guesses=max(many.guesses - few.guesses for few, many in zip(before, after)) / trips,
        listing=_annotated(assembled.code, before, after, trips),
    )


def _annotated(code, before, after, trips):
    """Each instruction, after how often a warp issues it in a trip, and in the whole longer run."""
    few, many = (sum((warp.issued for warp in warps), Counter()) for warps in (before, after))
    counts = (((many[op] - few[op]) / trips, many[op], op) for op in code.values())
    return "".join(
        f"{each / len(after) or '':<8.4}{total / len(after) or '':<8.5}{op.address:05x}  {op.text}\n"
        for each, total, op in counts
    )
