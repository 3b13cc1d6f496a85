"""Run `check` over the installed PyTorch's headers, and measure how much of them is parsed.

Those headers are current, so the status is 1 if there is any finding or error. The peer is the
bare grammar, on the same files.
"""

import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import tree_sitter
import tree_sitter_cuda

from codemods.cpp.source import Source
from codemods.cpp.suffixes import SUFFIXES

HEADERS = Path(find_spec("torch").origin).parent / "include"
GRAMMAR = tree_sitter.Language(tree_sitter_cuda.language())
FUNCTIONS = tree_sitter.Query(GRAMMAR, "(function_definition) @function")


def describe(label: str, roots) -> None:
    """Print how many of the trees, and of the functions found in them, have no error."""
    files, functions = [], []
    for root in roots:
        files.append(not root.has_error)
        found = tree_sitter.QueryCursor(FUNCTIONS).captures(root).get("function", [])
        functions += (not each.has_error for each in found)
    print(f"{label}: no error in {sum(files)} of {len(files)} files", end=" ")
    print(f"and {sum(functions)} of {len(functions)} functions", flush=True)


def main() -> int:
    """Print the measurements and the findings."""
    paths = [each for each in HEADERS.rglob("*") if each.suffix in SUFFIXES]
    parser = tree_sitter.Parser(GRAMMAR)
    describe("the bare grammar", (parser.parse(each.read_bytes()).root_node for each in paths))
    sources = (Source(each, each.read_text("utf-8", "replace")) for each in paths)
    describe("the front end", (each.main.root.raw for each in sources))

    command = [sys.executable, "-m", "migrate", "check", HEADERS, "--no-cache", "--format", "json"]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    for each in (problems := [*report["findings"], *report["errors"]]):
        print(f"{each['path']}:{each['line']}: {each['message']}")
    print(f"check: {len(report['findings'])} findings and {len(report['errors'])} errors")
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
