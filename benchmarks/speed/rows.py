"""What is timed, on which files, against which peer."""

import os
import random
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib.util import find_spec
from pathlib import Path

from benchmarks.packages import FACTS, environment, execute
from benchmarks.speed import trees
from benchmarks.speed.processes import WORKERS, Cost, in_turns, run

TOOL = sys.executable, "-m", "migrate"
TORCH = Path(find_spec("torch").origin).parent
SCIPY = "scipy==1.17.1"
PEERS = {
    "ruff": FACTS["peers"]["numpy"]["requirement"],
    "torchfix": FACTS["peers"]["torch"]["requirement"],
    "ast-grep": "ast-grep-cli==0.51.3",
}
SUMMARY = r"Nothing to migrate|(\d+) findings? left|Fixed \d+ site"
EMPTY_PROGRAM = """\
import typer
from rich.console import Console

typer.run(lambda: Console().print("empty"))
"""
CLEAN_FILE = """\
import numpy as np
import torch


def scaled(values):
    return torch.as_tensor(np.asarray(values) / np.max(values))
"""
# Left to itself, ast-grep takes `.h` for C and skips the file.
AST_GREP_SETTINGS = "ruleDirs: []\nlanguageGlobs: {cpp: ['*.h', '*.hpp', '*.cuh']}\n"


@dataclass(frozen=True)
class Line:
    """One line of the table."""

    work: str
    ours: Cost
    peer: str
    peer_seconds: float
    bar: float | None
    """The most that the ratio may be."""

    @property
    def ratio(self) -> float:
        """The tool's time over the peer's."""
        return self.ours.seconds / self.peer_seconds


class Bench:
    """A scratch folder with the trees to work on."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def fresh(self, name: str, texts: Mapping[str, str] | None = None) -> Path:
        """The root of a project that holds only these files."""
        root = self._folder / name
        shutil.rmtree(root, ignore_errors=True)
        root.mkdir()
        execute(["git", "init"], root)
        for file, text in (texts or {}).items():
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (root / file).write_text(text, "utf-8")
        return root

    def with_sources(self, name: str, folders: Mapping[str, Path], pattern: str = "*.py") -> Path:
        """A project with a copy of the matching files of each folder, at the given place."""
        root = self.fresh(name)
        for place, folder in folders.items():
            for file in filter(Path.is_file, folder.rglob(pattern)):
                copy = root / place / file.relative_to(folder)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, copy)
        return root

    @cached_property
    def corpus(self) -> Path:
        """The `.py` files of PyTorch and SciPy, which no row changes."""
        (scipy,) = environment([SCIPY], inherit=True).parent.glob("lib/*/site-packages/scipy")
        return self.with_sources("corpus", {"torch": TORCH, "scipy": scipy})


@cache
def peer(program: str) -> Path:
    """A peer's program, installed on first use."""
    return environment([PEERS[program]], inherit=False) / program


def ruff(root: Path) -> Cost:
    """ruff with its rules for NumPy."""
    command = peer("ruff"), "check", "--no-cache", "--select", "NPY001,NPY003,NPY201"
    return run(command, root, (0, 1), r"All checks passed|Found \d+ error")[0]


def ast_grep(root: Path, pattern: str, language: str, files: int) -> Cost:
    """ast-grep with one pattern, which must look at that many files."""
    options = "--pattern", pattern, "--lang", language, "--threads", WORKERS, "--inspect=summary"
    return run([peer("ast-grep"), "run", *options], root, (0, 1), f"scannedFileCount={files},")[0]


def findings(root: Path, *options: str) -> int:
    """How many findings `check` has."""
    output = run([*TOOL, "check", "--jobs", WORKERS, *options], root, (0, 1), SUMMARY)[1]
    return int(re.findall(SUMMARY, output)[-1] or 0)


def check(root: Path, expected: int, *options: str) -> Cost:
    """`check`, which must have that many findings."""
    proof = rf"\b{expected} findings? left" if expected else "Nothing to migrate"
    return run([*TOOL, "check", "--jobs", WORKERS, *options], root, [min(expected, 1)], proof)[0]


def fix(bench: Bench, texts: Mapping[str, str], sites: int) -> Cost:
    """`run` on new files, in which it must fix that many sites and leave none."""
    root = bench.fresh("fixed", texts)
    return run([*TOOL, "run", "--jobs", WORKERS], root, [0], f"Fixed {sites} sites in")[0]


def numpy_pack(bench: Bench) -> Iterator[Line]:
    """One pack against ruff."""
    root, options = bench.corpus, ("--no-cache", "--select", "numpy")
    ours = partial(check, root, findings(root, *options), *options)
    cost, theirs = in_turns(7, ours, partial(ruff, root))
    yield Line("`check --no-cache --select numpy`", cost, "ruff", theirs.seconds, 1.5)


def all_packs(bench: Bench) -> Iterator[Line]:
    """All packs against one pattern of ast-grep."""
    root = bench.corpus
    files = len(list(root.rglob("*.py")))
    cost, theirs = in_turns(
        3,
        partial(check, root, findings(root, "--no-cache"), "--no-cache"),
        partial(ast_grep, root, "torch.symeig($$$A)", "python", files),
    )
    yield Line("`check --no-cache`", cost, "ast-grep", theirs.seconds, 1)


def cached(bench: Bench) -> Iterator[Line]:
    """Before each run another file, drawn from all, gains a line."""
    root = bench.with_sources("cached", {".": bench.corpus})
    repetitions, expected = 15, findings(root)
    drawn = random.Random(0).sample(sorted(root.rglob("*.py")), repetitions + 1)

    def after_adding(text: str, expected: int) -> Cost:
        with drawn.pop().open("a") as file:
            file.write(text)
        return check(root, expected)

    ours = partial(after_adding, "\nEDITED = True\n", expected)
    cost, theirs = in_turns(repetitions, ours, partial(ruff, root))
    after_adding("\nimport numpy\nnumpy.NaN\n", expected + 1)  # The cache must see a change.
    work = f"`check`, cached, one file changed (at worst {cost.worst:.2f} s)"
    yield Line(work, cost, "ruff", theirs.seconds, 0.5)


def torch_part(bench: Bench) -> Iterator[Line]:
    """`run` against TorchFix, which takes minutes and so runs once."""
    folders = {f"torch/{name}": TORCH / name for name in ("nn", "optim", "distributions")}
    part = partial(bench.with_sources, "part", folders)
    (cost,) = in_turns(
        5, lambda: run([*TOOL, "run", "--jobs", WORKERS], part(), (0, 1), SUMMARY)[0]
    )
    command = peer("torchfix"), "--fix", "--jobs", WORKERS, "."
    theirs, _ = run(command, part(), (0, 1), r"Finished checking \d{3} files")
    work = "`run` on `torch/nn`, `optim` and `distributions`"
    yield Line(work, cost, "TorchFix", theirs.seconds, 1 / 50)


def many_sites(bench: Bench) -> Iterator[Line]:
    """`run` against the clock. The `from` imports of the 4,500 uses are 500 more sites."""
    (cost,) = in_turns(3, partial(fix, bench, trees.project(500, 9), 5000))
    work = f"`run` on 5,000 sites in 500 files ({5000 / cost.seconds:,.0f} a second)"
    yield Line(work, cost, "1,000 sites a second", 5, 1)


def start_up(bench: Bench) -> Iterator[Line]:
    """The least that a user waits for."""
    root = bench.fresh("small", {"empty.py": EMPTY_PROGRAM, "clean.py": CLEAN_FILE})
    *costs, empty = in_turns(
        15,
        partial(check, root, 0, "--no-cache", "clean.py"),
        lambda: run([*TOOL, "--help"], root, [0], "Usage: tensor-migrate")[0],
        lambda: run([sys.executable, "empty.py"], root, [0], "empty")[0],
    )
    for work, cost in zip(("`check --no-cache` on one small file", "`--help`"), costs, strict=True):
        yield Line(work, cost, "an empty Typer and Rich program", empty.seconds, 1.5)


def tenfold_corpus(bench: Bench) -> Iterator[Line]:
    """Ten copies of the corpus, which run once, against one."""
    root, large = bench.corpus, bench.fresh("tenfold")
    for number in range(10):
        skipped = shutil.ignore_patterns(".git", ".tensor-migrate")
        shutil.copytree(root, large / f"copy-{number}", ignore=skipped, copy_function=os.link)
    expected = findings(root, "--no-cache")
    (small,) = in_turns(3, partial(check, root, expected, "--no-cache"))
    cost = check(large, 10 * expected, "--no-cache")
    yield Line("`check --no-cache` on ten copies", cost, "one copy", small.seconds, 11)


def tenfold_sites(bench: Bench) -> Iterator[Line]:
    """Ten times the sites in one file, in the layout that scales worst."""
    lines = []
    for name, text in trees.LAYOUTS.items():
        sides = (partial(fix, bench, {"one.py": text(count)}, count) for count in (2500, 250))
        cost, small = in_turns(3, *sides)
        work = f"`run` on 2,500 sites in one file, in the worst layout: {name}"
        lines.append(Line(work, cost, "250 sites", small.seconds, 11))
    yield max(lines, key=lambda line: line.ratio)


def headers(bench: Bench) -> Iterator[Line]:
    """The C++ path, on headers that are current and so have no finding."""
    root = bench.with_sources("headers", {"include": TORCH / "include"}, "*")
    files = sum(each.suffix in (".h", ".hpp", ".cuh") for each in root.rglob("*"))
    (root / "sgconfig.yml").write_text(AST_GREP_SETTINGS)
    cost, theirs = in_turns(
        3,
        partial(check, root, 0, "--no-cache"),
        partial(ast_grep, root, "AT_CHECK($$$A)", "cpp", files),
    )
    yield Line(
        "`check --no-cache` on PyTorch's C++ headers", cost, "ast-grep", theirs.seconds, None
    )


ROWS: dict[str, Callable[[Bench], Iterator[Line]]] = {
    "numpy": numpy_pack,
    "all": all_packs,
    "cached": cached,
    "torchfix": torch_part,
    "sites": many_sites,
    "start-up": start_up,
    "tenfold-corpus": tenfold_corpus,
    "tenfold-sites": tenfold_sites,
    "cpp": headers,
}
