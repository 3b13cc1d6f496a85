import shutil

import pytest

from tests.commands import invoke
from tests.migrate.report.reading import apply_fixes, sarif_run, span
from tests.projects import output, snapshot, write

RULES = """
# file: tensor-migrate.toml
[[rules]]
name = "old/root"
call = "old.root(x)"
rewrite = "math.sqrt(x)"
[[rules]]
name = "old/minus"
call = "old.minus(a, b)"
rewrite = "operator.sub(b, a)"
fix = "unsafe"
# file: old.py
root = lambda x: x ** 0.5
minus = lambda a, b: b - a
"""
PROGRAM = """\
import old
from old import root

print("😀", root(16.0))
print(old.minus(old.minus(1, 5), root(4.0)))
print(old.root(
    9.0,
))
"""


def results(*arguments):
    return sarif_run(invoke(*arguments, "--format", "sarif").stdout)["results"]


def fixed_copy(project, found):
    copy = project.with_name(f"{project.name}-fixed")
    shutil.copytree(project, copy, dirs_exist_ok=True)
    apply_fixes(found, project, copy)
    return copy


@pytest.mark.parametrize(("newline", "mark"), [("\n", ""), ("\r\n", "\ufeff")])
def test_each_fix_works_alone_and_brings_its_imports(project, newline, mark):
    write(project, RULES)
    text = PROGRAM.replace("\n", newline)
    (project / "main.py").write_bytes((mark + text).encode())
    found = results("check", "--select", "old")
    assert len(found) == 5
    for result in found:
        start, end = span(text, result["locations"][0]["physicalLocation"]["region"])
        assert text[start:end].startswith(("root", "old."))
        copy = fixed_copy(project, [result])
        assert output(copy) == output(project)
        assert len(results("check", copy, "--select", "old")) < len(found)


def test_all_fixes_together_are_what_run_writes(project):
    write(project, f"{RULES}# file: main.py\n{PROGRAM}")
    found = results("run", "--select", "old", "--unsafe-fixes", "--diff")
    copy = fixed_copy(project, found)
    invoke("run", "--select", "old", "--unsafe-fixes")
    assert snapshot(copy) == snapshot(project)


def test_each_fix_brings_its_helper(project):
    (project / "main.py").write_text(
        "import numpy as np\n"
        "for call in (lambda: np.issctype(int), lambda: np.issctype(1)):\n"
        "    try: print(call())\n"
        "    except AttributeError: print('old')\n"
    )
    found = results("check", "--select", "numpy")
    printed = [output(fixed_copy(project, [result])) for result in found]
    assert printed == ["True\nold\n", "old\nFalse\n"]


def test_a_safe_fix_holds_no_unsafe_one(project):
    write(project, f"{RULES}# file: main.py\n{PROGRAM}")
    safe = [e for e in results("check", "--select", "old") if e["properties"]["fix"] == "safe"]
    assert "operator" not in snapshot(fixed_copy(project, safe))["main.py"]


@pytest.mark.parametrize(
    "code",
    [
        "from numpy import product\nprint(product([2, 3]) * product([1]))\n",
        "from numpy import Inf, NaN, product\nprint(min(product([2, 3]), Inf))\n",
        "from numpy import (\n    float,\n    int,\n)\nprint(int(float(6)))\n",
        "from numpy.lib import pad, shape_base\nprint(shape_base.tile(pad([3], 1), 2).sum())\n",
    ],
)
def test_a_name_that_no_longer_imports_goes_with_all_its_uses(project, code):
    (project / "main.py").write_text(code)
    found = results("check", "--select", "numpy")
    assert {output(fixed_copy(project, [result])) for result in found} == {"6\n"}


def test_a_fix_that_very_many_sites_share_is_listed_once(project):
    write(project, RULES + "# file: main.py\nfrom old import root\n" + "root(1)\n" * 51)
    found = results("check", "--select", "old")
    assert ["fixes" in each for each in found] == [True] + [False] * 50


def test_the_fix_of_a_refactoring_is_the_whole_change(project):
    write(
        project,
        """
        # file: lib.py
        class A:
            def old(self):
                return 7
        # file: main.py
        from lib import A
        print(A().old())
        """,
    )
    for result in results("rename-method", "A.old", "new", "--diff"):
        copy = fixed_copy(project, [result])
        assert output(copy) == "7\n"
        assert "old" not in "".join(snapshot(copy).values())


def test_a_cpp_fix_brings_its_include(project):
    (project / "a b#.cpp").write_text(
        "#include <THC/THC.h>\nvoid f() {\n  THCudaCheck(cudaGetLastError());\n}\n"
    )
    found = [each for each in results("check") if "THCudaCheck" in each["message"]["text"]]
    location = found[0]["locations"][0]["physicalLocation"]["artifactLocation"]
    assert location == {"uri": "a%20b%23.cpp", "uriBaseId": "%SRCROOT%"}
    text = (fixed_copy(project, found) / "a b#.cpp").read_text()
    assert "CUDA_CHECK(cudaGetLastError())" in text
    assert "Exception" in text


def test_rules_are_described_and_errors_are_notifications(project):
    write(project, "# file: a.py\nimport numpy\nnumpy.product\n# file: b.py\nnumpy.product(\n")
    run = sarif_run(invoke("check", "--format", "sarif").stdout)
    (result,), (invocation,) = run["results"], run["invocations"]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"] == "numpy/product"
    assert rule["shortDescription"]["text"] in invoke("rules", "numpy").stdout
    assert not invocation["executionSuccessful"]
    assert "b.py" in str(invocation["toolExecutionNotifications"])
