"""The benchmarks are scripts, which import their neighbours."""

import sys

from helpers.paths import ROOT

sys.path.append(str(ROOT / "benchmarks"))
