import pytest

from migrate.engine.examiner import Examiner


@pytest.fixture
def root(tmp_path, monkeypatch):
    """An empty project, which is the current folder."""
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    return tmp_path / "project"


@pytest.fixture
def examined(monkeypatch):
    """The names of the files that rules were asked about, in this process."""
    names, examine = [], Examiner.examine

    def noting(self, path, argument):
        names.append(path.name)
        return examine(self, path, argument)

    monkeypatch.setattr(Examiner, "examine", noting)
    return names
