"""The instruction sets that an exported kernel may use, and how to detect each."""

from dataclasses import dataclass
from typing import NamedTuple

from .triples import Triple


class Feature(NamedTuple):
    """The C compiler's macro, Linux's flag, and the bit of `cpuid`; EAX is register 0."""

    macro: str
    flag: str
    leaf: int
    subleaf: int
    register: int
    bit: int


# By LLVM's names. Exported x86-64 code uses the baseline and some of these, and nothing else.
FEATURES = {
    "sse3": Feature("SSE3", "pni", 1, 0, 2, 0),
    "ssse3": Feature("SSSE3", "ssse3", 1, 0, 2, 9),
    "sse4.1": Feature("SSE4_1", "sse4_1", 1, 0, 2, 19),
    "sse4.2": Feature("SSE4_2", "sse4_2", 1, 0, 2, 20),
    "popcnt": Feature("POPCNT", "popcnt", 1, 0, 2, 23),
    "avx": Feature("AVX", "avx", 1, 0, 2, 28),
    "f16c": Feature("F16C", "f16c", 1, 0, 2, 29),
    "fma": Feature("FMA", "fma", 1, 0, 2, 12),
    "bmi": Feature("BMI", "bmi1", 7, 0, 1, 3),
    "bmi2": Feature("BMI2", "bmi2", 7, 0, 1, 8),
    "avx2": Feature("AVX2", "avx2", 7, 0, 1, 5),
    "avxvnni": Feature("AVXVNNI", "avx_vnni", 7, 1, 0, 4),
    "avx512f": Feature("AVX512F", "avx512f", 7, 0, 1, 16),
    "avx512dq": Feature("AVX512DQ", "avx512dq", 7, 0, 1, 17),
    "avx512cd": Feature("AVX512CD", "avx512cd", 7, 0, 1, 28),
    "avx512bw": Feature("AVX512BW", "avx512bw", 7, 0, 1, 30),
    "avx512vl": Feature("AVX512VL", "avx512vl", 7, 0, 1, 31),
    "avx512vbmi": Feature("AVX512VBMI", "avx512vbmi", 7, 0, 2, 1),
    "avx512vnni": Feature("AVX512VNNI", "avx512_vnni", 7, 0, 2, 11),
    "avx512bf16": Feature("AVX512BF16", "avx512_bf16", 7, 1, 0, 5),
    "avx512fp16": Feature("AVX512FP16", "avx512_fp16", 7, 0, 3, 23),
}


@dataclass(frozen=True)
class Cpu:
    """On x86-64, `features` decide which instructions are used, and `name` only guides their
    scheduling. Elsewhere `name` decides both, and may add features: "cortex-a53+strict-align"."""

    triple: Triple
    name: str
    features: tuple[str, ...]
