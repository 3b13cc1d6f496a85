"""Whether leaving an expression out changes nothing."""

from __future__ import annotations

import ast
import re

from codemods.python.module import Module
from codemods.python.project import Project

_PLAIN = (
    *(ast.Constant, ast.Name, ast.Tuple, ast.List, ast.Set, ast.Dict, ast.keyword),
    *(ast.BoolOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.BinOp),
    *(ast.expr_context, ast.boolop, ast.unaryop, ast.cmpop, ast.operator),
)
_PURE_CALLS = {
    *(f"builtins.{name}" for name in ("bool", "len", "isinstance", "callable", "object", "range")),
    *("re.compile", "logging.getLogger", "typing.TypeVar", "collections.namedtuple"),
    *("random.Random", "numpy.random.default_rng", "numpy.random.RandomState"),
}
# These would use up an iterator, so they count only when they are given displays.
_COLLECTORS = {f"builtins.{name}" for name in ("frozenset", "set", "tuple", "list", "dict")}


def is_inert(project: Project, module: Module, node: ast.AST) -> bool:
    """Whether evaluating the node has no effect. Operators are trusted; properties are not."""
    parts = list(ast.iter_child_nodes(node))
    match node:
        case ast.Lambda(args=arguments):
            parts = [*arguments.defaults, *filter(None, arguments.kw_defaults)]
        case ast.Attribute(attr=name):
            if any(project.codebase.matching(name, rf"@.*\s+def\s+{re.escape(name)}\b")):
                return False
        case ast.Call(func, arguments, keywords):
            symbol = project.resolve(module, func)
            is_display = all(isinstance(each, ast.Tuple | ast.List | ast.Set) for each in arguments)
            known = _PURE_CALLS | _COLLECTORS if is_display else _PURE_CALLS
            if symbol is None or symbol.name not in known:
                return False
            parts = [*arguments, *keywords]
        case _ if not isinstance(node, _PLAIN):
            return False
    return all(is_inert(project, module, each) for each in parts)
