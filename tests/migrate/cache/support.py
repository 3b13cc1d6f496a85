"""A project whose findings rest on other files, and the changes that may happen to it."""

from tests.commands import invoke

SETTINGS = "tensor-migrate.toml"
_EXCLUDE = 'exclude = ["vendored.py"]\n'
_RULE = '[[rules]]\nname = "own/old"\nrename = "mylib.old"\nrewrite = "mylib.{}"\n'
_NORM = "import torch\nlayer = torch.nn.utils.weight_norm(torch.nn.Linear(1, 1))\n"

FORMS = {
    "app.py": ["from compat import xp\nxp.product([1])\n"],
    "compat.py": ["import numpy as xp\n", "import other as xp\n", "import (\n", None],
    "outside.py": ["from vendored import xp\nxp.product([1])\n"],
    "vendored.py": ["import numpy as xp\n", "import other as xp\n", None],
    "pkg/relative.py": ["from .backend import xp\nxp.alltrue([1])\n"],
    "pkg/backend.py": ["import numpy as xp\n", None],
    "pkg/backend/__init__.py": [None, "xp = 1\n"],
    "pkg/__init__.py": ["", None],
    "far.py": ["from elsewhere import xp\nxp.sometrue([1])\n"],
    "lib/elsewhere.py": [None, "import numpy as xp\n"],
    "method.py": ["import numpy\ndef spread(x):\n    return x.ptp()\n"],
    "ranges.py": ["class Range: ...\n", "class Range:\n    def ptp(self): ...\n", None],
    "passes.py": ["from numpy import cumproduct\ncumproduct([1])\n"],
    "takes.py": [None, "from passes import cumproduct as running\n"],
    "norm.py": [_NORM],
    "saves.py": ["", "key = 'weight_g'\n", "def factor(layer):\n    return layer.weight_g\n"],
    "base.py": [
        "import numpy as np\nclass Base:\n    def make(self):\n        return np.zeros(2)\n"
        "    def spread(self):\n        return self.make().ptp()\n"
    ],
    "derived.py": [
        "",
        "from base import Base\nclass Derived(Base):\n    def make(self):\n        return self.x\n",
    ],
    "own.py": ["import mylib\nmylib.old()\n"],
    "quiet.py": [
        "import numpy\nnumpy.NaN\n",
        "import numpy\nnumpy.NaN  # tensor-migrate: ignore[numpy]\n",
        "x = 1  # tensor-migrate: ignore[nonsense]\n",
    ],
    "op.cpp": ['#include "types.h"\nbool f(Value x) { return x.type().is_cuda(); }\n'],
    "types.h": [
        "#include <ATen/ATen.h>\nusing Value = at::Tensor;\n",
        "struct Kind { bool is_cuda(); };\nstruct Value { Kind type(); };\n",
        None,
    ],
    SETTINGS: [
        _EXCLUDE + _RULE.format("new"),
        _EXCLUDE + _RULE.format("nes"),
        _EXCLUDE + 'ignore = ["numpy"]\n',
        _EXCLUDE + 'target = {torch = "1.7"}\n' + _RULE.format("new"),
        _EXCLUDE + _RULE.format("new") + '[per-file-ignores]\n"app.py" = ["numpy"]\n',
    ],
}
"""What each file may hold, the first at the start. None means that it is missing."""


def put(file, text):
    """Write a file, or remove it if the text is None."""
    if text is None:
        file.unlink(missing_ok=True)
    else:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)


def start(root):
    for name, forms in FORMS.items():
        put(root / name, forms[0])


def outcome(*arguments):
    """All that a command shows."""
    result = invoke(*arguments)
    return result.exit_code, result.stdout, result.stderr


def assert_as_without_cache(*arguments):
    """Return what the command shows, which is the same with the cache."""
    expected = outcome(*arguments, "--no-cache")
    assert outcome(*arguments) == expected
    return expected
