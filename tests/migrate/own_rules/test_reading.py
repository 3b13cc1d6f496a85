import re

import pytest

from migrate.errors import UserError
from tests.commands import invoke, report

RULE = '[[rules]]\nname = "lib/old"\ncall = "lib.old(x)"\nrewrite = "lib.new(x)"\n'


def found(*arguments):
    return [each["rule"] for each in report("check", *arguments)[1]["findings"]]


def test_a_file_with_a_bom_and_crlf_is_added_by_the_option(write):
    write("r.toml", f"\ufeffversion = 1\n{RULE}".replace("\n", "\r\n"))
    app = write("app.py", "import lib\nlib.old(1)\n")
    assert found() == []
    assert invoke("run", "--rules", "r.toml").exit_code == 0
    assert app.read_text() == "import lib\nlib.new(1)\n"


def test_rule_files_are_relative_to_the_settings_and_count_once(write):
    write("project/pyproject.toml", '[tool.tensor-migrate]\nrule-files = ["m/r.toml"]\n')
    write("project/m/r.toml", RULE)
    write("project/app.py", "import lib\nlib.old(1)\n")
    assert found("project") == found("project", "--rules", "project/m/r.toml") == ["lib/old"]


def test_a_rule_is_explained_with_its_examples(write):
    write("r.toml", RULE + 'examples = ["import lib\\nlib.old([1])"]\n')
    shown = invoke("rules", "lib/old", "--rules", "r.toml").stdout
    assert (
        "Before:\n    import lib\n    lib.old([1])\nAfter:\n    import lib\n    lib.new([1])"
        in shown
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2\nnews = 1", "cannot read version 2"),
        (RULE.replace("[[rules", "[[rule"), "unknown key `rule`; did you mean `rules`?"),
        (
            RULE + "example = []",
            "rule 1 (lib/old): unknown key `example`; did you mean `examples`?",
        ),
        (RULE + 'examples = "x"', "`examples` must be an array"),
        (RULE + 'examples = [{ befor = "x" }]', "example 1: unknown key `befor`; did you mean"),
        (RULE + 'examples = [{ after = "x" }]', "example 1 needs `before`"),
        (RULE * 2, "there is already a rule `lib/old`"),
        (RULE.replace("lib/old", "torch/symeig"), "already a rule `torch/symeig` (built in)"),
    ],
)
def test_mistakes_name_the_file(write, text, message):
    write("r.toml", text)
    with pytest.raises(UserError, match=rf"r\.toml: .*{re.escape(message)}"):
        invoke("check", "--rules", "r.toml")


def test_a_plan_sees_the_configured_files(write):
    write("tensor-migrate.toml", 'rule-files = ["r.toml"]\n')
    write("r.toml", RULE)
    write("plan.toml", 'version = 1\n[[steps]]\nselect = ["lib"]\n')
    app = write("app.py", "import lib\nlib.old(1)\n")
    assert invoke("apply", "plan.toml").exit_code == 0
    assert app.read_text() == "import lib\nlib.new(1)\n"
