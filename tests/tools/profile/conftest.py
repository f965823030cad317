import pytest

from transform_interp.tools.measure.peaks import Peak
from transform_interp.tools.profile import attribution


@pytest.fixture(autouse=True)
def fixed_peaks(monkeypatch):
    """Measuring them takes longer than most of these tests. `test_peaks.py` does."""
    monkeypatch.setattr(attribution, "measure_peak", lambda n: Peak(n, 100.0 * n, 10.0 * n))
