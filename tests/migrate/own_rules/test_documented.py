"""The worked example of docs/rules.md, taken from the page."""

import re
import sys
import tomllib
from pathlib import Path

import pytest

from tests.commands import invoke, report

PAGE = (Path(__file__).parents[3] / "docs/rules.md").read_text(encoding="utf-8")
FILES = re.findall(r"`([\w/]+\.(?:py|toml))`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture(autouse=True)
def library(write):
    for name, text in FILES:
        write(name, text)


def test_the_session_prints_what_the_page_shows():
    command, output = re.search(
        r"```console\n\$ tensor-migrate (.*?)\n(.*?)```", PAGE, re.S
    ).groups()
    result = invoke(*command.split())
    assert (result.exit_code, result.stdout) == (0, output)


def test_the_shipped_file_migrates_a_user_without_importing_the_library(write, install):
    points = tomllib.loads(dict(FILES)["pyproject.toml"])["project"]["entry-points"]
    install(points["tensor_migrate.rules"]["mylib"])
    app = write("app.py", "import mylib as m\nprint(m.norm(p=1, x=[2]))\n")
    assert invoke("run", "app.py", "--select", "mylib").exit_code == 0
    assert app.read_text() == "import mylib as m\nprint(m.vector_norm([2], ord=1))\n"
    assert "mylib" not in sys.modules


def test_the_python_rule_passes_its_example_and_decides_by_call(write, install):
    install(re.search(r'With `mylib = "(.*?)"`', PAGE)[1])
    status, tested = report("rules", "--test", "mylib")
    assert status == 0
    assert tested["rules"][0]["examples"][0]["evidence"] == ["line checks", "expected value"]
    write("app.py", "from mylib import norm\nnorm(x)\nnorm(x, p)\nnorm(x, p=0)\n")
    findings = report("check", "app.py", "--select", "mylib")[1]["findings"]
    assert [each["fix"] for each in findings] == ["safe", "unsafe", "manual"]


def test_the_python_rule_leaves_a_fallback_alone(write, install):
    install("mylib.migration:norm")
    guard = "try:\n    from mylib import vector_norm as f\nexcept ImportError:\n"
    write("app.py", f"{guard}    from mylib import norm as f\n")
    assert report("check", "app.py")[1]["findings"] == []
