"""Count the passing tests of old releases: untouched, after a peer's fixes, and after `run`.

The status is 1 if a package misses its required count.
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
import venv
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
FACTS = tomllib.loads((HERE / "packages.toml").read_text())
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tensor-migrate"
SEEDING = HERE / "packages_seeding.py"
ROW = "{:<24}{:>10}{:>15}{:>16}{:>10}"

Command = Sequence[str | Path]


def execute(command: Command, folder: Path, accepted: Sequence[int] = (0,), **env: str) -> str:
    """The output of a command. Stops the benchmark if the command fails."""
    done = subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, text=True)
    if done.returncode not in accepted:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


def environment(requirements: Sequence[str], *, inherit: bool) -> Path:
    """The scripts folder of a cached environment. One that inherits sees this one's packages."""
    root = CACHE / "environments" / "+".join([Path(sys.prefix).name, *requirements])
    paths = sysconfig.get_paths("venv", vars={"base": root, "platbase": root})
    scripts, ready = Path(paths["scripts"]), root / "ready"
    if not ready.exists():
        venv.create(root, symlinks=os.name != "nt")
    if inherit:
        Path(paths["purelib"], "inherited.pth").write_text(sysconfig.get_path("purelib"))
    if requirements and not ready.exists():
        pip: Command = [sys.executable, "-m", "pip", "--python", root]
        execute([*pip, "install", "--no-compile", *requirements], root)
    ready.touch()
    return scripts


def download(name: str, release: str) -> Path:
    """The cached archive of a source release."""
    folder = CACHE / "sources" / f"{name}-{release}"
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        options = "--no-deps", "--no-binary", name, "--no-build-isolation"
        execute([sys.executable, "-m", "pip", "download", *options, f"{name}=={release}"], folder)
    return next(folder.iterdir())


def passing(name: str, folder: Path, fixer: Command = (), **env: str) -> int:
    """Unpack the package into the folder, fix it with a command, and count the passing tests."""
    package = FACTS["packages"][name]
    shutil.unpack_archive(download(name, package["release"]), folder)
    (top,) = folder.iterdir()
    if fixer:
        (folder / "fixes.log").write_text(execute(fixer, top, (0, 1, 2), **env))
    return run_tests(package, top, folder)


def run_tests(package: dict[str, Any], top: Path, folder: Path) -> int:
    """Count the passing tests of the tree at `top`. The logs go to `folder`."""
    options = ["--continue-on-collection-errors", f"--junitxml={folder / 'tests.xml'}"]
    if package.get("seeded"):
        shutil.copy(SEEDING, top)
        options += ["-p", SEEDING.stem]
    python = environment(package.get("needs", ()), inherit=True) / "python"
    tests: Command = [python, "-m", "pytest", *options, *package["tests"]]
    log = execute(tests, top, (0, 1), **package.get("env", {}))
    (folder / "tests.log").write_text(log)
    return passed_in(folder / "tests.xml")


def passed_in(report: Path) -> int:
    """How many tests of a JUnit report passed."""
    cases = ElementTree.parse(report).iter("testcase")
    return sum(all(each.tag not in ("failure", "error", "skipped") for each in c) for c in cases)


def after_peer(name: str, peer: dict[str, Any], folder: Path) -> str:
    """The peer's name and count."""
    program, *arguments = peer["command"]
    scripts = environment([peer["requirement"]], inherit=False)
    return f"{program} {passing(name, folder, [scripts / program, *arguments])}"


def measure(name: str, folder: Path, *, peers: bool) -> bool:
    """Print one package's row, and return whether it has its required count."""
    package = FACTS["packages"][name]
    written_for, required = package["written-for"], package["required"]
    tool = [sys.executable, "-m", "migrate", "run", "--unsafe-fixes", "--written-for", written_for]
    peer = FACTS["peers"][written_for.partition("=")[0]]
    untouched = passing(name, folder / "untouched")
    theirs = after_peer(name, peer, folder / "peer") if peers else "-"
    ours = passing(name, folder / "migrated", tool, PYTHONPATH=str(HERE.parent))
    print(ROW.format(f"{name} {package['release']}", untouched, theirs, ours, required), flush=True)
    return bool(ours >= required)


def main() -> int:
    """Measure the packages that the arguments name."""
    parser = argparse.ArgumentParser(description=__doc__)
    known = list(FACTS["packages"])
    parser.add_argument("packages", nargs="*", help=f"default: {' '.join(known)}")
    parser.add_argument("--no-peers", action="store_true", help="skip ruff and TorchFix")
    parser.add_argument("--keep", action="store_true", help="keep the fixed trees and their logs")
    options = parser.parse_args()
    if unknown := set(options.packages) - set(known):
        parser.error(f"unknown package: {', '.join(sorted(unknown))}")
    folder = Path(tempfile.mkdtemp(prefix="packages-"))
    print(ROW.format("package", "untouched", "peer", "tensor-migrate", "required"), flush=True)
    try:
        names = dict.fromkeys(options.packages or known)
        reached = [measure(name, folder / name, peers=not options.no_peers) for name in names]
    finally:
        if options.keep:
            print(f"The trees and their logs are in {folder}")
        else:
            shutil.rmtree(folder)
    return int(not all(reached))


if __name__ == "__main__":
    sys.exit(main())
