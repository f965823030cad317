"""Writes an exported kernel's C header, and the typed entry point that it declares."""

import re
from pathlib import Path

from ....program.cpu_features import Cpu
from ....program.interface import ArgumentSpec, Program
from .tables import c_type

_C_TYPES = {
    "bool": "bool",
    "float16": "uint16_t",
    "bfloat16": "uint16_t",
    "float32": "float",
    "float64": "double",
    "complex64": "float",
    "complex128": "double",
}

_HEADER = """/* {name}, exported by transform-interp. It needs {features}. */
#ifndef {guard}
#define {guard}

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {{
#endif

{types}
/* Arrays are row-major. f16 and bf16 are passed as their bits, and complex numbers as pairs.
{specs}   After TI_EXECUTION_ERROR or TI_OUT_OF_MEMORY, arrays may be partly written, and nothing is
   left to release. After any other status but TI_OK, nothing has run.
   Several threads may call at once. */
{declaration};

/* ti_packed and ti_packed_shapes, for programs that link several kernels. */
ti_status {prefix}_packed(ti_array *arrays, size_t count);
ti_status {prefix}_shapes(ti_array *arrays, size_t count);

/* Says why this thread's last call was refused, or where it failed. */
const char *{prefix}_error(void);

/* Replaces malloc and free; NULL restores them. Addresses must be multiples of 16, and any thread
   may ask for one. Do not call this while the kernel runs. */
void {prefix}_set_allocator(void *(*allocate)(size_t bytes, void *context),
    void (*release)(void *block, void *context), void *context);

#ifdef __cplusplus
}}
#endif
#endif
"""


def identifier(name: str) -> str:
    return re.sub(r"\W", "_", name, flags=re.ASCII)


class CInterface:
    def __init__(self, program: Program, name: str) -> None:
        self.name, self.prefix = name, f"ti_{name}"
        assert program.code is not None
        written = program.code.convention.written
        # Each spec's name, whether it is written, and whether the library allocates it.
        self.specs = [(f"arg{n}", p, n in written, False) for n, p in enumerate(program.arguments)]
        self.specs += [
            (f"result{n}", spec, True, program.sizes.result_shapes[n] is None)
            for n, spec in enumerate(program.results)
        ]

    def header(self, cpu: Cpu) -> str:
        notes = {True: ", which the library allocates: pass it to ti_release", False: ""}
        return _HEADER.format(
            name=self.name,
            prefix=self.prefix,
            guard=f"{self.prefix}_H",
            features=", ".join([cpu.architecture, *cpu.features]),
            types=Path(__file__).with_name("types.h").read_text(),
            specs="".join(
                f"   {name}: {_spelled(spec)}{notes[allocated]}\n"
                for name, spec, _, allocated in self.specs
            ),
            declaration=self._declaration(),
        )

    def typed_entry(self) -> str:
        rows = [
            "0" if allocated else _initializer(name, spec, written)
            for name, spec, written, allocated in self.specs
        ]
        allocated = [
            (n, name) for n, (name, _, _, by_library) in enumerate(self.specs) if by_library
        ]
        lines = [
            *(f'if (!{p}) return refuse(TI_WRONG_LAYOUT, {n}, "is null");' for n, p in allocated),
            f"ti_array arrays[] = {{{', '.join(f'{{{row}}}' for row in [*rows, '0'])}}};",
            "const ti_status status = run(arrays, PORTS, 0);",
            *(f"*{name} = arrays[{number}];" for number, name in allocated),
            "return status;",
        ]
        return "\n  ".join([f"{self._declaration()} {{", *lines]) + "\n}\n"

    def _declaration(self) -> str:
        groups = [_parameters(*each) for each in self.specs]
        return (
            f"ti_status {self.prefix}(" + (",".join(f"\n    {g}" for g in groups) or "void") + ")"
        )


def _initializer(name: str, spec: ArgumentSpec, written: bool) -> str:
    shape = spec.shape or ()
    sizes = ", ".join(f"{name}_size{n}" if s is None else str(s) for n, s in enumerate(shape))
    data = f"&{name}" if _by_value(spec, written) else name
    return f"(void *){data}, {c_type(spec.dtypes[0])}, {len(shape)}, {{{sizes or 0}}}"


def _by_value(spec: ArgumentSpec, written: bool) -> bool:
    return spec.shape is None and not written and "complex" not in spec.dtypes[0]


def _parameters(name: str, spec: ArgumentSpec, written: bool, allocated: bool) -> str:
    element = _C_TYPES.get(spec.dtypes[0], f"{spec.dtypes[0]}_t")
    if allocated or _by_value(spec, written):
        return f"ti_array *{name}" if allocated else f"{element} {name}"
    sizes = [f"int64_t {name}_size{n}" for n, size in enumerate(spec.shape or ()) if size is None]
    return ", ".join([f"{'' if written else 'const '}{element} *{name}", *sizes])


def _spelled(spec: ArgumentSpec) -> str:
    sizes = ", ".join("?" if size is None else str(size) for size in spec.shape or ())
    return (
        spec.dtypes[0]
        + ("" if spec.shape is None else f"[{sizes}]")
        + ", with a fixed value" * (spec.value is not None)
    )
