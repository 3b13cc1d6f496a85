"""`run --verify` on upgrade rules, as a user meets it."""

import re
import subprocess
import sys

import pytest

from tests.commands import invoke, report
from tests.projects import snapshot, write

COMMAND = f"{sys.executable} main.py"
WRONG_RULE = """
# file: tensor-migrate.toml
[[rules]]
name = "mine/cumproduct"
call = "numpy.cumproduct(a)"
rewrite = "numpy.cumsum(a)"
"""


@pytest.fixture(autouse=True)
def _inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def outcomes(found):
    return [(each["line"], each["verdict"], each["applied"]) for each in found["findings"]]


def test_a_fix_is_verified_although_its_old_code_cannot_run(tmp_path):
    source = """
        # file: main.py
        import numpy as np
        for size in (2, 3, 4):
            np.cumproduct(np.arange(1, size))
        def never():
            return np.product([1, 2])
        """
    write(tmp_path, source)
    status, found = report("run", "--verify", COMMAND)
    assert (status, outcomes(found)) == (0, [(3, "verified", True), (5, "not run", True)])
    assert found["findings"][0]["evidence"]["calls"] == 3
    assert found["line_checks"]["runs"] == 1
    assert "np.prod([1, 2])" in snapshot(tmp_path)["main.py"]


def test_a_call_after_a_long_pause_still_counts(tmp_path):
    write(tmp_path, WRONG_RULE)
    source = """
        # file: main.py
        import time
        import numpy as np
        for values, pause in ([2, 2], 1), ([2, 2, 2], 0):
            products = np.cumproduct(np.array(values))
            time.sleep(pause)
        """
    write(tmp_path, source)
    status, found = report("run", "--ignore", "numpy/cumproduct", "--verify", COMMAND)
    assert (status, outcomes(found)) == (1, [(4, "differs", False)])
    assert found["findings"][0]["evidence"]["calls"] == 1


def test_a_fix_that_differs_is_dropped_and_its_script_shows_why(tmp_path):
    write(tmp_path, WRONG_RULE)
    source = "import numpy as np\nn = np.product([2, 3])\nnp.cumproduct(np.arange(1, n)).sum()\n"
    (tmp_path / "main.py").write_text(source)
    options = "--ignore", "numpy/cumproduct", "--verify", COMMAND
    printed = invoke("run", "--diff", *options).stderr
    assert "differs" in printed
    assert "whose fix the run contradicted" in printed

    status, found = report("run", *options)
    assert (status, outcomes(found)) == (1, [(2, "verified", True), (3, "differs", False)])
    assert snapshot(tmp_path)["main.py"] == source.replace("np.product", "np.prod")
    assert found["line_checks"]["runs"] == 2
    script = found["findings"][1]["evidence"]["script"]
    for text, fails in ((script, True), (script.replace("cumsum", "cumprod"), False)):
        done = subprocess.run([sys.executable, "-c", text], capture_output=True, text=True)
        assert (bool(done.returncode), "AssertionError" in done.stderr) == (fails, fails)


RECEIVERS = """
# file: main.py
import numpy as np
Range = type("Range", (), {"ptp": lambda self: "wide"})
def of_array(x):
    return x.ptp()
def of_other(x):
    return x.ptp()
def of_nothing(x):
    return x.ptp()
for function, value in ((of_array, np.arange(4)), (of_other, Range())):
    globals()[function.__name__](value)
"""


@pytest.mark.parametrize("unsafe", [[], ["--unsafe-fixes"]])
def test_an_unsafe_fix_is_written_once_the_run_confirms_it(tmp_path, unsafe):
    write(tmp_path, RECEIVERS)
    status, found = report("run", "--verify", COMMAND, *unsafe)
    assert status == 1
    assert [each["fix"] for each in found["findings"]] == ["unsafe"] * 3
    assert [each["applied"] for each in found["findings"]] == [True, False, bool(unsafe)]
    assert "Range" in str(found["findings"][1]["evidence"])
    assert subprocess.run(COMMAND.split(), check=False).returncode == 0


def test_a_run_finds_the_sites_that_a_namesake_hides(tmp_path):
    namesake = 'class Range:\n    def ptp(self):\n        return "wide"'
    write(tmp_path, re.sub("Range = .*", namesake, RECEIVERS))
    assert report("check")[1]["findings"] == []
    status, found = report("run", "--verify", COMMAND, "--unsafe-fixes")
    assert (status, outcomes(found)) == (0, [(6, "verified", True)])
    assert subprocess.run(COMMAND.split(), check=False).returncode == 0


def test_a_failing_command_does_not_block_what_it_confirmed(tmp_path):
    (tmp_path / "main.py").write_text("import numpy as np\nnp.product([2])\nraise SystemExit(3)\n")
    status, found = report("run", "--verify", COMMAND)
    assert (status, outcomes(found)) == (1, [(2, "verified", True)])
    assert found["line_checks"]["status"] == 3


def test_the_terminal_tells_of_a_failure_when_the_report_goes_to_a_file(tmp_path):
    (tmp_path / "main.py").write_text("import numpy as np\nnp.product([2])\nraise SystemExit(3)\n")
    printed = invoke("run", "--verify", COMMAND, "--format", "html", "-o", "report.html").stderr
    assert "The command failed with status 3.\nLine checks: 1 verified." in printed


def test_nothing_is_written_after_a_timeout(tmp_path):
    source = """
        # file: tensor-migrate.toml
        verify.timeout = 0.5
        # file: main.py
        import time, numpy as np
        time.sleep(60)
        np.product([2])
        """
    write(tmp_path, source)
    before = snapshot(tmp_path)
    result = invoke("run", "--verify", COMMAND)
    assert (result.exit_code, snapshot(tmp_path)) == (1, before)
    assert "more than 0.5 s" in result.stdout
