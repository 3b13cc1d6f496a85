"""The manual's Python runs, and gives the values in its comments."""

import ast
import contextlib
import os
import re
import subprocess
import sys

import pytest

from tests.commands import invoke
from tests.docs.pages import ROOT, blocks

PRELUDES = {
    "docs/refactoring/make-tensor.md": """
from reference_runtime import *
from reference_runtime import torch
storage, sizes = Storage(torch.float32, 6), [2, 3]
owner = make_tensor(TensorImpl, storage, sizes)
""",
}
"""What a page's fragments take for granted."""


def with_assertions(source):
    """The source, in which `x  # VALUE` asserts that `x` is shown as VALUE."""
    tree, lines = ast.parse(source), source.splitlines()
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr):
            comment = lines[node.end_lineno - 1][node.end_col_offset :].strip(" #")
            if is_value(comment):
                lines[node.lineno - 1 : node.end_lineno] = [
                    f"{' ' * node.col_offset}assert ''.join(repr({ast.unparse(node)}).split())"
                    f" == {''.join(comment.split())!r}",
                    *[""] * (node.end_lineno - node.lineno),
                ]
    return "\n".join(lines)


def is_value(comment):
    with contextlib.suppress(SyntaxError):
        return not isinstance(ast.parse(comment, mode="eval").body, ast.Name)
    return False


KINDS = {"declaration": r"\A@", "cuda": r"""device=["']cuda""", "old": "# tensor-migrate: ignore"}


def each_block(wanted):
    """Parametrize a test by the blocks of one kind."""

    def kind(block):
        return next((name for name in KINDS if re.search(KINDS[name], block.text)), "plain")

    found = [block for block in blocks("python") if kind(block) == wanted]
    return pytest.mark.parametrize("block", found, ids=str)


@each_block("plain")
def test_a_block_runs(block, project):
    project.start("first_run")
    source = PRELUDES.get(block.page, "") + with_assertions(block.text)
    exec(compile(source, str(block), "exec"), {"__name__": "example"})


@pytest.mark.skipif(sys.platform == "darwin", reason="the stand-in is derived from CuPy")
@each_block("cuda")
def test_a_block_runs_on_the_stand_in_for_cupy(block):
    source = "from tests.reference_runtime.devices import device\ndevice()\n"
    command = sys.executable, "-c", source + with_assertions(block.text)
    subprocess.run(command, cwd=ROOT, env=os.environ | {"RUNTIME_DEVICE": "stand-in"}, check=True)


@each_block("declaration")
def test_a_declaration_is_quoted_from_the_runtime(block):
    sources = (ROOT / "reference_runtime").rglob("*.py")
    assert any(block.text in path.read_text(encoding="utf-8") for path in sources)


@each_block("old")
def test_old_code_passes_thanks_to_its_comments(block, tmp_path):
    file = tmp_path / "old.py"
    for text, status in (block.text, 0), (re.sub("#.*", "", block.text), 1):
        file.write_text(f"import numpy as np\n{text}")
        assert invoke("check", file).exit_code == status


def test_a_wrong_value_in_a_comment_is_noticed():
    with pytest.raises(AssertionError):
        exec(with_assertions("1 + 1  # 3"))
