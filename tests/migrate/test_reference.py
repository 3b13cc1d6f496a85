"""What the tool says about its own rules."""

import subprocess
import sys
from pathlib import Path

from migrate.reference import page
from tests.commands import invoke

ROOT = Path(__file__).parents[2]


def test_the_rule_reference_is_current():
    written = (ROOT / "docs" / "reference" / "rules.md").read_text(encoding="utf-8")
    is_current = written == page()
    assert is_current, "run: python -m migrate.reference > docs/reference/rules.md"


def test_a_rule_is_shown_before_and_after():
    text = invoke("rules", "torch/solve").stdout
    before, after = text.split("Before:")[1].split("After:")
    assert "raises an error" in text
    assert "torch.solve(" in before
    assert "torch.linalg.solve(" in after
    assert "recorded on torch 1." in after


def test_a_file_without_triggers_costs_no_parsing_of_rules(tmp_path):
    (tmp_path / "plain.py").write_text("answer = 42\n")
    script = f"""
import gc, sys
from migrate.cli import app
app(["check", {str(tmp_path)!r}], standalone_mode=False)
parsed = {{type(each).__name__ for each in gc.get_objects()
          if type(each).__module__.startswith("codemods.")}} & {{"Signature", "Template"}}
print(sorted(parsed | ({{"libcst", "numpy", "torch"}} & set(sys.modules))))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.splitlines()[-1] == "[]"


def test_a_cpp_rule_is_shown_before_and_after():
    text = invoke("rules", "aten/AT_CHECK").stdout
    before, after = text.split("Before:")[1].split("After:")
    assert "does not build" in text
    assert "AT_CHECK(" in before
    assert "TORCH_CHECK(" in after
    assert "--select aten/AT_ERROR" in invoke("rules", "aten/AT_ERROR").stdout
