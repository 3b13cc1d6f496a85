"""Try to move methods in a copy of PyTorch's headers, and compile whatever moves.

`--all` tries every method of `TensorImpl`, not a sample. `--reasons` prints each blocking site.
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

from codemods.codebase import Codebase
from codemods.cpp.index import Index
from codemods.model import Outcome
from codemods.refactorings.cpp.move_method import move_method
from migrate.sources import FileReader, discover

PAIRS = (("c10::StorageImpl", "c10::Storage", None), ("c10::TensorImpl", "at::TensorBase", 40))
"""The implementation, the handle, and how many methods to try if not all."""
USERS = ("ATen/core/Tensor.h",)
"""Compiled after every move. It includes the four classes."""


def methods_of(codebase: Codebase, impl: str, count: int | None) -> list[str]:
    """The names of a class's methods, or a seeded sample of them."""
    (cls,) = codebase.analysis(Index).classes(impl)
    names = sorted({each.name for each in cls.methods})
    is_sampled = count is not None and "--all" not in sys.argv
    return sorted(random.Random(0).sample(names, count)) if is_sampled else names


def compiles(top: Path, outcome: Outcome) -> bool:
    """Whether the changed headers and their users compile. The files are restored afterwards."""
    headers = [*USERS, *(path.relative_to(top).as_posix() for path in outcome.drafts)]
    for path, draft in outcome.drafts.items():
        path.write_bytes(draft.text.encode())
    done = subprocess.run(
        ["g++", "-std=c++20", "-fsyntax-only", f"-I{top}", "-xc++", "-"],
        input="".join(f"#include <{each}>\n" for each in headers),
        text=True,
    )
    for path, draft in outcome.drafts.items():
        path.write_bytes(draft.original.encode())
    return done.returncode == 0


def attempt(top: Path, codebase: Codebase, method: str, handle: str) -> str:
    """Print what happens to one method, and return the verdict."""
    outcome = move_method(codebase, method, handle)
    if not outcome.refused:
        verdict = "moved" if compiles(top, outcome) else "BROKEN"
        print(f"{method}: {verdict}, {len(outcome.drafts)} files", flush=True)
        return verdict
    print(f"{method}: refused at {len(outcome.findings)} sites", flush=True)
    for each in outcome.findings[: None if "--reasons" in sys.argv else 1]:
        line = codebase.text(each.path).count("\n", 0, each.start) + 1
        print(f"    {each.path.relative_to(top)}:{line}: {each.message}")
    return "refused"


def main() -> int:
    """The status is 1 if a move leaves headers that do not compile."""
    torch = find_spec("torch")
    if torch is None or torch.origin is None:
        sys.exit("PyTorch is not installed")
    is_broken = False
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder, "include").resolve()
        shutil.copytree(Path(torch.origin).parent / "include", top)
        codebase = Codebase(top, discover([top]).files, FileReader())
        for impl, handle, count in PAIRS:
            start, names = time.perf_counter(), methods_of(codebase, impl, count)
            verdicts = Counter(attempt(top, codebase, f"{impl}::{each}", handle) for each in names)
            print(f"== {impl}: {dict(verdicts)} in {time.perf_counter() - start:.0f} s")
            is_broken |= "BROKEN" in verdicts
    return int(is_broken)


if __name__ == "__main__":
    sys.exit(main())
