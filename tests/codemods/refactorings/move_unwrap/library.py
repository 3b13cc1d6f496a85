"""A small dispatcher whose caller and callee each test fills in."""

import textwrap

from codemods.codebase import Codebase
from codemods.refactorings.requests import MoveUnwrap
from migrate.sources import FileReader
from tests import projects

BOXES = """\
class Box:
    def __init__(self, value):
        self.value = value

    def __repr__(self):
        return f"Box({self.value!r})"


def unwrap(value):
    print("unwrap", value)
    return ("plain", value.value if isinstance(value, Box) else value)


def soft(value):
    if isinstance(value, (list, tuple)):
        return type(value)(soft(each) for each in value)
    return value.value if isinstance(value, Box) else value
"""


def build(root, body, signature="x, y", arguments="Box(1), Box(2)", header="name, *args", more=""):
    """Write a project in which `call` has this body, and `legacy` prints its parameters."""
    files = {
        "boxes.py": BOXES,
        "kernels.py": f"def legacy({signature}):\n"
        '    """Needs plain values."""\n'
        "    return sorted(locals().items())\n\n\n"
        "def native(*args, **kwargs):\n    return args, kwargs\n\n\n"
        'KERNELS = {"legacy": legacy, "native": native}\n' + textwrap.dedent(more),
        "dispatch.py": "from boxes import Box, soft, unwrap\nfrom kernels import KERNELS\n\n\n"
        f"def call({header}):\n    kernel = KERNELS[name]\n"
        + textwrap.indent(textwrap.dedent(body).strip(), "    ")
        + "\n",
        "main.py": "from boxes import Box\nfrom dispatch import call\n\n"
        + "".join(f'print(call("legacy", {each}))\n' for each in arguments.split(";")),
    }
    for name, text in files.items():
        (root / name).write_text(text)


def move(root, function="unwrap", caller="call", callees="legacy", *, unsafe=False):
    """Perform the request and write its result."""
    codebase = Codebase(root, sorted(root.rglob("*.py")), FileReader())
    request = MoveUnwrap(function, caller, tuple(callees.split(",")))
    outcome = request.perform(codebase, unsafe=unsafe)
    for path, draft in outcome.drafts.items():
        path.write_bytes(draft.text.encode())
    return outcome


def move_faithfully(root, *request, unsafe=False):
    """Move, and see that the program prints the same and that a second move does nothing."""
    before = projects.output(root)
    outcome = move(root, *request, unsafe=unsafe)
    assert not outcome.refused, [each.message for each in outcome.findings]
    assert outcome.drafts
    assert projects.output(root) == before
    again = move(root, *request)
    assert not again.findings
    assert not again.drafts
    return outcome


def refusal(root, *request):
    """The reasons for a move that must be refused."""
    outcome = move(root, *request)
    assert outcome.refused
    assert not outcome.drafts
    return " ".join(each.message for each in outcome.findings)
