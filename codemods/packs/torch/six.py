"""`torch._six`, which bridged Python 2 and 3."""

import ast
from collections.abc import Iterator

from codemods.model import Fix
from codemods.python import layout
from codemods.python.imports import import_of
from codemods.python.module import Module
from codemods.python.project import Project, from_module
from codemods.python.reexports import is_reexported
from codemods.python.scopes import bound_name
from codemods.python.upgrades import Example, Renamed
from codemods.python.upgrades.searches import Site, search

_SIX = "torch._six"
_EQUIVALENTS = {
    "string_classes": "(str, bytes)",
    "int_classes": "int",
    "container_abcs": "collections.abc",
    "inf": "math.inf",
    "nan": "math.nan",
    "queue": "queue",
    "builtins": "builtins",
    "StringIO": "io.StringIO",
    "FileNotFoundError": "FileNotFoundError",
    "imap": "map",
    "exec_": "exec",
    "PY2": "False",
    "PY3": "True",
    "PY37": "True",
}
_BY_HAND = {
    "with_metaclass": "list the bases, and then `metaclass=`",
    "raise_from": "write `raise ... from ...`",
    "istuple": "use `isinstance(value, tuple)`",
    "bind_method": "set the attribute of the class",
    "get_function_from_type": "use `getattr(cls, name, None)`",
}
_EXAMPLES = {
    "string_classes": "[isinstance(x, torch._six.string_classes) for x in ('a', b'a', 1)]",
    "PY2": "torch._six.PY2",
    "PY3": "torch._six.PY3",
    "PY37": "torch._six.PY37",
}

RULES = [
    Renamed(
        name=f"torch/_six.{name}",
        summary=f"`{_SIX}` is gone; its `{name}` is `{new}`.",
        old=f"{_SIX}.{name}",
        new=new,
        examples=[Example(_EXAMPLES[name], "1.4")] if name in _EXAMPLES else (),
    )
    for name, new in _EQUIVALENTS.items()
] + [
    Renamed(
        name=f"torch/_six.{name}",
        summary=f"`{_SIX}` is gone; for `{name}`, {advice}.",
        old=f"{_SIX}.{name}",
        new=None,
    )
    for name, advice in _BY_HAND.items()
]


@search("torch/_six", "_six")
def six_import(project: Project, module: Module) -> Iterator[Site]:
    """`torch._six` is gone, and so its import goes."""
    for alias in module.nodes(ast.alias):
        statement = module.statement(alias)
        if isinstance(statement, ast.ImportFrom) and from_module(statement) == _SIX:
            if alias.name == "*":
                yield from _star(module, statement)
        elif isinstance(statement, ast.Import) and alias.name == _SIX and not alias.asname:
            yield Site(alias, _package_alone(module, statement, alias))
        elif _binds_six(statement, alias):
            is_global = module.scopes.around(alias).parent is None
            if is_global and is_reexported(project, module, bound_name(alias)):
                yield Site(alias, advice="remove it once no other file imports it from here")
            else:
                yield from _unless_freed_by_uses(module, alias)


def _binds_six(statement: ast.stmt, alias: ast.alias) -> bool:
    prefix = f"{from_module(statement)}." if isinstance(statement, ast.ImportFrom) else ""
    return prefix + alias.name == _SIX


def _package_alone(module: Module, statement: ast.Import, alias: ast.alias) -> Fix:
    """`import torch._six` also binds `torch`, which the file may need."""
    block = module.block(statement)
    is_repeated = any(
        (found := import_of(module, other)).bound_name == "torch" and found.module != _SIX
        for earlier in block[: block.index(statement)]
        if isinstance(earlier, ast.Import)
        for other in earlier.names
    )
    if is_repeated and len(statement.names) == 1:
        return Fix(tuple(layout.remove_statements(module, [statement])))
    return Fix((module.replace(alias, "torch"),))


def _unless_freed_by_uses(module: Module, alias: ast.alias) -> Iterator[Site]:
    name, scopes = bound_name(alias), module.scopes
    uses = scopes.references(name, scopes.owner(name, alias))
    if not uses:
        yield Site(alias, Fix((), releases=(name,)))
    elif any(getattr(module.parent(use), "attr", None) not in _EQUIVALENTS for use in uses):
        yield Site(alias, advice="replace its remaining uses first")


def _star(module: Module, statement: ast.ImportFrom) -> Iterator[Site]:
    """A star import goes once the rules for its names have nothing left to do."""
    offered = {*_EQUIVALENTS, *_BY_HAND} - {"FileNotFoundError"} - module.globals.keys()
    used = {
        name
        for name in offered
        for node in module.names.get(name, ())
        if module.scopes.owner(name, node) is None
    }
    if not used:
        yield Site(statement, Fix(tuple(layout.remove_statements(module, [statement]))))
    elif used & _BY_HAND.keys():
        yield Site(statement, advice="replace its remaining uses first")
