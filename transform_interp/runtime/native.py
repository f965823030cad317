"""Links an object file into this process, through the ORC JIT in LLVM's C API."""

import ctypes
import importlib.util
import os
import shutil
import threading
import weakref
from collections.abc import Iterable, Mapping
from ctypes import byref, c_char_p, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

from ..support.errors import Error, KernelError

_lock = threading.Lock()
_EXPORTED_AND_CALLABLE = 0b101
_FLOAT16_LIBRARY, _FLOAT16_FUNCTIONS = "libmlir_float16_utils", ("__truncsfbf2", "__truncdfbf2")
_LIBC = ctypes.CDLL(None)


def _installed(package: str, pattern: str) -> list[str]:
    """The first file of an installed package that matches `pattern`, in a list; or []."""
    spec = importlib.util.find_spec(package)
    folders = list(spec.submodule_search_locations or []) if spec else []
    return [str(path) for folder in folders for path in sorted(Path(folder).glob(pattern))][:1]


def llvm_tool(name: str) -> str:
    paths = _installed("llvm", f"bin/{name}") + _installed("mlir", f"bin/{name}")
    return next(iter(paths), shutil.which(name) or name)


@cache
def support_libraries() -> tuple[str, ...]:
    """Math functions, and the conversions that LLVM calls for 16-bit floats."""
    names = ["libm.so.6", "libgcc_s.so.1", *_installed("mlir", f"lib/{_FLOAT16_LIBRARY}.*")]
    return tuple(name for name in names if _open(name) is not None)


def runner_libraries() -> list[str]:
    """MLIR's runner utilities. `vector.print` and copies of unranked buffers call them too."""
    names = ("libmlir_c_runner_utils", "libmlir_runner_utils")
    return [path for name in names for path in _installed("mlir", f"lib/{name}.*")]


def defines(libraries: Iterable[str], symbol: str) -> bool:
    opened = [_LIBC, *filter(None, map(_open, libraries))]
    return any(loaded_function(symbol, library) for library in opened)


@cache
def _open(name: str) -> ctypes.CDLL | None:
    try:
        # MLIR's JIT finds a system library only among the process's own symbols.
        return ctypes.CDLL(name, ctypes.RTLD_LOCAL if "/" in name else ctypes.RTLD_GLOBAL)
    except OSError:
        return None


def loaded_function(symbol: str, library: ctypes.CDLL = _LIBC) -> int | None:
    """The address of a function in `library`, by default among the process's global symbols."""
    try:
        return ctypes.cast(library[symbol], c_void_p).value
    except (AttributeError, ValueError):
        return None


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


class _Definition(ctypes.Structure):
    _fields_ = (("name", c_void_p), ("address", ctypes.c_uint64), ("flags", ctypes.c_uint8 * 2))


class _Jit:
    def __init__(self) -> None:
        self._jit = c_void_p()
        with _lock:
            _checked("LLVMOrcCreateLLJIT", byref(self._jit), None)
        self._dylib = c_void_p(_call("LLVMOrcLLJITGetMainJITDylib", self._jit))

    def address(self, symbol: str) -> int:
        address = ctypes.c_uint64()
        _checked("LLVMOrcLLJITLookup", self._jit, byref(address), symbol.encode())
        return address.value


class LoadedObject(_Jit):
    """The code stays loaded for as long as this object lives."""

    def __init__(
        self, object_file: bytes, libraries: Iterable[str], supplied: Mapping[str, int]
    ) -> None:
        super().__init__()
        # Not at exit, when a daemon thread may still be running the code.
        weakref.finalize(self, _call, "LLVMOrcDisposeLLJIT", self._jit).atexit = False
        prefix = _call("LLVMOrcLLJITGetGlobalPrefix", self._jit, returns=ctypes.c_char)
        for library in libraries:
            if _FLOAT16_LIBRARY in library and (opened := _open(library)) is not None:
                # LLVM would load it globally, and libLLVM with it. Importing any package that has
                # an LLVM of its own, such as torch-mlir, would then end the process.
                found = {name: loaded_function(name, opened) for name in _FLOAT16_FUNCTIONS}
                supplied = {**{name: at for name, at in found.items() if at}, **supplied}
                continue
            generator = c_void_p()
            arguments = byref(generator), library.encode(), ctypes.c_char(prefix), None, None
            _checked("LLVMOrcCreateDynamicLibrarySearchGeneratorForPath", *arguments)
            _call("LLVMOrcJITDylibAddGenerator", self._dylib, generator, returns=None)
        for name, address in supplied.items():
            interned = _call("LLVMOrcLLJITMangleAndIntern", self._jit, name.encode())
            definition = _Definition(interned, address, (_EXPORTED_AND_CALLABLE, 0))
            unit = _call("LLVMOrcAbsoluteSymbols", byref(definition), ctypes.c_size_t(1))
            _checked("LLVMOrcJITDylibDefine", self._dylib, c_void_p(unit))
        _checked("LLVMOrcLLJITAddObjectFile", self._jit, self._dylib, _buffer(object_file))


class PermanentCode(_Jit):
    """LLVM IR that is compiled here and never unloaded, so that threads can keep running it."""

    def __init__(self, text: bytes) -> None:
        super().__init__()
        context, module, message = c_void_p(_call("LLVMContextCreate")), c_void_p(), c_char_p()
        arguments = context, _buffer(text), byref(module), byref(message)
        if _call("LLVMParseIRInContext", *arguments, returns=ctypes.c_int):
            raise Error(f"cannot read the runtime's code: {message.value!r}")
        shared = c_void_p(_call("LLVMOrcCreateNewThreadSafeContextFromLLVMContext", context))
        unit = c_void_p(_call("LLVMOrcCreateNewThreadSafeModule", module, shared))
        _checked("LLVMOrcLLJITAddLLVMIRModule", self._jit, self._dylib, unit)


def _buffer(data: bytes) -> c_void_p:
    size = ctypes.c_size_t(len(data))
    return c_void_p(_call("LLVMCreateMemoryBufferWithMemoryRangeCopy", data, size, b"code"))


def _renew_lock() -> None:
    global _lock
    _lock = threading.Lock()


os.register_at_fork(after_in_child=_renew_lock)
