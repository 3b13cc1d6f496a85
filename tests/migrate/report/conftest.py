import pytest


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty current folder, outside any CI service."""
    for name in ("GITHUB_WORKSPACE", "GITHUB_ACTIONS", "CI_PROJECT_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path
