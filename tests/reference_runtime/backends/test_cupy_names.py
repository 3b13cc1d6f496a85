"""Reads the runtime's source, and checks each use of an array library against the installed CuPy.

Unlike a run on the stand-in, this also covers the paths that no test takes.
"""

import ast
import inspect
from functools import reduce
from pathlib import Path

import numpy as np
import pytest

import reference_runtime
from reference_runtime.backends.cuda.namespace import Overlay, numpy_namespace

cupy, cupyx = pytest.importorskip("cupy"), pytest.importorskip("cupyx")

from tests.reference_runtime.backends.stand_in.surface import signature  # noqa: E402

ROOT = Path(reference_runtime.__file__).parent
LIBRARIES = {"xp": numpy_namespace(cupy, cupyx), "cupy": cupy, "cupyx": cupyx}
ARRAY_KEYWORDS = {"initial", "where", "stable", "kind", "mode", "casting", "keepdims"}
"""Keywords that mark a method call as one on an array, whose receiver the source does not name."""


def library_path(node):
    """Return `["xp", "linalg", "inv"]` for `backend.xp.linalg.inv`, or None for other code."""
    path = []
    while isinstance(node, ast.Attribute | ast.Name):
        path.insert(0, node.attr if isinstance(node, ast.Attribute) else node.id)
        if path[0].lstrip("_") in LIBRARIES:
            return [path[0].lstrip("_"), *path[1:]]
        node = getattr(node, "value", None)
    return None


def resolve(path):
    return reduce(getattr, path[1:], LIBRARIES[path[0]])


def check_arguments(function, call, receivers=0):
    if isinstance(function, Overlay):
        function = function.__wrapped__
    if inspect.isbuiltin(function) and hasattr(function, "__self__"):
        unbound = getattr(type(function.__self__), function.__name__, None)
        function, receivers = (unbound, 1) if unbound else (function, 0)
    if inspect.isclass(function) or function is getattr(
        np, getattr(function, "__name__", ""), None
    ):
        return
    positional = receivers + sum(not isinstance(each, ast.Starred) for each in call.args)
    keywords = dict.fromkeys(each.arg for each in call.keywords if each.arg)
    signature(function).bind_partial(*range(positional), **keywords)


def check_node(node):
    if isinstance(node, ast.Attribute) and (path := library_path(node)):
        resolve(path)
    elif isinstance(node, ast.Call) and (path := library_path(node.func)):
        check_arguments(resolve(path), node)
    elif isinstance(node, ast.Call) and is_array_method(node):
        check_arguments(getattr(cupy.ndarray, node.func.attr), node, receivers=1)


def is_array_method(call):
    return (
        isinstance(call.func, ast.Attribute)
        and hasattr(np.ndarray, call.func.attr)
        and ast.unparse(call.func.value) != "np"
        and any(each.arg in ARRAY_KEYWORDS for each in call.keywords)
    )


def problems(source):
    found = {}
    for node in ast.walk(ast.parse(source)):
        try:
            check_node(node)
        except (AttributeError, TypeError) as error:
            found.setdefault(node.lineno, f"{ast.unparse(node)}: {error}")
    return found


def test_the_runtime_uses_only_what_cupy_has():
    found = [
        f"{path.relative_to(ROOT)}:{line}: {problem}"
        for path in sorted(ROOT.rglob("*.py"))
        for line, problem in problems(path.read_text(encoding="utf-8")).items()
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "source",
    [
        "xp.busday_count",
        "call.backend.xp.linalg.multi_dot(a)",
        "xp.add(a, b, where=mask)",
        "xp.nansum(a, initial=0)",
        "xp.einsum('i', a, out=b)",
        "xp.subtract.accumulate(a, 0, None, None, None)",
        "xp.maximum.accumulate(a, initial=0)",
        "self._cupy.sort(a, stable=True)",
        "a.max(initial=0)",
    ],
)
def test_the_check_finds(source):
    assert problems(source)
