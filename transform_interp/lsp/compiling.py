"""Has a worker apply a schedule once the user pauses."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from ..api.blame import COMPILER
from ..api.bytecode import without_weights
from ..program.host import host
from ..program.plugins import InstalledPlugin
from ..program.request import Build
from ..support import limits
from ..support.errors import Error, MachineError, internal_error
from ..support.isolation import pool
from ..support.sources import Source, read_file
from .findings import Findings
from .static import Checked

PAUSE_SECONDS = 0.4
# A new worker takes about this long to start, so an outdated job may first try to finish.
_GRACE_SECONDS = 1.0
_RECORDER = f"{__package__}.recorder"

_one_at_a_time = ThreadPoolExecutor(1, "transform-interp compiler")
_cancellations: set[pool.Cancellation] = set()


async def compile_after_pause(
    checked: Checked, unsaved_kernel: Source | None, plugins: tuple[InstalledPlugin, ...]
) -> Findings:
    await asyncio.sleep(PAUSE_SECONDS)
    loop, cancellation = asyncio.get_running_loop(), pool.Cancellation()
    _cancellations.add(cancellation)
    job = _one_at_a_time.submit(_compile, checked, unsaved_kernel, plugins, cancellation)
    job.add_done_callback(lambda _: _cancellations.discard(cancellation))
    try:
        return await asyncio.wrap_future(job)
    except asyncio.CancelledError:
        loop.call_later(_GRACE_SECONDS, cancellation.cancel)
        raise


def stop_compiling() -> None:
    for cancellation in list(_cancellations):
        cancellation.cancel()
    _one_at_a_time.shutdown(cancel_futures=True)


def _compile(
    checked: Checked,
    kernel: Source | None,
    plugins: tuple[InstalledPlugin, ...],
    cancellation: pool.Cancellation,
) -> Findings:
    header, findings = checked.header, Findings()
    assert header is not None
    run = partial(pool.run, show=pool.ignore, cancellation=cancellation)
    try:
        kernel = without_weights(kernel or read_file(header.kernel, "kernel", limits.KERNEL_BYTES))
        request = Build(kernel, None, {}, header.entry, host(), "mlir", header.target, plugins)
        findings.op_names = run(f"{_RECORDER}:survey", request)
        if checked.mistakes:
            return findings
        request = replace(request, schedule=checked.source, imports=checked.imports.found)
        findings = replace(run(f"{_RECORDER}:record", request), op_names=findings.op_names)
        # A device's limits, and the hazards between its threads, show only as its code is made.
        if header.target.has_launches and not (findings.error or findings.stopped_at):
            run(f"{COMPILER}:build", replace(request, emit=(*header.target.listings, "code")[0]))
    except Error as error:
        findings.error = error
    except Exception as error:
        findings.error = MachineError(internal_error(error))
    return findings
