"""Stands in for the user's compiler, which runs its passes on a suspended module."""

import subprocess

from mlir import ir, passmanager

import transform_interp as ti
from transform_interp.runtime.native import llvm_tool

MLIR_OPT = llvm_tool("mlir-opt")
CLEAN = "canonicalize,cse"
INSIDE = "one-shot-bufferize"  # the function keeps its tensor arguments
WHOLE = (
    "one-shot-bufferize{bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map}"
)
PIPELINES = {
    "nothing": "",
    "clean": CLEAN,
    "inside": f"{CLEAN},{INSIDE},{CLEAN}",
    "whole": f"{CLEAN},{WHOLE},{CLEAN}",
    "strided": f"{CLEAN},one-shot-bufferize{{bufferize-function-boundaries}},{CLEAN}",
    "freed": f"{CLEAN},{WHOLE},{CLEAN},buffer-deallocation-pipeline",
    "hoisted": f"{CLEAN},{WHOLE},{CLEAN},func.func(buffer-loop-hoisting),buffer-deallocation-pipeline",
}

STAGED = """mm = match("linalg.matmul")
k = tile(mm, [0, 0, 8])
left = stage(mm, operand=0, at=k, space=1)
right = stage(mm, operand=1, at=k, space=2)
multibuffer(right, 3)
pipeline(k)
"""


def after_passes(text, passes, locations=True):
    """In a context of its own, so that only the text goes in and out."""
    with ir.Context() as context:
        context.enable_multithreading(False)
        context.allow_unregistered_dialects = True
        module = ir.Module.parse(text)
        passmanager.PassManager.parse(f"builtin.module({passes})").run(module.operation)
        return module.operation.get_asm(enable_debug_info=locations)


def mlir_opt(text, *flags):
    return subprocess.run(
        [MLIR_OPT, *flags], input=text.encode(), capture_output=True, check=True
    ).stdout


def suspended(source, schedule, **options):
    return ti.apply(source, schedule, until="tensors", **options).ir


def rings_of(kernel):
    """Each ring's name, depth and prefetch distance."""
    return [(ring.name, ring.depth, ring.ahead) for ring in kernel._program.rings]
