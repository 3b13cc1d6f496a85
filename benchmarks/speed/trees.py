"""Generated code with a known number of sites, each of which has a safe fix."""

import itertools
import textwrap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Site:
    """The body of a function `(data, size)` that holds one site, and the import that it needs."""

    body: str
    needs: str = "import numpy as np"


def _torch(body: str) -> Site:
    return Site(body, "import torch")


RENAMES = (
    Site("values = np.asarray(data)\nreturn np.where(values > size, np.NaN, values)"),
    Site("out = np.zeros((size, 3), dtype=np.float_)\nout[:] = data\nreturn out"),
    Site("total = np.product(np.shape(data))\nreturn total // size"),
    Site("return np.arange(size).astype(np.int) + data"),
    _torch("layer = torch.nn.Linear(size, size)\ntorch.nn.init.xavier_uniform(layer.weight)"),
)
CALLS = (
    Site("ordered = np.msort(np.asarray(data))\nreturn ordered[:size]"),
    Site("peak = np.asscalar(np.array([size]))\nreturn peak + len(data)"),
    _torch("q, r = torch.qr(data, some=False)\nreturn q[:size] @ r"),
    _torch("gram = data @ data.t()\nreturn torch.cholesky(\n    gram,  # symmetric\n    True,\n)"),
    _torch("values, vectors = torch.symeig(data, eigenvectors=True)\nreturn vectors * values"),
)
METHODS = (
    Site("grid = np.array(data).reshape(size, -1)\nreturn grid.ptp(axis=0)"),
    Site("packed = np.ones(size) * np.asarray(data)\nreturn packed.tostring()"),
    _torch("state = torch.zeros(size)\nstate.add_(0.5, torch.as_tensor(data))\nreturn state"),
)
FROM_IMPORTS = (
    Site("return cumproduct(data)[:size]", "from numpy import cumproduct"),
    Site("return isinstance(data, string_classes)", "from torch._six import string_classes"),
)
NEW_IMPORTS = (
    Site("return np.math.factorial(size) * np.sum(data)"),
    Site("with open(data, 'rb') as file:\n    return np.loads(file.read(size))"),
)
HELPERS = (_torch("solution = torch.solve(data.mean(0), data.std(0))\nreturn solution, size"),)
MIX = (*RENAMES, *CALLS, *METHODS, *FROM_IMPORTS, *NEW_IMPORTS, *HELPERS)

_ORDINARY = '''\
def summary_{number}(records, limit={number}):
    """Count the records of each kind."""
    counts = {{}}
    for record in records[:limit]:
        counts[record.kind] = counts.get(record.kind, 0) + 1
    return sorted(counts.items())
'''


def project(files: int, per_file: int, kinds: Sequence[Site] = MIX) -> dict[str, str]:
    """Packages of 25 modules each, in which the kinds of site take turns."""
    sites = itertools.cycle(kinds)
    texts = {"app/__init__.py": ""}
    for number in range(files):
        package = f"app/part_{number // 25}"
        texts[f"{package}/__init__.py"] = ""
        texts[f"{package}/module_{number}.py"] = _module(number, sites, per_file)
    return texts


def _module(number: int, source: Iterator[Site], count: int) -> str:
    sites = list(itertools.islice(source, count))
    imports = "\n".join(sorted({site.needs for site in sites}, reverse=True))
    parts = [f'"""Stage {number} of the pipeline."""\n\n{imports}\n']
    for index, site in enumerate(sites):
        body = textwrap.indent(site.body, "    ")
        parts += [f"def step_{index}(data, size={number}):\n{body}\n"]
        parts += [_ORDINARY.format(number=index)]
    return "\n\n".join(parts)


_EXPRESSIONS = (
    "np.product(x)",
    "np.NaN",
    "np.msort(x)",
    "torch.cholesky(t, True)",
    "np.ones(3).ptp()",
)
_HEAD = "import numpy as np\nimport torch\n\nx, t = np.ones(3), torch.eye(3)\n"


def layout(each: str, before: str = "", after: str = "") -> Callable[[int], str]:
    """A file that repeats a piece, with `{n}` for its number and `{site}` for an old expression."""

    def text(count: int) -> str:
        sites = zip(range(count), itertools.cycle(_EXPRESSIONS))
        return _HEAD + before + "".join(each.format(n=n, site=site) for n, site in sites) + after

    return text


LAYOUTS = {
    "statements at top level": layout("v{n} = {site}\n"),
    "statements in one function": layout("    v{n} = {site}\n", "def f():\n"),
    "a function each": layout("def f{n}():\n    return {site}\n"),
    "one variable assigned again": layout("    x = x + {site}\n", "def f(x):\n"),
    "one sum": layout("    + {site}\n", "v = (0\n", ")\n"),
    "one list": layout("    {site},\n", "v = [\n", "]\n"),
    "one dictionary": layout("    'k{n}': {site},\n", "v = {\n", "}\n"),
    "one line": layout("{site}, ", "v = [", "]\n"),
    "one line that is not ASCII": layout("('größe', {site}), ", "v = [", "]\n"),
    "an `elif` chain": layout("elif k == {n}:\n    v = {site}\n", "if k < 0:\n    pass\n"),
}
"""Ways to put any number of sites into one file."""
