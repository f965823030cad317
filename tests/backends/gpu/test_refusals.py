"""Kernels, schedules and calls that a GPU cannot take."""

import pytest
from helpers.gpu import BLOCKS, CHAIN, CUDA, F16, on_gpu, refused
from helpers.kernel_text import generic
from helpers.kernels import MATMUL, MM, accumulating_matmul
from helpers.paths import ROOT
from helpers.running import integers, refusal

import transform_interp as ti

STAGED = 'a = stage(mm, 0, k, space="shared")\n'


@pytest.mark.parametrize(
    "source, schedule, line, problem",
    [
        (MATMUL, MM + "map_blocks(tile(mm, [0, 0, 4]))", 2, "may touch the same memory"),
        (MATMUL, MM + "map_threads(tile(mm, [4]))", 2, "inside one over blocks"),
        (MATMUL, MM + "map_blocks(tile(mm, [4]))\nmap_threads(tile(mm, [0, 1]))", 3, "no constant bound"),
        (MATMUL, MM + "map_blocks(tile(mm, [64, 64]))\nmap_threads(tile(mm, [1, 2]))", 3, "2,048 threads, over the limit of 1,024"),
        (MATMUL, BLOCKS + "map_warps(tile(mm, [8]))\nmap_threads(tile(mm, [1, 1]))", 5, "limit of 32 for a warp"),
        (MATMUL, MM + "map_threads(tile(mm, [4]))\nmap_blocks(tile(mm, [1]))", 2, "inside one over blocks"),
        (MATMUL, MM + "i, j = tile(mm, [4, 4])\nfuse(match(\"linalg.fill\"), i)\nmap_blocks([i, j])", 4, "directly inside"),
        (MATMUL, MM + "i, j, k = tile(mm, [128, 8, 128])\nmap_blocks([i, j])\n" + STAGED + "multibuffer(a, 3)", 5, "196,608 bytes of shared memory"),
        (MATMUL, MM + "i, j, k = tile(mm, [512, 8, 128])\nmap_blocks([i, j])\n" + STAGED, 4, "over the limit of 166,912"),
        (MATMUL, MM + "j = tile(mm, [0, 8])\nmap_blocks(j)\nstage(mm, 1)", 4, "constant bound on its size"),
        (MATMUL, MM + "i, j, k = tile(mm, [8, 8, 8])\n" + STAGED, 3, "only inside the loops of map_blocks"),
        (MATMUL, BLOCKS + "vectorize(mm)", 4, "map_threads"),
        (MATMUL, BLOCKS + "parallel(k)", 4, "this is for a CPU"),
        (MATMUL, BLOCKS + STAGED + 'multibuffer(a, 2)\npipeline(k, engine="thread")', 6, "cp.async, inline"),
        (MATMUL, BLOCKS + "multibuffer(stage(mm, 0, j), 2)", 4, "side by side"),
        (MATMUL, BLOCKS + "tensor_core(mm)", 4, "two f16"),
        (F16, BLOCKS + "tensor_core(mm)", 4, "a whole warp"),
        (F16, BLOCKS + STAGED + "map_warps(tile(mm, [16]))\ntensor_core(mm)", 6, "operand 1 is not a plain buffer in shared memory"),
        (MATMUL, BLOCKS + "bufferize()\non_host(mm)", 5, "part of a launch"),
        (MATMUL, BLOCKS + "on_host(mm)", 4, "part of a launch"),
        (MATMUL, MM + "on_host(mm)\nmap_blocks(tile(mm, [4]))", 3, "runs on the host"),
        (MATMUL, "bind(argument=0)", 1, "only the Vulkan target"),
    ],
)  # fmt: skip
def test_refusals_name_the_statement(source, schedule, line, problem):
    error = refused(source, schedule)
    assert problem in str(error) and error.line == line


@pytest.mark.parametrize(
    "source, target, problem",
    [
        (CHAIN, CUDA, "cannot compile math.sin"),
        (ROOT / "kernels/unique.mlir", CUDA, "does not follow from the sizes"),
        ("func.func @f(%x: f32) -> f32 { return %x : f32 }", CUDA, "cannot return a scalar"),
        (F16, "vulkan", "only f32 and i32"),
        (
            generic(
                ["i"],
                "p",
                ["?xf32"],
                "%h = arith.truncf %v0 : f32 to f16\n%y = arith.extf %h : f16 to f32",
            ),
            "vulkan",
            "compute with f16",
        ),
    ],
)
def test_kernels_that_a_gpu_cannot_take(source, target, problem):
    assert problem in str(refused(source, None, target))


def test_a_launch_of_one_block_that_needs_too_much_shared_memory():
    source = """func.func @f(%x: memref<9000xi32>, %wanted: i1) {
      scf.if %wanted {
        %old = memref.alloc() : memref<9000xi32>
        linalg.copy ins(%x : memref<9000xi32>) outs(%old : memref<9000xi32>)
        linalg.add ins(%old, %old : memref<9000xi32>, memref<9000xi32>) outs(%x : memref<9000xi32>)
      }
      return
    }"""
    assert "36,000 bytes of shared memory" in str(refused(source, None, "vulkan"))


def test_gpu_statements_are_refused_on_the_cpu():
    assert "--target cuda" in str(refusal(MATMUL, BLOCKS))


@pytest.mark.slow
def test_the_limits_prune_tuning_and_an_objective_needs_no_gpu():
    schedule = MM + "param depth = 1 in {1, 2, 64}\nparam t = 4 in {1, 4}\ni, j, k = tile(mm, [64, 64, 16])\nmap_blocks([i, j])\n" + STAGED + "map_threads(tile(mm, [t, t]))\nvectorize(mm)\nmultibuffer(a, depth)\npipeline(k)"  # fmt: skip
    objective = ["sh", "-c", "case $0 in *2*) echo 1;; *) echo 2;; esac", "{params}"]
    tuning = ti.tune(accumulating_matmul(k=32), schedule, target=CUDA, objective=objective)
    assert tuning.best.params == {"depth": 2, "t": 4} and len(tuning.trials) == 2
    assert all(
        any(word in reason for reason in tuning.pruned) for word in ("threads", "shared memory")
    )


def test_overlapping_memrefs_are_refused():
    kernel, a = on_gpu(accumulating_matmul("memref"), None), integers(4, 4)
    with pytest.raises(ValueError, match="overlap"):
        kernel(a, a.copy(), a)
