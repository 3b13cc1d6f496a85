"""`random_integers`, whose upper end is included."""

import ast
from collections.abc import Iterator

from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import Call, Decision, Example, Fate, Rewrite, upgrade
from codemods.python.upgrades.searches import Site, search

_RANDOM_INTEGERS = """
def _random_integers(low, high=None, size=None):
    if high is None:
        low, high = 1, low
    return numpy.random.randint(low, int(high) + 1, size)
"""


@upgrade(
    "numpy/random.random_integers",
    "numpy.random.random_integers(low, high=None, size=None)",
    fate=Fate.DEPRECATED,
    becomes=["numpy.random.randint"],
    examples=[
        Example(
            "np.random.random_integers(3, size=9), np.random.random_integers(-2, 0, 9)", "1.19"
        ),
        Example("np.random.random_integers(0, len(v), (2, 9))", "1.26"),
        Example("[np.random.random_integers(2, high, 9) for high in (None, np.int8(127))]", "1.26"),
    ],
)
def random_integers(call: Call) -> Decision:
    """`randint` replaces `random_integers`, but leaves out its upper end."""
    size = call.forward("size")
    if call.literal("high") is None:
        return f"numpy.random.randint(1, {_successor(call, 'low')}{size})"
    if not _is_number(call, call.argument("high")):
        return Rewrite("_random_integers(low, high, size)", helper=_RANDOM_INTEGERS)
    return f"numpy.random.randint(low, {_successor(call, 'high')}{size})"


def _is_number(call: Call, node: ast.expr | None) -> bool:
    """Whether an upper end is certainly not None."""
    if isinstance(node, ast.Name):
        bindings = call.module.scopes.reaching(node.id, node)
        values = [call.module.assigned_value(each.node) for each in bindings]
    else:
        values = [node]
    return bool(values) and all(
        isinstance(each, ast.BinOp | ast.UnaryOp)
        or (isinstance(each, ast.Constant) and each.value is not None)
        or (isinstance(each, ast.Call) and ast.unparse(each.func) in ("len", "int"))
        for each in values
    )


def _successor(call: Call, name: str) -> str:
    value, facts = call.literal(name), call.facts(name)
    if isinstance(value, int):
        return str(value + 1)
    is_python_int = facts.family == "number" and facts.kind == "int"
    return f"{name} + 1" if is_python_int else f"int({name}) + 1"


@search("numpy/RandomState.random_integers", "random_integers", fate=Fate.DEPRECATED)
def method(project: Project, module: Module) -> Iterator[Site]:
    """The method `random_integers` of `RandomState` is deprecated."""
    if any(project.codebase.holding("random_integers", r"def\s+random_integers\b")):
        return
    for node in module.attributes.get("random_integers", ()):
        is_imported = any(each.node is None for each in project.candidates(module, node.value))
        if module.call_of(node) and not is_imported:
            yield Site(node, advice="call `randint(low, high + 1)`, or `randint(1, n + 1)`")
