"""Migrate old C++ and CUDA extensions with `run` alone, then build and test them.

The status is 1 if an extension misses what is required of it, or cannot be measured.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from benchmarks.packages import CACHE, HERE, Command, environment, execute, passed_in

FACTS = tomllib.loads((HERE / "extensions.toml").read_text())
TORCH = Path(find_spec("torch").origin).parent / "include"
FLAGS = (
    *("-std=c++20", "-O0", "-DTORCH_API_INCLUDE_EXTENSION_H", "-DTORCH_EXTENSION_NAME=extension"),
    "-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE",  # The CPU wheel lacks that file.
    *(f"-I{TORCH}", f"-I{TORCH}/torch/csrc/api/include", f"-I{sysconfig.get_path('include')}"),
)
NVCC_FLAGS = (
    *("-arch=sm_80", "--expt-relaxed-constexpr", "-Xcicc=-O0", "-Xptxas=-O0"),
    # `BuildExtension` defines these too.
    *(
        f"-D__CUDA_NO_{each}__"
        for each in ("HALF_OPERATORS", "HALF_CONVERSIONS", "HALF2_OPERATORS")
    ),
    "-D__CUDA_NO_BFLOAT16_CONVERSIONS__",
)
DEPRECATION = re.compile(r"warning.* deprecated|\[-Wdeprecated")
ERROR_PLACE = re.compile(r"^(\S+?)[:(](\d+)(?:\)|:\d+): (?:fatal |catastrophic )?error", re.M)

Outcome = tuple[bool, str]
"""Whether the requirement is met, and what was measured."""


@dataclass(frozen=True)
class Migrated:
    """A copy of an extension after `run`."""

    facts: dict[str, Any]
    top: Path
    left: list[dict[str, Any]]
    """The findings that `check` still reports."""

    def attempt(self, log: str, command: Command, **env: str) -> tuple[bool, str]:
        """Whether a command succeeds, and its output, which is also kept beside the copy."""
        done = subprocess.run(
            command, cwd=self.top, env=os.environ | env, capture_output=True, text=True
        )
        (self.top.parent / f"{log}.log").write_text(done.stdout + done.stderr)
        return done.returncode == 0, done.stdout + done.stderr

    def has_finding(self, path: str, line: int) -> bool:
        """Whether a finding is left on a line."""
        place = (self.top / path).resolve(), line
        return any(((self.top / f["path"]).resolve(), f["line"]) == place for f in self.left)


def sources(name: str, release: str) -> Path:
    """The cached files of a source release.

    pip runs `setup.py` after unpacking, and these scripts need a GPU or rewrite their own tree. So
    pip works for an environment without setuptools, where it stops just before that.
    """
    folder = CACHE / "extensions" / f"{name}-{release}"
    if not folder.exists():
        python = environment((), inherit=False) / "python"
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as work:
            options = "--no-clean", "--no-deps", "--no-binary", name, "--no-build-isolation"
            pip: Command = [sys.executable, "-m", "pip", "--python", python, "download", *options]
            log = execute([*pip, f"{name}=={release}"], Path(work), (0, 1, 2), TMPDIR=work)
            unpacked = next(Path(work).glob("pip-download-*/*/setup.py"), None)
            if unpacked is None:
                sys.exit(f"cannot download {name}:\n{log}")
            unpacked.parent.rename(folder)
    return folder


def cuda_headers() -> Path:
    """The cached headers of cuBLAS, cuSPARSE and cuSOLVER."""
    folder = CACHE / "cuda-headers"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=CACHE) as work:
            pip = [sys.executable, "-m", "pip", "download", "--no-deps"]
            execute([*pip, *FACTS["cuda-headers"]], Path(work))
            for wheel in Path(work).glob("*.whl"):
                with zipfile.ZipFile(wheel) as archive:
                    archive.extractall(work, [n for n in archive.namelist() if "/include/" in n])
            next(Path(work).glob("nvidia/*/include")).rename(folder)
    return folder


def migrate(name: str, folder: Path) -> Migrated:
    """Copy the extension into the folder and run the tool on it."""
    facts = FACTS["extensions"][name]
    top = shutil.copytree(sources(name, facts["release"]), folder / name)
    tool, origin = [sys.executable, "-m", "migrate"], ["--written-for", facts["written-for"]]
    path = str(HERE.parent)
    log = execute([*tool, "run", "--unsafe-fixes", *origin], top, (0, 1), PYTHONPATH=path)
    (folder / "fixes.log").write_text(log)
    report = execute([*tool, "check", "--format", "json", *origin], top, (0, 1), PYTHONPATH=path)
    return Migrated(facts, top, json.JSONDecoder().raw_decode(report)[0]["findings"])


def run_tests(copy: Migrated, python: Path, log: str) -> tuple[int, int]:
    """How many tests pass, and how many tests or whole files fail."""
    report = copy.top.parent / f"{log}.xml"
    options = "--continue-on-collection-errors", "--no-cov", f"--junitxml={report}"
    copy.attempt(log, [python, "-m", "pytest", *options], **copy.facts.get("env", {}))
    cases = ElementTree.parse(report).iter("testcase")
    failed = sum(any(each.tag in ("failure", "error") for each in case) for case in cases)
    return passed_in(report), failed


def settle(copy: Migrated, edit: dict[str, str]) -> bool:
    """Make an edit by hand, and return whether the tool had reported its line."""
    file = copy.top / edit["file"]
    before, found, after = file.read_text().partition(edit["old"])
    file.write_text(before + edit["new"] * bool(found) + after)
    return bool(found) and copy.has_finding(edit["file"], before.count("\n") + 1)


def check_tests(copy: Migrated) -> Outcome:
    """It builds with its own `setup.py` and no deprecation warning, and its tests pass."""
    python = environment(FACTS["test-needs"], inherit=True) / "python"
    quick = dict.fromkeys(("CFLAGS", "CXXFLAGS"), "-O0 -g0")
    builds, log = copy.attempt("build", [python, "setup.py", "build_ext", "--inplace"], **quick)
    if not builds:
        return False, "does not build"
    warnings = len(DEPRECATION.findall(log))
    passed, failed = run_tests(copy, python, "tests")
    said = f"builds with {warnings} deprecation warnings; {passed} tests pass, {failed} fail"
    reported = [settle(copy, edit) for edit in copy.facts.get("settle", ())]
    if reported:
        passed, failed = run_tests(copy, python, "settled")
        said += f"; {passed} and {failed} after {len(reported)} edits, {sum(reported)} at findings"
    return all(reported) and passed >= copy.facts["required"] and not (failed or warnings), said


def check_syntax(copy: Migrated) -> Outcome:
    """Its bindings pass a syntax check, and `setup.py` asks for no old standard."""
    name = copy.facts["files"]
    command = ["nvcc", *FLAGS, f"-I{cuda_headers()}", "-Xcompiler=-fsyntax-only", "-c", name]
    passes, log = copy.attempt("syntax", command)
    flags = len(re.findall(r"std[=:]\w+\+\+1[14]", (copy.top / "setup.py").read_text()))
    return passes and not flags, (
        f"{name} {'passes' if passes else 'fails'} a syntax check with "
        f"{len(DEPRECATION.findall(log))} deprecation warnings; {flags} old flags in setup.py"
    )


def check_nvcc(copy: Migrated) -> Outcome:
    """Each CUDA file compiles, or has a finding on the line of its first error."""
    flags = *FLAGS, *NVCC_FLAGS, f"-I{cuda_headers()}", *copy.facts["flags"]

    def fate(file: Path) -> str:
        output = copy.top.parent / f"{file.stem}.o"
        compiles, log = copy.attempt(file.stem, ["nvcc", *flags, "-c", file, "-o", output])
        if compiles:
            return "compile"
        error = ERROR_PLACE.search(log)
        return "explained" if error and copy.has_finding(error[1], int(error[2])) else file.name

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        fates = list(pool.map(fate, sorted(copy.top.glob(copy.facts["files"]))))
    failed = [each for each in fates if each not in ("compile", "explained")]
    return bool(fates) and not failed, (
        f"{fates.count('compile')} of {len(fates)} .cu files compile, {fates.count('explained')} "
        f"stop at a manual finding, {len(failed)} fail without one {' '.join(failed)}"
    )


CHECKS = {"tests": check_tests, "syntax": check_syntax, "nvcc": check_nvcc}


def measure(name: str, folder: Path) -> bool:
    """Print one extension's line, and return whether it meets its requirement."""
    facts = FACTS["extensions"][name]
    if facts["check"] != "tests" and not shutil.which("nvcc"):
        is_met, said = False, "not measured, since nvcc is not installed"
    else:
        is_met, said = CHECKS[facts["check"]](migrate(name, folder))
    print(f"{'ok  ' if is_met else 'MISS'} {name} {facts['release']}: {said}".strip(), flush=True)
    return is_met


def main() -> int:
    """Measure the extensions that the arguments name."""
    parser = argparse.ArgumentParser(description=__doc__)
    known = list(FACTS["extensions"])
    parser.add_argument("extensions", nargs="*", help=f"default: {' '.join(known)}")
    parser.add_argument("--keep", action="store_true", help="keep the fixed trees and their logs")
    options = parser.parse_args()
    if unknown := set(options.extensions) - set(known):
        parser.error(f"unknown extension: {', '.join(sorted(unknown))}")
    folder = Path(tempfile.mkdtemp(prefix="extensions-"))
    try:
        met = [measure(name, folder / name) for name in dict.fromkeys(options.extensions or known)]
    finally:
        if options.keep:
            print(f"The trees and their logs are in {folder}")
        else:
            shutil.rmtree(folder)
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
