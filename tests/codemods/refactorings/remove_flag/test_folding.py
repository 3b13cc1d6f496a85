"""What the body of a function becomes. It is run before and after."""

import textwrap

import pytest

from tests import projects
from tests.commands import report

PROGRAM = """\
n = 0
def say(x):
    print("say", x)
    return x
def f(a, flag={value}):
{body}
for a in (0, 1, 2):
    result = f(a)
    print(list(result) if hasattr(result, "send") else result, n)
"""
BODIES = [
    (
        "True",
        "if flag:  # new\n    # why\n    say(1)\nelse:\n    # old\n    say(2)",
        "# new\n# why\nsay(1)",
    ),
    ("False", "if flag: say(1)\nelse: say(2); say(3)", "say(2); say(3)"),
    ("False", "if flag:\n    say(1)\nelif a:\n    say(2)", "if a:\n    say(2)"),
    (
        "True",
        "if a:\n    say(1)\nelif flag:\n    say(2)\nelse:\n    say(3)",
        "if a:\n    say(1)\nelse:\n    say(2)",
    ),
    ("False", "if a:\n    say(1)\nelse:\n    if flag:\n        say(2)", "if a:\n    say(1)"),
    ("False", "if flag:\n    say(1)", "pass"),
    ("False", "say(0)\n\nif flag:\n    say(1)\n\nsay(2)", "say(0)\n\nsay(2)"),
    ("False", "if say(a) and flag:\n    say(1)\nelse:\n    say(2)", "say(a)\nsay(2)"),
    ("False", "if a and say(a) and flag:\n    say(1)", "if a:\n    say(a)"),
    (
        "True",
        "if a:\n    say(1)\nelif say(2) or flag:\n    say(3)",
        "if a:\n    say(1)\nelse:\n    say(2)\n    say(3)",
    ),
    ("True", "if (a and flag):\n    return a and flag", "if a:\n    return a and True"),
    (
        "True",
        "if a and (flag) and a > 1:\n    return 2 * (a + 1 if flag else 0)",
        "if a and a > 1:\n    return 2 * (a + 1)",
    ),
    ("True", "return 1 if say(a) or flag else 2", "say(a)\nreturn 1"),
    ("True", "if flag:\n    return 1\n\n# slow\nsay(2)\nreturn 3", "return 1"),
    (
        "True",
        "assert flag\nwhile not flag:\n    say(1)\nreturn [x for x in (a,) if flag if x]",
        "return [x for x in (a,) if x]",
    ),
    ("True", "slow = not flag\ncopy = bool(slow)\nreturn 1 if copy else 2", "return 2"),
    ("None", "if flag is None:\n    flag = say(a)\nreturn flag", "flag = say(a)\nreturn flag"),
    (
        "'x'",
        "if flag in ('x', 'y') and flag != 'z':\n    return f\"{flag=} {flag}\"",
        "return f\"flag={'x'!r} {'x'}\"",
    ),
    ("1", "return 1 if isinstance(flag, (str, bool)) else 2", "return 2"),
    (
        "True",
        "if (\n    a  # why\n    and flag\n):\n    say(1)",
        "if (\n    a  # why\n):\n    say(1)",
    ),
    ("False", "def inner():\n    say(1)\nif flag:\n    inner()\nsay(2)", "say(2)"),
    ("-1", "return flag ** 2, flag.real", "return (-1) ** 2, (-1).real"),
    (
        "2",
        "match flag:\n    case 1:\n        say(1)\n"
        "    case 2 | 3:\n        say(2)\n    case _:\n        say(3)",
        "say(2)",
    ),
    ("False", "if flag:\n    yield 1\nsay(2)", "yield from ()\nsay(2)"),
    ("False", "if flag:\n    global n\nn = a", "global n\nn = a"),
    (
        "False",
        "if flag:\n    n = 5\ntry:\n    return n\nexcept NameError:\n    return -1",
        "n: object\ntry:\n    return n\nexcept NameError:\n    return -1",
    ),
    (
        "True",
        "if True:\n    print(flag)\nif flag:\n    return 1 or a",
        "if True:\n    print(True)\nreturn 1 or a",
    ),
    ("True", "if flag:\n    return '''a\n        b'''", "return '''a\n        b'''"),
]


def program(value, body, unit, newline):
    lines = textwrap.indent(body, "    ").replace("    ", unit)
    return PROGRAM.replace("    ", unit).format(value=value, body=lines).replace("\n", newline)


@pytest.mark.parametrize(("unit", "newline"), [("    ", "\n"), ("\t", "\r\n")])
@pytest.mark.parametrize(("value", "before", "after"), BODIES)
def test_body(tmp_path, value, before, after, unit, newline):
    (tmp_path / "main.py").write_bytes(program(value, before, unit, newline).encode())
    printed = projects.output(tmp_path)
    status, _ = report("remove-flag", f"f.flag={value}", tmp_path)
    expected = program(value, after, unit, newline).replace(f", flag={value}", "")
    assert (status, projects.snapshot(tmp_path)["main.py"]) == (0, expected)
    assert projects.output(tmp_path) == printed
