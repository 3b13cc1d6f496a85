import subprocess
import sys

import pytest

from tests import projects
from tests.commands import invoke, report
from tests.migrate.plan.helpers import PRINTED, move, plan, rename, states

RUN = f"{sys.executable} main.py"
CHECK = "check", "--plan", "plan.toml"
OLD_CALLER = "from lib.core import Handle\n\nprint(Handle(4)._impl.doubled())\n"
CHAINS = {
    "move": [move("Impl.doubled")],
    "move, rename": [move("Impl.doubled,plus"), rename("Handle.doubled", "twice")],
    "rename, move": [rename("Impl.doubled", "twice"), move("lib.core.Impl.twice")],
    "rename twice": [rename("Impl.doubled", "twice"), rename("Impl.twice", "double")],
    "rename, move, rename": [
        rename("Impl.doubled", "twice"),
        move("Impl.twice"),
        rename("Handle.twice", "double"),
    ],
}


@pytest.mark.parametrize("name", CHAINS)
def test_a_second_run_skips_all_and_old_forms_are_caught(root, name):
    steps = CHAINS[name]
    plan(*steps)
    assert states("apply", "plan.toml") == (0, ["written"] * len(steps))
    assert projects.output(root) == PRINTED
    assert states("apply", "plan.toml") == states(*CHECK) == (0, ["done"] * len(steps))

    (root / "late.py").write_text(OLD_CALLER)
    status, result = report(*CHECK)
    sites = [(each["step"], each["path"], each["line"]) for each in result["findings"]]
    assert (status, sites) == (1, [(1, "late.py", 3)])
    assert invoke("apply", "plan.toml").exit_code == 0
    assert projects.output(root, "late.py") == "8\n"


@pytest.mark.parametrize("name", ["move", "move, rename", "rename, move"])
def test_a_method_that_is_defined_again_is_caught(root, name):
    plan(*CHAINS[name])
    invoke("apply", "plan.toml")
    core = root / "lib/core.py"
    again = "class Impl:\n    def doubled(self):\n        return 0\n\n"
    core.write_text(core.read_text().replace("class Impl:\n", again))
    status, found = states(*CHECK)
    assert status == 1
    assert found[0] in ("unfinished", "refused")


def test_an_old_caller_that_passes_an_implementation_is_only_reported(root):
    plan(move("Impl.plus"))
    invoke("apply", "plan.toml")
    (root / "late.py").write_text("def f(a, b):\n    return a._impl.plus(b._impl)\n")
    status, result = report("apply", "plan.toml")
    assert (status, result["steps"][0]["state"]) == (1, "refused")
    assert "`Impl` no longer has `plus`" in result["findings"][0]["message"]


@pytest.mark.parametrize("done", [1, 2])
def test_a_plan_is_taken_up_halfway(root, done):
    steps = CHAINS["rename, move, rename"]
    plan(*steps[:done])
    invoke("apply", "plan.toml")
    plan(*steps)
    assert states(*CHECK) == (1, [*["done"] * done, "unfinished", *["pending"] * (2 - done)])
    assert states("apply", "plan.toml") == (0, ["done"] * done + ["written"] * (3 - done))
    assert projects.output(root) == PRINTED


@pytest.mark.parametrize("command", [("apply", "plan.toml"), CHECK])
@pytest.mark.parametrize(
    ("steps", "number"),
    [
        ([move("Impl.dubled"), rename("Handle.dubled", "twice")], 1),
        ([move("Impl.doubled"), rename("Handle.dubled", "twice")], 2),
    ],
)
def test_a_misspelt_name_is_an_error(root, command, steps, number):
    plan(*steps)
    before = projects.snapshot(root)
    result = invoke(*command)
    assert result.exit_code == 2
    assert f"plan.toml: step {number}: " in result.stderr
    assert "Did you mean `doubled`?" in result.stderr
    assert projects.snapshot(root) == before


def test_a_flag_is_followed_to_its_renamed_method(root):
    core = root / "lib/core.py"
    flagged = "doubled(self, exact=True):\n        if not exact:\n            return 0\n"
    core.write_text(core.read_text().replace("doubled(self):\n", flagged))
    plan({"remove-flag": "Impl.doubled.exact=True"}, rename("Impl.doubled", "twice"))
    assert states("apply", "plan.toml") == (0, ["written", "written"])
    assert states(*CHECK) == (0, ["done", "done"])
    assert "exact" not in core.read_text()


def test_a_refusal_stops_the_plan_and_nothing_is_written(root):
    (root / "bare.py").write_text("from lib.core import Impl\n\nImpl(1).plus(2)\n")
    plan(move("Impl.doubled"), move("Impl.plus"), rename("Handle.plus", "add"))
    before = projects.snapshot(root)
    result = invoke("apply", "plan.toml")
    assert result.exit_code == 1
    assert "bare.py:3:1: move-method [blocks]" in result.stdout
    assert (
        "Stopped at step 2 (refused). Ready, but not written: step 1. Not run: step 3. "
        "Nothing was written."
    ) in result.stdout
    assert projects.snapshot(root) == before


def test_each_step_is_verified_on_top_of_the_earlier_ones(root):
    main = root / "main.py"
    main.write_text(main.read_text() + "print([each for each in dir(Handle) if 'w' in each])\n")
    before = projects.snapshot(root)
    plan(move("Impl.doubled"), rename("Handle.doubled", "twice"), verify="false")
    assert states("apply", "plan.toml", "--verify", RUN) == (1, ["ready", "unverified"])
    assert projects.snapshot(root) == before
    plan(move("Impl.doubled"), rename("Handle.doubled", "twice", verify=False), verify="false")
    assert states("apply", "plan.toml") == (1, ["unverified", "pending"])
    assert states("apply", "plan.toml", "--verify", RUN) == (0, ["written", "written"])


def test_later_steps_see_new_files_and_the_patch_applies(root):
    core = root / "lib/core.py"
    old = "np.float_(Impl(scale).doubled()) / 2"
    core.write_text("import numpy as np\n\n\n" + core.read_text().replace("Impl(scale).size", old))
    steps = move("Impl.unit", "lib.extra.units"), rename("Impl.doubled", "twice")
    plan(*steps, {"select": ["numpy"], "verify": RUN})
    before = projects.snapshot(root)
    result = invoke("apply", "plan.toml", "--diff")
    assert (result.exit_code, projects.snapshot(root)) == (1, before)
    assert "Line checks: 1 verified" in result.stderr
    subprocess.run(["git", "apply"], input=result.stdout_bytes, check=True)
    assert "np.float64(Impl(scale).twice())" in (root / "lib/extra/units.py").read_text()
    assert projects.output(root) == "6 4 5.0\n"
    assert states(*CHECK) == (0, ["done"] * 3)


def test_findings_that_are_left_fail_the_plan_without_stopping_it(root):
    (root / "old.py").write_text("import numpy as np\n\nx = np.float_\nnp.set_numeric_ops()\n")
    plan({"select": "numpy"}, move("Impl.doubled"))
    assert states("apply", "plan.toml") == (1, ["written", "written"])
    assert "np.float64" in (root / "old.py").read_text()
    assert states(*CHECK) == (1, ["unfinished", "done"])


def test_a_file_that_cannot_be_written_keeps_all_steps_from_being_written(root):
    (root / "old.py").write_text("import numpy as np\n\nx = np.float_\n")
    (root / "old.py").chmod(0o444)
    plan(move("Impl.doubled"), {"select": "numpy"})
    before = projects.snapshot(root)
    assert states("apply", "plan.toml") == (2, ["ready", "error"])
    assert projects.snapshot(root) == before


def test_cpp_is_followed_too(root):
    (root / "t.h").write_text(
        "struct Body {\n  int size = 1;\n  int twice() const { return 2 * size; }\n};\n"
        "struct Ref {\n  Body* body;\n};\n"
    )
    steps = rename("Body::twice", "two"), move("Body::two", "Ref"), rename("Ref::two", "doubled")
    plan(*steps)
    assert states("apply", "plan.toml") == (0, ["written"] * 3)
    assert states(*CHECK) == (0, ["done"] * 3)
    late = root / "late.cpp"
    late.write_text('#include "t.h"\nint f(Ref r) { return r.body->twice() + r.body->two(); }\n')
    assert states(*CHECK) == (1, ["unfinished", "unfinished", "done"])
    assert invoke("apply", "plan.toml").exit_code == 0
    assert "return r.doubled() + r.doubled();" in late.read_text()
    late.write_text('#include "t.h"\nint f(Body* b) { return b->two(); }\n')
    assert states(*CHECK)[0] == 1
