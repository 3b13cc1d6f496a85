"""Download old releases and count their passing tests before and after `tensor-migrate run`."""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from xml.etree import ElementTree


def python(folder: Path, *arguments: str, accepted: tuple[int, ...] = (0,)) -> None:
    """Run a module of this interpreter, and stop with its output if it fails."""
    command = [sys.executable, "-B", "-m", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode not in accepted:
        sys.exit(f"{' '.join(arguments)} failed:\n{done.stdout}{done.stderr}")


def download(requirement: str, folder: Path) -> Path:
    """Unpack the source release into the folder and return its top directory."""
    options = "--no-deps", "--no-binary", ":all:", "--no-build-isolation"
    python(folder, "pip", "download", *options, requirement)
    (archive,) = folder.iterdir()
    shutil.unpack_archive(archive, folder / "source")
    (top,) = (folder / "source").iterdir()
    return top


def passing(top: Path, tests: list[str]) -> int:
    """How many of the package's tests pass."""
    report = top.parent / "report.xml"
    options = "--continue-on-collection-errors", f"--junitxml={report}"
    python(top, "pytest", *options, *tests, accepted=(0, 1))
    cases = ElementTree.parse(report).iter("testcase")
    return sum(all(each.tag not in ("failure", "error", "skipped") for each in c) for c in cases)


def main() -> int:
    """Print one line a package. The status is 1 if any misses its required count."""
    missed = False
    for package in tomllib.loads(Path(__file__).with_suffix(".toml").read_text())["package"]:
        with tempfile.TemporaryDirectory() as folder:
            top = download(package["requirement"], Path(folder))
            before = passing(top, package["tests"])
            python(top, "migrate", "run", accepted=(0, 1))
            after = passing(top, package["tests"])
        print(f"{package['requirement']}: {before} -> {after} (required: {package['required']})")
        missed |= after < package["required"]
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
