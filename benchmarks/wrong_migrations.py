"""Count the wrong migrations that `run --verify` catches, and the right ones that it blames.

The cases are in fixtures/wrong_migrations. The status is 1 unless every wrong one is caught, no
right one is blamed and each sampled script reproduces its difference.
"""

import argparse
import json
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "fixtures" / "wrong_migrations"
RIGHT = "right"
CAUGHT, VERIFIED, FALSE_ALARM = "caught", "verified", "false alarm"
ROW = "{:<16}{:>8}{:>8}{:>8}{:>10}{:>14}"


@dataclass(frozen=True)
class Case:
    """One rule and the program that it rewrites. The kind is the mistake, or `RIGHT`."""

    migration: str
    kind: str
    call: str
    rewrite: str
    program: str
    written_for: dict[str, str]

    @property
    def name(self) -> str:
        return f"{self.migration}-{self.kind}"

    @property
    def path(self) -> str:
        return f"programs/{self.name.replace('-', '_')}.py"

    def disturbs(self, other: "Case") -> bool:
        """Whether this case's rule or releases would change the other case."""
        function = ".".join(self.call.partition("(")[0].split(".")[-2:])
        text = other.program.replace("np.", "numpy.") + other.rewrite
        pins = self.written_for.items()
        return f"{function}(" in text or any(other.written_for.get(k, v) != v for k, v in pins)


@dataclass(frozen=True)
class Result:
    """What the tool made of a case, with the evidence about each of the program's sites."""

    case: Case
    outcome: str
    evidence: list[dict[str, Any]]


def load() -> list[Case]:
    """Every case of the corpus."""
    cases = []
    for path in sorted(CORPUS.glob("*.toml")):
        family = tomllib.loads(path.read_text())
        for name, row in family["migrations"].items():
            migration = f"{path.stem.replace('_', '-')}-{name}"
            program = f"{family['imports']}\n{row['program']}"
            cases += [
                Case(migration, kind, row["call"], rewrite, program, family["written-for"])
                for kind, rewrite in {RIGHT: row["right"], **row["wrong"]}.items()
            ]
    return cases


def fits(case: Case, batch: Iterable[Case]) -> bool:
    """Whether the case can join the batch. Right cases run apart, to have their own exit status."""
    return not any(
        case.disturbs(other)
        or other.disturbs(case)
        or (case.kind == RIGHT) != (other.kind == RIGHT)
        for other in batch
    )


def batches(cases: Iterable[Case]) -> list[list[Case]]:
    """The cases, grouped so that each group can share one project."""
    groups: list[list[Case]] = []
    for case in cases:
        group = next((group for group in groups if fits(case, group)), None)
        if group is None:
            groups.append([case])
        else:
            group.append(case)
    return groups


def write_project(batch: Sequence[Case], top: Path) -> None:
    """Lay out a project with one program and one rule for each case."""
    shutil.copytree(CORPUS / "project", top, dirs_exist_ok=True)
    (top / "programs").mkdir()
    settings = ""
    for case in batch:
        (top / case.path).write_text(case.program)
        rule = {"name": f"corpus/{case.name}", "call": case.call, "rewrite": case.rewrite}
        settings += "[[tool.tensor-migrate.rules]]\n"
        settings += "".join(f"{key} = {json.dumps(value)}\n" for key, value in rule.items())
    (top / "pyproject.toml").write_text(settings)


def python(arguments: Sequence[str], folder: Path) -> subprocess.CompletedProcess[str]:
    """Run Python in a folder, with this checkout importable."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )


def run(batch: Sequence[Case]) -> list[Result]:
    """Migrate a batch through the command line, and judge each case."""
    releases = {f"{lib}={release}" for case in batch for lib, release in case.written_for.items()}
    command = ["-m", "migrate", "run", "programs", "--select=corpus", "--format=json"]
    command += [f"--written-for={release}" for release in sorted(releases)]
    command += ["--verify", shlex.join([sys.executable, "driver.py"])]
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder)
        write_project(batch, top)
        done = python(command, top)
        if not done.stdout:
            sys.exit(f"No report for the batch of {batch[0].name}:\n{done.stderr}")
        findings = json.loads(done.stdout)["findings"]
        return [judge(case, findings, done.returncode, top) for case in batch]


def judge(case: Case, findings: list[dict[str, Any]], status: int, top: Path) -> Result:
    """A verdict counts only if the report, the file and the exit status all follow it."""
    own = [finding for finding in findings if finding["path"] == case.path]
    statuses = {finding.get("verdict", "no verdict") for finding in own}
    is_anything_left = not all(finding["applied"] for finding in findings)
    written = {(top / case.path).read_text() != case.program, *(each["applied"] for each in own)}
    if case.kind == RIGHT and "differs" in statuses:
        outcome = FALSE_ALARM
    elif case.kind == RIGHT and (statuses, written, status) == (
        {"verified"},
        {True},
        is_anything_left,
    ):
        outcome = VERIFIED
    elif (statuses, written, status) == ({"differs"}, {False}, 1):
        outcome = CAUGHT
    else:
        said = ", ".join(sorted(statuses)) or "no finding"
        outcome = f"{said}, {'written' if True in written else 'not written'}, exit {status}"
    return Result(case, outcome, [finding.get("evidence", {}) for finding in own])


def reproduces(result: Result) -> bool:
    """Whether the script of a caught case fails, and does so by comparing, not by crashing."""
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder)
        write_project([result.case], top)
        (top / "reproduce.py").write_text(result.evidence[0].get("script") or "")
        done = python(["reproduce.py"], top)
    crashed = "Traceback" in done.stderr and "AssertionError" not in done.stderr
    return done.returncode != 0 and not crashed


def table(results: Sequence[Result]) -> Iterator[str]:
    """For each kind, the outcomes of its wrong cases and of their right counterparts."""
    wrong = [result for result in results if result.case.kind != RIGHT]
    kinds = sorted({result.case.kind for result in wrong})
    groups = {kind: [each for each in wrong if each.case.kind == kind] for kind in kinds}
    yield ROW.format("kind", "wrong", CAUGHT, RIGHT, VERIFIED, "false alarms")
    for kind, group in (groups | {"all": wrong}).items():
        names = {f"{result.case.migration}-{RIGHT}" for result in group}
        right = [result for result in results if result.case.name in names]
        counts = Counter(result.outcome for result in group + right)
        yield ROW.format(
            kind, len(group), counts[CAUGHT], len(right), counts[VERIFIED], counts[FALSE_ALARM]
        )


def main() -> int:
    """Print the table, and name each case that is neither caught nor verified."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="run the cases whose name contains one of these")
    parser.add_argument("--scripts", type=int, default=12, help="reproducing scripts to run")
    options = parser.parse_args()
    cases = [case for case in load() if any(part in case.name for part in options.names or [""])]
    if not cases:
        parser.error("no case has such a name")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = [result for batch in pool.map(run, batches(cases)) for result in batch]
    print(*table(results), sep="\n")
    others = [result for result in results if result.outcome not in (CAUGHT, VERIFIED)]
    for result in others:
        reasons = {each.get("aspect") or each.get("reason", "") for each in result.evidence}
        print(f"{result.case.name}: {result.outcome}", *sorted(reasons - {""}), sep="; ")

    caught = [result for result in results if result.outcome == CAUGHT]
    sample = random.Random(0).sample(caught, min(options.scripts, len(caught)))
    silent = [result.case.name for result in sample if not reproduces(result)]
    print(f"{len(sample) - len(silent)} of {len(sample)} sampled scripts show the difference")
    for name in silent:
        print(f"{name}: the script does not show it")
    failed = any(each.case.kind != RIGHT or each.outcome == FALSE_ALARM for each in others)
    return int(failed or bool(silent))


if __name__ == "__main__":
    sys.exit(main())
