"""A small kernel for `ti.jit`, and ways to watch and delay its compilations."""

from concurrent.futures import Executor, Future

import transform_interp as ti

DOUBLE = """func.func @double(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = arith.addf %x, %x : tensor<?xf32>
  return %y : tensor<?xf32>
}"""


class Log(list):
    def __call__(self, event):
        self.append(event)

    def of(self, kind):
        return [event.specialization for event in self if event.kind == kind]


class Held(Executor):
    """An executor that runs its jobs only when `release` is called."""

    def __init__(self):
        self.jobs = []

    def submit(self, job):
        self.jobs.append((job, future := Future()))
        return future

    def release(self):
        while self.jobs:
            job, future = self.jobs.pop()
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)


def logged(source, schedule=None, specialize="always", disk_cache=False, **options):
    log = Log()
    options.update(specialize=specialize, listener=log, disk_cache=disk_cache)
    return ti.jit(source, schedule, **options), log
