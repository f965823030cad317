"""Writes an exported kernel's C header, and the typed entry point that it declares."""

import re
from dataclasses import dataclass
from pathlib import Path

from ....program.cpu_features import Cpu
from ....program.interface import ArgumentSpec, Program
from ....program.manifest import Json, describe_convention
from ....support import limits
from ....support.errors import KernelError
from .tables import c_type, tables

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
   {concurrency} */
{declaration};

/* ti_packed and ti_packed_shapes, for programs that link several kernels. */
ti_status {prefix}_packed(ti_array *arrays, size_t count);
ti_status {prefix}_shapes(ti_array *arrays, size_t count);

/* Says why this thread's last call was refused, or where it failed. */
const char *{prefix}_error(void);

{rest}
#ifdef __cplusplus
}}
#endif
#endif
"""
_ALLOCATOR = """\
/* Replaces malloc and free; NULL restores them. Addresses must be multiples of 16, and any thread
   may ask for one. Do not call this while the kernel runs. */
void {prefix}_set_allocator(void *(*allocate)(size_t bytes, void *context),
    void (*release)(void *block, void *context), void *context);
"""
_IMPORTS = """
/* The kernel calls these, and the program must define them. They are declared only on request,
   since a definition may use other types of the same sizes. */
#ifdef TI_DECLARE_IMPORTS
{}
#endif
"""


def replacement_notes(program: Program) -> list[str]:
    """Says which of the user's functions the code does not call, and how to have it call them."""
    names = map(identifier, program.code.replaced_functions if program.code else ())
    return [
        f"{name} is never called, as the code has the op that it is like. To call it, declare "
        f'"@{name}" by its effects alone, before any tensorize.'
        for name in names
    ]


def identifier(name: str) -> str:
    return re.sub(r"\W", "_", name, flags=re.ASCII)


@dataclass(frozen=True)
class _Parameter:
    """An argument or a result, as the typed entry point takes it."""

    name: str
    spec: ArgumentSpec
    written: bool
    allocated: bool = False  # by the library, because its size depends on data

    @property
    def by_value(self) -> bool:
        return self.spec.shape is None and not self.written and "complex" not in self.spec.dtypes[0]

    def declaration(self) -> str:
        name, dtype, shape = self.name, self.spec.dtypes[0], self.spec.shape or ()
        element = _C_TYPES.get(dtype, f"{dtype}_t")
        if self.allocated or self.by_value:
            return f"ti_array *{name}" if self.allocated else f"{element} {name}"
        sizes = [f"int64_t {name}_size{n}" for n, size in enumerate(shape) if size is None]
        return ", ".join([f"{'' if self.written else 'const '}{element} *{name}", *sizes])

    def initializer(self) -> str:
        """The C initializer of the parameter's `ti_array`."""
        name, dtype, shape = self.name, self.spec.dtypes[0], self.spec.shape or ()
        sizes = ", ".join(f"{name}_size{n}" if s is None else str(s) for n, s in enumerate(shape))
        data = f"&{name}" if self.by_value else name
        fields = f"(void *){data}, {c_type(dtype)}, {len(shape)}, {{{sizes or 0}}}"
        return "{0}" if self.allocated else f"{{{fields}}}"

    def comment(self) -> str:
        spec = self.spec
        sizes = ", ".join("?" if size is None else str(size) for size in spec.shape or ())
        text = spec.dtypes[0] + ("" if spec.shape is None else f"[{sizes}]")
        text += "" if spec.value is None else ", with a fixed value"
        text += ", which the library allocates: pass it to ti_release" if self.allocated else ""
        return f"   {self.name}: {text}\n"


class CInterface:
    def __init__(self, program: Program, name: str) -> None:
        for spec in (*program.arguments, *program.results):
            if len(spec.shape or ()) > limits.EXPORTED_RANK:
                limit = f"the limit of rank {limits.EXPORTED_RANK} for export"
                raise KernelError(f"{spec.type} is over {limit}")
        assert program.code is not None
        self.program, self.code, self.name, self.prefix = program, program.code, name, f"ti_{name}"
        written, shapes = program.code.convention.written, program.sizes.result_shapes
        arguments, results = enumerate(program.arguments), enumerate(program.results)
        self.parameters = [
            *(_Parameter(f"arg{n}", spec, n in written) for n, spec in arguments),
            *(_Parameter(f"result{n}", spec, True, shapes[n] is None) for n, spec in results),
        ]
        declarations = ",".join(f"\n    {p.declaration()}" for p in self.parameters)
        self.declaration = f"ti_status {self.prefix}({declarations or 'void'})"

    def library_header(self, cpu: Cpu) -> str:
        allocator = _ALLOCATOR.format(prefix=self.prefix)
        return self.header(cpu, "Several threads may call at once.", allocator)

    def header(self, cpu: Cpu, concurrency: str, rest: str) -> str:
        architecture = cpu.triple.architecture
        is_told_by_name = architecture != "x86_64" and cpu.name not in ("native", "generic")
        return _HEADER.format(
            name=self.name,
            prefix=self.prefix,
            guard=f"{self.prefix}_H",
            features=", ".join([architecture, *[cpu.name] * is_told_by_name, *cpu.features]),
            concurrency=concurrency,
            rest=rest + self._outside_functions(),
            types=Path(__file__).with_name("types.h").read_text(),
            specs="".join(parameter.comment() for parameter in self.parameters),
            declaration=self.declaration,
        )

    def _outside_functions(self) -> str:
        declared = [text for name, text in self.code.prototypes if name in self.code.imports]
        notes = "".join(f"/* {note} */\n" for note in replacement_notes(self.program))
        return (_IMPORTS.format("\n".join(declared)) if declared else "") + notes

    def sources(self, header: str, cpu: Cpu) -> dict[str, bytes]:
        """The files that library.c is built with."""
        return {
            "public.h": header.encode(),
            "tables.h": tables(self.program, self.prefix, cpu).encode(),
            "typed.c": self._typed_entry().encode(),
            "kernel.o": self.code.object_file,
        }

    def manifest_entries(self, cpu: Cpu) -> Json:
        architecture = cpu.triple.architecture
        return {
            "cpu": {"architecture": architecture, "name": cpu.name, "features": cpu.features},
            "triple": str(cpu.triple),
            "prefix": self.prefix,
            "convention": describe_convention(self.code.convention),
        }

    def _typed_entry(self) -> str:
        initializers = ", ".join([*(p.initializer() for p in self.parameters), "{0}"])
        allocated = [(n, p.name) for n, p in enumerate(self.parameters) if p.allocated]
        lines = [
            *(f'if (!{p}) return refuse(TI_WRONG_LAYOUT, {n}, "is null");' for n, p in allocated),
            f"ti_array arrays[] = {{{initializers}}};",
            "const ti_status status = run(arrays, ARRAYS, 0);",
            *(f"*{name} = arrays[{number}];" for number, name in allocated),
            "return status;",
        ]
        return "\n  ".join([f"{self.declaration} {{", *lines]) + "\n}\n"
