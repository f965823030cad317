"""Compiles a case and calls it. It must be refused in plain words, or give the Python's results."""

from dataclasses import dataclass

import numpy as np
from helpers.gpu import built, runnable
from helpers.running import program_of
from mlir.ir import MLIRError
from oracle.running import Runner
from oracle.schedules import is_fair_refusal

import transform_interp as ti
from transform_interp.tools.check.checked_kernel import CheckedKernel, Fault, KernelFault

from .cases import Case, case_for
from .tracing import Tracer, has_moved

OUTCOMES = PIPELINED, ACCEPTED, REFUSED, FAILED = "pipelined", "accepted", "refused", "failed"


@dataclass
class Trial:
    """A case is `PIPELINED` only if a trace shows it. `remark` is the refusal or the failure."""

    case: Case
    outcome: str
    remark: str = ""
    ir: str = ""


class _Failure(Exception):
    pass


class _NotOnGpu(Exception):
    pass


def trial_for(seed):
    trial = Trial(case_for(seed), FAILED)
    try:
        _judge(trial, trial.case)
    except (_Failure, ti.Error, MLIRError) as failure:
        trial.outcome, trial.remark = FAILED, str(failure)
    except _NotOnGpu as refusal:
        trial.outcome, trial.remark = REFUSED, str(refusal)
    return trial


def _judge(trial, case):
    try:
        program = program_of(case.source, case.schedule)
    except ti.Error as error:
        trial.outcome, trial.remark = REFUSED if is_fair_refusal(error) else FAILED, str(error)
        return
    trial.ir = program.ir
    if fault := _GuardedRunner(program).fault(case.calls):
        raise _Failure(fault)
    if lost := [text for text in case.kept if text not in program.ir]:
        raise _Failure(f"the scheduled IR has lost something\n{lost}")
    if case.completion:
        _run_checked(case)
    for form in sorted(case.forms):
        if form.startswith("target: "):
            _run_on_gpu(case, form.removeprefix("target: "))
    trial.outcome = PIPELINED if _is_pipelined(case, program.ir) else ACCEPTED


def _difference(call, run, error=ti.ExecutionError):
    """`run` makes the call, and returns the results and then the arrays."""
    try:
        found = run()
    except error as raised:
        is_expected = call.expected is None and "planted" in str(raised)
        return None if is_expected else f"the call raised\n{raised}"
    if call.expected is None:
        return "an assertion that fails did not raise"
    for number, pair in enumerate(zip(found, call.expected, strict=True)):
        if not np.array_equal(*pair):
            return f"wrong value\nin output {number}: {pair[0].tolist()} for {pair[1].tolist()}"
    return None


def _outputs(kernel, arguments):
    result = kernel(*arguments)
    return [result] * (result is not None) + [a for a in arguments if np.ndim(a)]


class _GuardedRunner(Runner):
    def _fault_in(self, call):
        arguments = [self._guarded(a) if np.ndim(a) else a for a in call.arguments]
        if difference := _difference(call, lambda: _outputs(self.kernel, arguments)):
            return difference
        return "a transfer was not awaited" if self.dma and self.dma.pending else None

    def _guarded(self, array):
        copy = self.memory.poisoned(array.shape, array.dtype)
        copy[...] = array
        return copy


def _run_checked(case):
    program = program_of(case.source, case.schedule, case.completion)
    checked = CheckedKernel(program)

    def run(call):
        found = checked([np.asarray(a) for a in call.arguments])
        # A tensor argument is no output of `check`, since it cannot change.
        arrays = [found.get(f"arg{n}", a) for n, a in enumerate(call.arguments) if np.ndim(a)]
        return [found[name] for name in found if name.startswith("result")] + arrays

    for number, call in enumerate(case.calls):
        try:
            difference = _difference(call, lambda call=call: run(call), KernelFault)
        except Fault as fault:
            difference = f"a false fault\n{fault}"
        if difference:
            raise _Failure(f"check: {difference}\nin call {number}, completing {case.completion}")


def _run_on_gpu(case, target):
    try:
        kernel = runnable(built(case.source, case.schedule, target))
    except (ti.ScheduleError, ti.KernelError) as error:
        if isinstance(error, ti.ScheduleError) and not is_fair_refusal(error):
            raise
        raise _NotOnGpu(f"{target}: {error}") from None
    for number, call in enumerate(case.calls):
        if difference := _difference(call, lambda call=call: _outputs(kernel, call.copies())):
            raise _Failure(f"{target}: {difference}\nin call {number}")


def _is_pipelined(case, ir):
    """Also checks that each copy runs as often as written, so never where its guard is false."""
    calls = [call for call in case.calls if call.expected is not None]
    may_vary = any(word in form for form in case.forms for word in ("staged", "engine: dma", "later"))  # fmt: skip
    moved, tracer = False, Tracer(ir)
    for call in calls:
        if (trace := tracer.trace(call.copies())) is None:
            continue
        found, written = trace.count("copy"), sum(op == "copy" for op, _ in call.log)
        if found != written and not may_vary:
            raise _Failure(f"the copies ran too often or too seldom\n{found} for {written}")
        moved |= has_moved(call.log, trace)
    return moved
