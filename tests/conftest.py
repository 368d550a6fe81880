import gc

import pytest
from hypothesis import HealthCheck, settings

gc.set_threshold(50_000)  # at the usual 700, collecting takes a tenth of the time

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test touches the saves of whoever runs it, or has anywhere to download from."""
    monkeypatch.setenv("SAVEENDS_MIRROR", "nowhere")
    monkeypatch.setenv("SAVEENDS_DATA", str(tmp_path / "data"))
