import re

import pytest

from migrate.errors import UserError
from tests import projects
from tests.commands import invoke
from tests.migrate.plan.helpers import PRINTED, move, plan, rename, states

GOOD = '[[step]]\nmove-method = "Impl.doubled"\nto = "Handle"\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "plan.toml: there are no steps"),
        ("[step]\n", "start each with a line [[step]]"),
        ("[[step", "plan.toml: not valid TOML"),
        (f"version = 2\nnovelty = 1\n{GOOD}", "version 2, but"),
        (f"version = true\n{GOOD}", "must be a whole number"),
        (f"verfy = 'x'\n{GOOD}", "did you mean `verify`?"),
        (f"{GOOD}[[steps]]\nselect = 'numpy'", "either [[step]] or [[steps]]"),
        (f"{GOOD}[[step]]\nmove_method = 'A.b'", "step 2: unknown key `move_method`; did you"),
        (f"{GOOD}[[step]]\nto = 'A'", "step 2 needs one of the keys"),
        (f"{GOOD}[[step]]\nrename-method = 'A.b'", "step 2: rename-method needs the key `to`"),
        (f"{GOOD}[[step]]\nrename-method = 'b'\nto = 'c'", "step 2: `b` is not of the form"),
        (f"{GOOD}[[step]]\nremove-flag = 'f.p'", "step 2: `f.p` is not of the form"),
        (f"{GOOD}[[step]]\nselect = 'numpi'", "step 2: unknown rule or pack `numpi`"),
        (f"{GOOD}[[step]]\nselect = []", "step 2: `select` is empty"),
        (f"{GOOD}[[step]]\nselect = 'numpy'\ntarget = 'numpy'", "step 2: target: `numpy` is not"),
        (f"{GOOD}select = 'numpy'", "make them two steps"),
        (f"{GOOD}accessors = []", "did you mean `accessor`?"),
        (f"{GOOD}via = 1", "step 1: `via` must be"),
        (f"{GOOD}unsafe-fixes = 'no'", "must be true or false"),
        (f"{GOOD}message = ' '", "`message` must be"),
        (f"{GOOD}paths = 'nowhere'", "step 1: `paths`: nowhere: No such file"),
        (f"{GOOD}paths = '..'\n[[step]]\nselect = 'numpy'\npaths = []", "step 2: `paths`: none"),
    ],
)
def test_a_bad_plan_is_rejected_before_any_step_runs(root, text, words):
    (root / "plan.toml").write_text(text)
    before = projects.snapshot(root)
    with pytest.raises(UserError, match=re.escape(words)):
        invoke("apply", "plan.toml")
    assert projects.snapshot(root) == before


def test_a_plan_that_brings_back_an_old_name_is_rejected(root):
    plan(rename("Impl.plus", "add"), rename("Impl.add", "plus"))
    with pytest.raises(UserError, match=r"step 2 brings back `Impl\.plus`"):
        invoke("apply", "plan.toml")


def test_a_plan_from_windows_is_read(root):
    text = GOOD.replace("step", "steps").replace("\n", "\r\n")
    (root / "plan.toml").write_bytes(text.encode("utf-8-sig"))
    assert states("apply", "plan.toml") == (0, ["written"])
    assert projects.output(root) == PRINTED


def test_paths_of_a_step_narrow_the_given_ones(root):
    for name in ("a.py", "lib/b.py", "lib/c.py"):
        (root / name).write_text("import numpy as np\nx = np.float_\n")
    plan({"select": "numpy", "paths": ["a.py", "lib/b.py"]}, move("Impl.plus", paths="lib"))
    assert invoke("apply", "plan.toml", "lib").exit_code == 0
    changed = [name for name, text in projects.snapshot(root).items() if "float64" in text]
    assert changed == ["lib/b.py"]


def test_a_step_without_select_takes_the_default_rules(root):
    (root / "a.py").write_text("import numpy as np\nx = np.float_\n")
    plan({"ignore": ["numpy"]}, {"target": "numpy=2.0", "ignore": []})
    assert states("apply", "plan.toml") == (0, ["done", "written"])
