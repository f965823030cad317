"""The child's side: runs jobs one after another until the caller goes away."""

import faulthandler
import gc
import importlib
import os
import pickle
import resource
import signal
import sys
import threading

from . import channel, lifeline

_STACK_BYTES = 256 << 20
_PYTHON_FRAMES = 20_000


def serve(status: int, lifeline_end: int, caller: int) -> None:
    lifeline.attach(lifeline_end, os.getpid())
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what native code prints must not mix with the replies
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.enable(all_threads=False)  # a crash leaves the Python stack in the log
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])
    sys.breakpointhook = _refuse_breakpoint
    sys.setrecursionlimit(_PYTHON_FRAMES)
    threading.stack_size(_STACK_BYTES)
    channel.link = channel.Link(requests, replies, status)
    thread = threading.Thread(target=_run_jobs, args=(channel.link,))
    thread.start()
    lifeline.watch(caller, thread)
    os._exit(0)


def _refuse_breakpoint() -> None:
    raise RuntimeError("a worker has no terminal, so breakpoint() needs --in-process")


def _run_jobs(link: channel.Link) -> None:
    while True:
        try:
            job, arguments, link.seconds = pickle.load(link.requests)
        except EOFError:
            return
        module, _, name = job.partition(":")
        reply: tuple[str, object]
        try:
            is_new = module not in sys.modules
            function = getattr(importlib.import_module(module), name)
            if is_new:
                gc.freeze()  # or each full collection would go through all that MLIR imports
            channel.announce("starting")
            reply = "result", function(*arguments)
        except Exception as error:
            reply = "error", channel.as_error(error)
        signal.setitimer(signal.ITIMER_REAL, 0)
        link.send(*reply)
