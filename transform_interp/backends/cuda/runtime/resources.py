"""GPU resources that outlast a call, and are released once no queued work uses them."""

import os
import queue
import threading
import weakref
from contextlib import suppress
from functools import cache

from ....runtime import arrays
from ....runtime.arrays import Array
from ....support.errors import MachineError
from .driver import bindings, call, current

LEGACY_STREAM = 1  # DLPack's name for CUDA's stream 0, which the driver takes too
_NO_STREAM = -1  # DLPack's way to ask for no synchronization


def release_with(owner: object, ordinal: int, function: str, handle: object) -> None:
    """Call the driver's `function` when `owner` is collected. At exit, the driver cleans up."""
    weakref.finalize(owner, _release, os.getpid(), ordinal, function, handle).atexit = False


def _release(process: int, ordinal: int, function: str, handle: object) -> None:
    if os.getpid() == process:  # a context does not survive a fork
        with suppress(MachineError), current(ordinal):
            call(function, handle)


def allocate(function: str, size: int, *stream: int) -> int:
    """If memory runs out, waits for queued work, which may hold dropped results, and retries."""
    try:
        return int(call(function, max(size, 1), *stream))
    except MemoryError:
        pending_work(os.getpid()).join()
        return int(call(function, max(size, 1), *stream))


def is_capturing(stream: int) -> bool:
    """Whether the stream's work goes into a CUDA graph, and so does not run yet."""
    return bool(call("cuStreamIsCapturing", stream))


class Event:
    """Marks the end of the work queued on `stream`. It stays valid if the stream is destroyed."""

    def __init__(self, ordinal: int, stream: int) -> None:
        flags = bindings().CUevent_flags
        self.ordinal, self.stream = ordinal, stream
        options = flags.CU_EVENT_BLOCKING_SYNC | flags.CU_EVENT_DISABLE_TIMING
        self.handle = call("cuEventCreate", options)
        release_with(self, ordinal, "cuEventDestroy", self.handle)
        call("cuEventRecord", self.handle, stream)


class Memory:
    """An allocation that knows which of our calls last wrote it, and which have read it since."""

    def __init__(self, size: int, ordinal: int) -> None:
        self.address, self.ordinal = allocate("cuMemAlloc", size), ordinal
        self._write: Event | None = None
        self._reads: dict[int, Event] = {}  # by stream
        release_with(self, ordinal, "cuMemFree", self.address)  # it waits for all queued work

    def note_use(self, done: Event, writes: bool) -> None:
        if writes:
            self._write, self._reads = done, {}
        else:
            self._reads[done.stream] = done

    def make_ready_for(self, stream: int | None, writes: bool = True) -> None:
        """Makes later work on `stream` wait for the calls that it could conflict with."""
        events = list(filter(None, [self._write, *(self._reads.values() if writes else ())]))
        if events and stream != _NO_STREAM:
            stream = stream or LEGACY_STREAM
            with current(self.ordinal):
                for event in [] if is_capturing(stream) else events:
                    call("cuStreamWaitEvent", stream, event.handle, 0)

    def read_into(self, destination: Array) -> None:
        with current(self.ordinal):
            call("cuCtxSynchronize")  # a library that shares it may have written it, on any stream
            call("cuMemcpyDtoH", arrays.address_of(destination), self.address, destination.nbytes)


def keep_until(done: Event, objects: list[object]) -> None:
    """Keeps `objects` alive until the GPU has reached `done`. The caller does not wait."""
    pending_work(os.getpid()).put((done, objects))


@cache
def pending_work(process: int) -> queue.Queue[tuple[Event, list[object]]]:
    pending: queue.Queue[tuple[Event, list[object]]] = queue.Queue()
    name = "transform-interp CUDA"
    threading.Thread(target=_drop_when_done, args=[pending], name=name, daemon=True).start()
    return pending


def _drop_when_done(pending: queue.Queue[tuple[Event, list[object]]]) -> None:
    while True:
        done, objects = pending.get()
        # If the wait fails, the context is lost, and nothing runs in it any more.
        with suppress(MachineError), current(done.ordinal):
            relaxed = bindings().CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED
            call("cuThreadExchangeStreamCaptureMode", relaxed)  # or a wait would end any capture
            call("cuEventSynchronize", done.handle)
        del done, objects
        pending.task_done()
