"""`--target`, `--written-for`, and their defaults."""

import pytest

from migrate.errors import UserError
from migrate.requirements import Declared, declared
from tests.commands import invoke, report

SOLVE = "import torch\n\n\ndef f(a, b):\n    x, _ = torch.solve(b, a)\n    return x\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "main.py").write_text(SOLVE)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("file", "text", "pin", "bound"),
    [
        ("requirements.txt", "-e .\ntorch==1.4.0+cpu  # why\n", (1, 4, 0), (1, 4, 0)),
        ("requirements-dev.txt", "Torch == 1.4.* \\\n  --hash=sha256:0\n", (1, 4), (1, 4)),
        ("requirements/base.txt", "torch>=1.4,<2\n", None, (1, 4)),
        ("requirements.txt", "torch==1.*\n", None, (1,)),
        ("requirements.txt", "torch==1.4; os_name=='nt'\ntorch==1.7\n", None, (1, 4)),
        ("requirements.txt", "# torch==1.4\ntorch-scatter==1.4\n", None, None),
        ("pyproject.toml", "[project]\ndependencies = ['torch==1.7.1']", (1, 7, 1), (1, 7, 1)),
        ("pyproject.toml", "[tool.poetry.dependencies]\ntorch = '^1.7'", None, (1, 7)),
        ("pyproject.toml", "[tool.poetry.dependencies]\ntorch = '1.7'", (1, 7), (1, 7)),
        ("setup.cfg", "[options]\ninstall_requires =\n  six\n  torch==1.2\n", (1, 2), (1, 2)),
        ("setup.cfg", "not a section", None, None),
        ("setup.py", "a = ['torch==1.2']\nsetup(install_requires=a + b)\nexit()", (1, 2), (1, 2)),
        ("setup.py", "setup(**{'install_requires': ['torch~=1.2']})", None, (1, 2)),
        ("setup.py", "setup(description='torch==1.2')", None, None),
        ("setup.py", "print 'old'", None, None),
    ],
)
def test_requirements_are_read_statically(tmp_path, file, text, pin, bound):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(text)
    found = declared([tmp_path]).get("torch", Declared())
    assert (found.pin and found.pin.release) == pin
    assert (found.lower_bound and found.lower_bound.release) == bound


def test_options_outrank_settings_which_outrank_pins(project):
    def written_for(*options):
        return report("check", *options)[1]["releases"]["torch"]["written_for"]

    assert written_for() is None
    (project / "requirements.txt").write_text("torch==1.4.0")
    assert written_for() == "1.4.0"
    assert "written for 1.4.0, as in requirements.txt" in invoke("check").stderr
    (project / "tensor-migrate.toml").write_text("written-for = { torch = '1.5' }")
    assert written_for() == "1.5"
    assert written_for("--written-for", "numpy=1.19,PyTorch=1.6") == "1.6"


def test_a_fix_that_the_target_cannot_run_is_only_reported(project):
    status, result = report("run", "--target", "torch=1.7")
    assert (status, [each["fix"] for each in result["findings"]]) == (1, ["manual"])
    assert (project / "main.py").read_text() == SOLVE


@pytest.mark.parametrize(("bound", "warns"), [("1.4", True), ("2", False)])
def test_fixes_that_outgrow_the_lower_bound_are_pointed_out(project, bound, warns):
    (project / "requirements.txt").write_text(f"torch>={bound}")
    assert (f"but requirements.txt allows {bound};" in invoke("run").stderr) == warns
    assert invoke("run").stderr == ""


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("torch", "not LIB=VERSION"),
        ("torch>=1.4", "not LIB=VERSION"),
        ("troch=1.4", "did you mean `torch`"),
        ("torch=new", "not a version"),
        ("torch=1.4,pytorch=1.5", "two versions"),
    ],
)
def test_bad_releases_are_explained(project, value, message):
    with pytest.raises(UserError, match=f"--target: .*{message}"):
        invoke("check", "--target", value)
