"""What the wheel and the sdist hold."""

import email
import tarfile
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
PACKAGES = "codemods", "migrate", "reference_runtime"


def files_under(*folders):
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file())
    return {path.relative_to(ROOT).as_posix() for path in paths if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (built,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(built) as archive:
        yield archive


def described(wheel, name):
    (path,) = (each for each in wheel.namelist() if each.endswith(f".dist-info/{name}"))
    return wheel.read(path).decode()


def test_the_wheel_holds_the_three_packages_whole_and_nothing_else(wheel):
    names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert names == files_under(*PACKAGES)
    assert {f"{package}/py.typed" for package in PACKAGES} <= names


def test_the_wheel_has_a_licence_and_the_command(wheel):
    assert email.message_from_string(described(wheel, "METADATA"))["License-Expression"] == "MIT"
    assert described(wheel, "licenses/LICENSE").startswith("MIT License")
    assert "tensor-migrate = migrate.cli:main" in described(wheel, "entry_points.txt")


def test_the_sdist_can_be_built_and_tested(tmp_path):
    (built,) = SdistBuilder(str(ROOT)).build(directory=str(tmp_path))
    with tarfile.open(built) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    top = {"LICENSE", "PKG-INFO", "README.md", "pyproject.toml", "action.yml"}
    assert top | files_under(*PACKAGES, "docs", "scripts", "tests") <= names
    assert "fixtures/tinytensor/plan.toml" in names
    assert not [name for name in names if "__pycache__" in name or name.startswith(".venv")]
