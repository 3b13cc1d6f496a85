from pathlib import Path

import pytest

from codemods.edits import Draft
from codemods.model import Import
from codemods.python.imports import settle_imports


def settled(text, imports=(), releases=()):
    return settle_imports(Path("/nowhere/m.py"), Draft(text), imports, releases).text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("from m import a, b, c\nb\n", "from m import b\nb\n"),
        ("from m import b, a, c\nb\n", "from m import b\nb\n"),
        (
            "from m import (\n    a,  # why\n    b,\n)\nb\n",
            "from m import (\n    # why\n    b,\n)\nb\n",
        ),
        ("from m import (b,\n               c)\nb\n", "from m import (b)\nb\n"),
        ("import a; import b; import c\nb\n", "import b\nb\n"),
        ("try:\n    import a\nfinally:\n    pass\n", "try:\n    pass\nfinally:\n    pass\n"),
        ("import a\n__all__ = ['a']\n", None),
        ("from m import a\nx: 'list[a]'\n", None),
        ("from m import a as a\n", None),
    ],
)
def test_released_imports_go_when_unused(before, after):
    assert settled(before, releases="abc") == (after or before)


@pytest.mark.parametrize(
    ("before", "need", "after"),
    [
        ("#!/bin/x\nmath\n", Import("math"), "#!/bin/x\nimport math\n\nmath\n"),
        ('"""Doc."""\r\nmath', Import("math"), '"""Doc."""\r\n\r\nimport math\r\nmath'),
        ("import numpy\nmath\n", Import("math"), "import math\n\nimport numpy\nmath\n"),
        ("from m import a, c\nb\n", Import("m", "b"), "from m import a, b, c\nb\n"),
        (
            "from m import (\n    a,\n)\nb\n",
            Import("m", "b"),
            "from m import (\n    a,\n    b,\n)\nb\n",
        ),
        (
            "import os\nb\nfrom m import a\n",
            Import("m", "b"),
            "import os\n\nfrom m import b\nb\nfrom m import a\n",
        ),
    ],
)
def test_imports_go_where_they_belong(before, need, after):
    assert settled(before, [need]) == after
