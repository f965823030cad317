"""Every size limit in one place. docs/limits.md lists them, and a test compares the two."""

import os

from .errors import InputError

SCHEDULE_BYTES = 1 << 20
KERNEL_BYTES = 1 << 30
BRACKET_NESTING = 100
REGION_NESTING = 200
CALL_DEPTH = 200
IMPORT_DEPTH = 50
EVALUATION_STEPS = 2_000_000
LIST_LENGTH = 100_000
RING_DEPTH = 64
THREADS = 256
BUFFER_BYTES = 1 << 30
ADDED_OPS = 100_000
KERNEL_VECTOR_ELEMENTS = 65_536
VECTOR_LANES = 1024
VECTOR_TILE_ELEMENTS = 4096
THREAD_TILE_ELEMENTS = 192
SPECIALIZED_ELEMENTS = 1024
DISK_CACHE_BYTES = 1 << 30
KERNEL_ARGUMENTS = 1000
MODEL_SHAPES = 8
EXPORTED_RANK = 8
ESTIMATED_ITERATIONS = 100_000
TRACE_SLICES = 50_000

TIMEOUT_VARIABLE = "TRANSFORM_INTERP_TIMEOUT"
STEP_SECONDS = 60


def step_seconds() -> float:
    """How long one statement, or one compilation phase, may take."""
    text = os.environ.get(TIMEOUT_VARIABLE, str(STEP_SECONDS))
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 0 < seconds < 1e6:
        raise InputError(f"{TIMEOUT_VARIABLE} must be a positive number of seconds, not {text!r}")
    return seconds
