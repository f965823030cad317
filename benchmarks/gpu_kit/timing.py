"""Times contenders against each other, each as a CUDA graph of several calls, in rotating order."""

import math
import statistics
from abc import ABC, abstractmethod

from . import gpu

_SAMPLE_SECONDS = 1e-3


class Contender(ABC):
    """The fastest of each `group` goes on to the final rounds."""

    def __init__(self, name, group, work):
        self.name, self.group, self.work, self.notes = name, group, work, set()

    @abstractmethod
    def result(self):
        """Makes one call, and returns its result on the host."""

    @abstractmethod
    def captured(self, count):
        """A function that queues `count` calls."""

    def repeated(self, count):
        return lambda: [self.work() for _ in range(count)]

    def prepare(self, clock, most_calls):
        """A sample has enough calls that the events around it cost next to nothing."""
        self.count = min(math.ceil(_SAMPLE_SECONDS / clock.seconds(self.work)[0]), most_calls)
        try:
            self.sample = self.captured(self.count)
        except Exception as error:
            self.notes.add(f"timed without a graph, after: {error}")
            self.sample = self.repeated(self.count)
        self.sample()  # the first replay uploads the graph
        gpu.synchronize()

    def seconds(self, clock):
        seconds, host_was_ahead = clock.seconds(self.sample)
        if not host_was_ahead:
            self.notes.add("the time includes the host's")
        return seconds / self.count


class OurKernel(Contender):
    def __init__(self, name, group, kernel, arrays, out):
        def work(stream=gpu.STREAM):
            kernel(*arrays, out=out.array, stream=stream)

        super().__init__(name, group, work)
        self.kernel, self.out = kernel, out

    def result(self):
        self.out.poison()
        self.work()
        self.notes |= {f"it ran without TMA: {each.reason}" for each in self.kernel.fallbacks}
        return self.out.read()

    def captured(self, count):
        return gpu.captured(self.work, count)


class DriverCopy(Contender):
    def __init__(self, source, out):
        super().__init__("cuMemcpyDtoD", "copy", lambda: gpu.copy(source, out.array))
        self.out = out

    def result(self):
        self.work()
        return self.out.read()

    def captured(self, count):
        return self.repeated(count)  # a graph may give the copy to a slower engine


def interleave(contenders, clock, rounds, announce):
    times = {each.name: [] for each in contenders}
    for number in range(rounds if contenders else 0):
        turn = number % len(contenders)
        for each in contenders[turn:] + contenders[:turn]:
            announce(each.name)
            times[each.name].append(each.seconds(clock))
    return times


def finalists(contenders, times):
    slowest_first = sorted(contenders, key=lambda each: -statistics.median(times[each.name]))
    return list({each.group: each for each in slowest_first}.values())[::-1]
