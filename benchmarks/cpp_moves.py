"""Try to move methods in a copy of PyTorch's headers, and compile whatever moves."""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from codemods.codebase import Codebase
from codemods.cpp.index import Index
from codemods.model import Outcome
from codemods.refactorings.cpp.move_method import move_method
from migrate.sources import FileReader, discover


class Pair(NamedTuple):
    """An implementation and its handle."""

    impl: str
    handle: str
    sample: int | None
    """How many methods to try, if not all."""
    user: str
    """A header that includes both, and is compiled after each move."""
    keyword: str


PAIRS = (
    Pair("c10::StorageImpl", "c10::Storage", None, "c10/core/TensorImpl.h", "struct"),
    Pair("c10::TensorImpl", "at::TensorBase", 30, "ATen/core/TensorBody.h", "class"),
)


def methods_of(codebase: Codebase, impl: str, count: int | None) -> list[str]:
    """The names of a class's methods, or a seeded sample of them."""
    (cls,) = codebase.analysis(Index).classes(impl)
    names = sorted({each.name for each in cls.methods})
    return sorted(random.Random(0).sample(names, count)) if count else names


def compiles(top: Path, user: str, outcome: Outcome) -> bool:
    """Whether the changed headers and their users compile. The files are restored afterwards."""
    headers = [user, *(path.relative_to(top).as_posix() for path in outcome.drafts)]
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


def attempt(top: Path, codebase: Codebase, pair: Pair, name: str, *, reasons: bool) -> str:
    """Print what happens to one method, and return the verdict."""
    method = f"{pair.impl}::{name}"
    outcome = move_method(codebase, method, pair.handle)
    if not outcome.refused:
        verdict = "moved" if compiles(top, pair.user, outcome) else "BROKEN"
        print(f"{method}: {verdict}, {len(outcome.drafts)} files", flush=True)
        return verdict
    print(f"{method}: refused at {len(outcome.findings)} sites", flush=True)
    for each in outcome.findings[: None if reasons else 1]:
        line = codebase.text(each.path).count("\n", 0, each.start) + 1
        print(f"    {each.path.relative_to(top)}:{line}: {each.message}")
    return "refused"


def befriend(codebase: Codebase, pair: Pair) -> None:
    """Declare the handle a friend of the implementation, on disk."""
    (cls,) = codebase.analysis(Index).classes(pair.impl)
    source, end = cls.node.source, cls.node.end - 1
    namespace, name = pair.handle.split("::")
    forward = f"namespace {namespace} {{ {pair.keyword} {name}; }}"
    friend = f"friend {pair.keyword} {pair.handle};"
    source.path.write_text(f"{forward}\n{source.text[:end]}{friend}\n{source.text[end:]}")


def run(top: Path, codebase: Codebase, pair: Pair, *, reasons: bool) -> bool:
    """Try the methods of a pair. False if a move leaves headers that do not compile."""
    start, names = time.perf_counter(), methods_of(codebase, pair.impl, pair.sample)
    verdicts = Counter(attempt(top, codebase, pair, each, reasons=reasons) for each in names)
    print(f"== {pair.impl}: {dict(verdicts)} in {time.perf_counter() - start:.0f} s")
    return "BROKEN" not in verdicts


def main() -> int:
    """The status is 1 if a move leaves headers that do not compile."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--friend", action="store_true", help="make each handle a friend first")
    parser.add_argument("--reasons", action="store_true", help="print every blocking site")
    options = parser.parse_args()
    torch = find_spec("torch")
    if torch is None or torch.origin is None:
        sys.exit("PyTorch is not installed")
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder, "include").resolve()
        shutil.copytree(Path(torch.origin).parent / "include", top)
        files = discover([top]).files
        for pair in PAIRS if options.friend else ():
            befriend(Codebase(top, files, FileReader()), pair)
        codebase = Codebase(top, files, FileReader())
        passed = [run(top, codebase, pair, reasons=options.reasons) for pair in PAIRS]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
