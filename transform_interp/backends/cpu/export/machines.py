"""Describes the machine that `--triple` and `--cpu` name."""

import platform
import re
import subprocess
from dataclasses import replace

from ....program.cpu_features import Cpu
from ....program.host import Host, another_machine
from ....program.request import Build
from ....program.targets import CPU
from ....program.triples import COMPILED, Triple, parse_triple
from ....runtime import native
from ....support.errors import InputError, MachineError, suggestion
from . import toolchain

_PROPERTY = "target."
_SETTABLE = ("l1_bytes", "l2_bytes", "l3_bytes", "cores")  # the others follow from the CPU


def request_for_cpu(request: Build, cpu_name: str | None, triple: str | None = None) -> Build:
    """`request`, changed to compile for that CPU. With no triple, it runs on a system like this."""
    if triple is not None and request.target.backend != CPU.backend:
        raise InputError(f"the target {request.target.name} takes no triple; leave out one of them")
    parsed = Triple(platform.machine()) if triple is None else parse_triple(triple)
    if triple is not None and request.emit not in ("mlir", "llvm"):
        _check_compiled(parsed, triple)
    baseline = "x86-64" if parsed.architecture == "x86_64" else "generic"
    cpu = _choose(
        parsed, ("native" if triple is None else baseline) if cpu_name is None else cpu_name
    )
    host = another_machine(parsed.architecture, ["dotprod"] if _has_sdot(cpu) else cpu.features)
    if triple is None:
        host = replace(host, **{name: getattr(request.host, name) for name in _SETTABLE})
    params = {}
    for name, value in request.params.items():
        if name.startswith(_PROPERTY):
            host = _with_property(host, name.removeprefix(_PROPERTY), value)
        else:
            params[name] = value
    if parsed.is_bare_metal and host.cores > 1:
        raise InputError("target.cores must be 1, since threads need an operating system")
    return replace(request, cpu=cpu, host=host, params=params)


def _check_compiled(triple: Triple, text: str) -> None:
    if triple.architecture in COMPILED:
        return
    cause = f"this LLVM has no back end for {triple.architecture}"
    if triple.is_32_bit:
        cause = f"machine code is made only for 64-bit CPUs, and {triple.architecture} has 32 bits"
    command = f"transform-interp apply KERNEL SCHEDULE --triple {text} --emit llvm"
    raise InputError(f"{cause}; `{command}` gives LLVM IR for your own llc or clang")


def _choose(triple: Triple, name: str) -> Cpu:
    architecture = triple.architecture
    if name == "native" and architecture != platform.machine():
        raise InputError(f"this CPU is {platform.machine()}, so 'native' is no {architecture} CPU")
    if architecture == "x86_64":
        return Cpu(triple, name, toolchain.x86_features(triple, name))
    if not re.fullmatch(r"\w[\w.-]{0,60}(\+[\w.-]{1,60}){0,30}", name, re.ASCII):
        raise InputError(f"{name[:100]!r} is not a CPU's name, such as cortex-a53+strict-align")
    if architecture in COMPILED and name not in ("native", "generic"):
        for kind, words, known in zip(("CPU", "feature"), _split(name), _known_to_llvm(triple)):
            for word in (word for word in words if word not in known):
                advice = suggestion(word, known) or "; try cortex-a53, or cortex-a53+strict-align"
                raise InputError(f"LLVM knows no {architecture} {kind} '{word}'{advice}")
    return Cpu(triple, name, ())


def _has_sdot(cpu: Cpu) -> bool:
    """LLVM does not list the features of a CPU, so it is asked to assemble the instruction."""
    if cpu.triple.architecture != "aarch64" or cpu.name in ("native", "generic"):
        return False
    (name,), features = _split(cpu.name)
    machine = [f"-mtriple={cpu.triple}", f"-mcpu={name}", *(f"-mattr=+{f}" for f in features)]
    command = [native.llvm_tool("llc"), *machine, "-filetype=obj"]
    probe = b'module asm "sdot v0.4s, v1.16b, v2.16b"'
    return subprocess.run(command, input=probe, capture_output=True).returncode == 0


def _split(name: str) -> tuple[list[str], list[str]]:
    words = name.split("+")
    return words[:1], words[1:]


def _known_to_llvm(triple: Triple) -> list[list[str]]:
    """The names of the CPUs, and those of the features."""
    command = [native.llvm_tool("llc"), f"-mtriple={triple}", "-mcpu=help"]
    try:
        listing = subprocess.run(command, input="", capture_output=True, text=True).stderr
    except OSError as error:
        raise MachineError(f"cannot run llc: {error}") from None
    parts = listing.partition("Available features")[::2]
    return [re.findall(r"^  (\S+) +- ", part, re.MULTILINE) for part in parts]


def _with_property(host: Host, name: str, value: object) -> Host:
    if name not in _SETTABLE:
        raise InputError(f"target.{name[:100]} cannot be set; these can: {', '.join(_SETTABLE)}")
    if not re.fullmatch(r"[1-9]\d{0,11}", text := str(value).strip(), re.ASCII):
        raise InputError(f"target.{name} must be a positive integer, not {text[:100]!r}")
    return Host(**{**vars(host), name: int(text)})
