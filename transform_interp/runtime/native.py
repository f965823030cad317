"""Links an object file into this process, through the ORC JIT in LLVM's C API."""

import ctypes
import importlib.util
import shutil
import threading
import weakref
from collections.abc import Iterable
from ctypes import byref, c_char_p, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import Error, KernelError

_LOCK = threading.Lock()
_LIBC = ctypes.CDLL(None)


def _installed(package: str, pattern: str) -> list[str]:
    spec = importlib.util.find_spec(package)
    folders = list(spec.submodule_search_locations or []) if spec else []
    return [str(path) for folder in folders for path in sorted(Path(folder).glob(pattern))][:1]


def llvm_tool(name: str) -> str:
    return next(iter(_installed("llvm", f"bin/{name}")), shutil.which(name) or name)


@cache
def support_libraries() -> tuple[str, ...]:
    """Math functions, and the conversions that LLVM calls for 16-bit floats."""
    names = ["libm.so.6", "libgcc_s.so.1", *_installed("mlir", "lib/libmlir_float16_utils.*")]
    return tuple(name for name in names if _open(name) is not None)


def runner_libraries() -> list[str]:
    """What `vector.print` and copies of unranked buffers call."""
    return _installed("mlir", "lib/libmlir_c_runner_utils.*")


def defines(libraries: Iterable[str], symbol: str) -> bool:
    for library in [_LIBC, *filter(None, map(_open, libraries))]:
        try:
            library[symbol]
        except (AttributeError, ValueError):
            continue
        return True
    return False


@cache
def _open(name: str) -> ctypes.CDLL | None:
    try:
        # MLIR's JIT finds a system library only among the process's own symbols.
        return ctypes.CDLL(name, ctypes.RTLD_LOCAL if "/" in name else ctypes.RTLD_GLOBAL)
    except OSError:
        return None


def free(address: int) -> None:
    _LIBC.free(c_void_p(address))


@cache
def _llvm() -> ctypes.CDLL:
    candidates = _installed("llvm", "lib/libLLVM.*") + _installed("mlir", "_mlir_libs/*PythonCAPI*")
    library = next(filter(None, map(_open, candidates)), None)
    if library is None:
        raise Error("cannot load libLLVM; reinstall transform-interp with its dependencies")
    for target in ("X86", "AArch64"):
        for part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter"):
            if hasattr(library, name := f"LLVMInitialize{target}{part}"):
                library[name]()
    return library


def _call(name: str, *arguments: Any, returns: Any = c_void_p) -> Any:
    function = _llvm()[name]
    function.restype = returns
    return function(*arguments)


def _checked(name: str, *arguments: Any) -> None:
    if error := _call(name, *arguments):
        message = _call("LLVMGetErrorMessage", c_void_p(error), returns=c_char_p)
        raise KernelError(f"cannot load the compiled kernel: {message.decode(errors='replace')}")


class LoadedObject:
    """The code stays loaded for as long as this object lives."""

    def __init__(self, object_file: bytes, libraries: Iterable[str]) -> None:
        self._jit = c_void_p()
        with _LOCK:
            _checked("LLVMOrcCreateLLJIT", byref(self._jit), None)
        # Not at exit, when a daemon thread may still be running the code.
        weakref.finalize(self, _call, "LLVMOrcDisposeLLJIT", self._jit).atexit = False
        dylib = c_void_p(_call("LLVMOrcLLJITGetMainJITDylib", self._jit))
        prefix = _call("LLVMOrcLLJITGetGlobalPrefix", self._jit, returns=ctypes.c_char)
        for library in libraries:
            generator = c_void_p()
            _checked(
                "LLVMOrcCreateDynamicLibrarySearchGeneratorForPath",
                *(byref(generator), library.encode(), ctypes.c_char(prefix), None, None),
            )
            _call("LLVMOrcJITDylibAddGenerator", dylib, generator, returns=None)
        size = ctypes.c_size_t(len(object_file))
        buffer = _call("LLVMCreateMemoryBufferWithMemoryRangeCopy", object_file, size, b"kernel")
        _checked("LLVMOrcLLJITAddObjectFile", self._jit, dylib, c_void_p(buffer))

    def address(self, symbol: str) -> int:
        address = ctypes.c_uint64()
        _checked("LLVMOrcLLJITLookup", self._jit, byref(address), symbol.encode())
        return address.value
