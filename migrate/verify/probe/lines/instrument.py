"""Adds calls of the monitor, `M` below, to the tree of a file.

    site       M.end(M.begin(id, ..., lambda: variable, ...) if M.wants(id) else None, site)
    statement  with M.around(M.begin(...) if M.wants(id) else None): statement
    operand    M.take(M.leave(id, index), operand)

The statement that holds an expression site goes into `try: ... except: M.failed(id); raise`. Every
added node has the position of the one that it wraps, and no frame comes between the user's.
"""

from __future__ import annotations

import ast
import sys
from typing import Any, Callable, Sequence

from . import MONITOR
from .ambient import Skip

_OWN_FRAME = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NOT_EVALUATED = {"annotation", "returns", "pattern", "type_params"}
_BYTECODE_COMPILERS = {"jit", "njit", "vectorize", "guvectorize", "stencil", "cfunc"}
_INSIDE, _SITE, _OUTSIDE = range(3)
"""The order in which the wrappers of one node are applied."""


class _Place:
    """Where a node hangs in the tree."""

    def __init__(self, tree: ast.AST, address: Sequence[Any]) -> None:
        self.trail: list[tuple[Any, Any]] = []
        self.node: Any = tree
        try:
            for step in address:
                self._descend(step)
        except (AttributeError, IndexError, TypeError):
            raise Skip("this Python parses the line in another way") from None
        if isinstance(self.node, ast.Starred):
            self._descend("value")

    def _descend(self, step: Any) -> None:
        if step == "elts" and type(self.node).__name__ == "ExtSlice":
            step = "dims"
        self.trail.append((self.node, step))
        self.node = _child(self.node, step)
        if sys.version_info < (3, 9) and type(self.node).__name__ == "Index":
            self._descend("value")

    def is_value(self) -> bool:
        """Whether a call can take the node's place."""
        context = getattr(self.node, "ctx", ast.Load())
        return isinstance(self.node, ast.expr) and isinstance(context, ast.Load)

    def statement(self) -> tuple[list[Any], bool]:
        """The address of the statement around it, and whether that runs in the same frame."""
        nodes = [node for node, _ in self.trail]
        last = max(index for index, node in enumerate(nodes) if isinstance(node, ast.stmt))
        is_same_frame = not any(isinstance(node, _OWN_FRAME) for node in nodes[last:])
        return [step for _, step in self.trail[:last]], is_same_frame

    def check(self) -> None:
        """Refuse the places that are never run as Python code."""
        for node, step in self.trail:
            if step in _NOT_EVALUATED:
                raise Skip("it is part of an annotation or a pattern")
            decorators = getattr(node, "decorator_list", ()) if step == "body" else ()
            if _BYTECODE_COMPILERS.intersection(map(_last_name, decorators)):
                raise Skip("its function is compiled by a decorator")

    def wrap(self, wrapper: Callable[[Any], Any]) -> None:
        """Replace what is there now."""
        holder, step = self.trail[-1]
        node = _child(holder, step)
        wrapped = wrapper(node)
        _locate(wrapped, node)
        if isinstance(step, int):
            holder[step] = wrapped
        else:
            setattr(holder, step, wrapped)


def instrument(
    tree: ast.AST, sites: dict[int, dict[str, Any]], skip: Callable[[int, str], None]
) -> None:
    """Change `tree` in place. `skip` hears of each site that is left as it was."""
    edits = []
    guards: dict[tuple[Any, ...], list[int]] = {}
    for number, site in sites.items():
        try:
            edits += _edits(tree, number, site, guards)
        except Skip as reason:
            skip(number, str(reason))
    edits += [(_Place(tree, at), _OUTSIDE, _guard(numbers)) for at, numbers in guards.items()]
    for place, _, wrapper in sorted(edits, key=lambda edit: (-len(edit[0].trail), edit[1])):
        place.wrap(wrapper)


def _edits(
    tree: ast.AST, number: int, site: dict[str, Any], guards: dict[tuple[Any, ...], list[int]]
) -> list[tuple[_Place, int, Callable[[Any], Any]]]:
    place = _Place(tree, site["at"])
    place.check()
    if "new" not in site:
        return [(place, _OUTSIDE, _mark(number))] if _can_mark(place.node) else []
    edits, taken = [], []
    for index, operand in enumerate(site["operands"]):
        places = [_Place(tree, at) for at in operand["at"]]
        if places and not operand["is_variable"] and all(each.is_value() for each in places):
            # An operand that is the whole site goes inside its wrapper; any other goes around
            # the wrapper of a site that it is.
            order = _INSIDE if places[0].node is place.node else _OUTSIDE
            edits += [(each, order, _take(number, index)) for each in places]
            taken.append(index)
    if isinstance(place.node, ast.stmt):
        begin = _begin(number, taken, True, site["variables"])
        return [*edits, (place, _SITE, lambda node: _around(begin, node))]
    if not place.is_value():
        raise Skip("it is the target of an assignment")
    statement, is_guarded = place.statement()
    if is_guarded:
        guards.setdefault(tuple(statement), []).append(number)
    begin = _begin(number, taken, is_guarded, site["variables"])
    return [*edits, (place, _SITE, lambda node: _end(begin, node))]


def _template(code: str) -> Any:
    """Parse a statement in which `@name` is a method of the monitor."""
    return ast.parse(code.replace("@", MONITOR + ".")).body[0]


def _begin(number: int, taken: list[int], is_guarded: bool, variables: list[str]) -> str:
    readers = "".join(f", lambda: {name}" for name in variables)
    return f"@begin({number}, {tuple(taken)}, {is_guarded}{readers}) if @wants({number}) else None"


def _end(begin: str, node: ast.expr) -> Any:
    # pytest does not look into a conditional expression when it explains a failed assertion.
    outer = _template(f"@end({begin}) if True else None").value
    outer.body.args.append(node)
    return outer


def _around(begin: str, node: ast.stmt) -> Any:
    outer = _template(f"with @around({begin}): pass")
    outer.body = [node]
    return outer


def _take(number: int, index: int) -> Callable[[Any], Any]:
    def wrapper(node: ast.expr) -> Any:
        outer = _template(f"@take(@leave({number}, {index}))").value
        outer.args.append(node)
        return outer

    return wrapper


def _guard(numbers: list[int]) -> Callable[[Any], Any]:
    def wrapper(node: ast.stmt) -> Any:
        outer = _template(f"try: pass\nexcept:\n @failed({tuple(numbers)})\n raise")
        outer.body = [node]
        return outer

    return wrapper


def _mark(number: int) -> Callable[[Any], Any]:
    def wrapper(node: ast.stmt) -> Any:
        outer = _template(f"if True: @mark({number})")
        outer.body.append(node)
        return outer

    return wrapper


def _can_mark(node: Any) -> bool:
    """Docstrings and future imports mean something only where they stand."""
    if isinstance(node, ast.Expr):
        return type(node.value).__name__ not in ("Str", "Constant")
    return isinstance(node, ast.stmt) and getattr(node, "module", None) != "__future__"


def _locate(added: ast.AST, model: ast.AST) -> None:
    """Give the added nodes the start of `model`, so that they run on its first line."""
    if added is model:
        return
    if "lineno" in added._attributes:
        line, column = vars(model)["lineno"], vars(model)["col_offset"]
        vars(added).update(lineno=line, end_lineno=line, col_offset=column, end_col_offset=column)
        if any(child is model for child in ast.walk(added)):
            ast.copy_location(added, model)
    for child in ast.iter_child_nodes(added):
        _locate(child, model)


def _child(holder: Any, step: Any) -> Any:
    return holder[step] if isinstance(step, int) else getattr(holder, step)


def _last_name(node: Any) -> str:
    node = node.func if isinstance(node, ast.Call) else node
    return str(getattr(node, "attr", getattr(node, "id", "")))
