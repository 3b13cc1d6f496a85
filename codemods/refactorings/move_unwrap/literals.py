"""Proves that a conversion gives a literal back as it is."""

from __future__ import annotations

import ast

from codemods.python import functions
from codemods.refactorings.move_unwrap.conversions import HOLE, Conversion
from codemods.refactorings.move_unwrap.names import Converter

# Classes that a literal may be an instance of without deriving from them.
_ABSTRACT = {"Number", "Complex", "Real", "Rational", "Integral", "Hashable", "Sized", "Container"}
_ABSTRACT |= {"Iterable", "Collection", "Sequence", "Reversible"}


def is_literal(node: ast.expr) -> bool:
    """Whether the expression is a constant that cannot be mutated."""
    if isinstance(node, ast.Tuple):
        return all(map(is_literal, node.elts))
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def is_kept(converter: Converter, conversion: Conversion, node: ast.expr) -> bool:
    """Whether the expression is a literal that the conversion's own tests let through."""
    try:
        trial = _Trial(converter, ast.literal_eval(node), HOLE)
    except (ValueError, TypeError):
        return False
    return trial.keeps(ast.parse(conversion.code, mode="eval").body)


class _Trial:
    """Follows code in which the variable `name` holds a known value."""

    def __init__(self, converter: Converter, value: object, name: str) -> None:
        self._converter = converter
        self._value = value
        self._name = name

    def keeps(self, node: ast.expr | None) -> bool:
        """Whether the expression gives the value."""
        match node:
            case ast.Name(id=name):
                return name == self._name
            case ast.IfExp() if (truth := self._truth(node.test)) is not None:
                return self.keeps(node.body if truth else node.orelse)
            case ast.Call(func=ast.Name(id="getattr"), args=[of, ast.Constant(str(name)), other]):
                return self.keeps(of) and not hasattr(self._value, name) and self.keeps(other)
            case ast.Call(args=[argument, *_]) if self._name == HOLE and self.keeps(argument):
                definition = self._converter.definition
                if definition and functions.last_name(node) == definition.node.name:
                    function = definition.node
                    first = functions.positional(function)[definition.has_receiver :][:1]
                    trials = (_Trial(self._converter, self._value, each.arg) for each in first)
                    return any(each.returns(functions.statements(function)) for each in trials)
        return False

    def returns(self, block: list[ast.stmt]) -> bool:
        """Whether the statements do nothing but return the value."""
        match block:
            case [ast.Return(value=value), *_]:
                return self.keeps(value)
            case [ast.If() | ast.While() as first, *rest]:
                truth = self._truth(first.test)
                if truth is False or (truth and isinstance(first, ast.If)):
                    return self.returns([*(first.body if truth else first.orelse), *rest])
        return False

    def _truth(self, test: ast.expr) -> bool | None:
        match test:
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                truth = self._truth(operand)
                return None if truth is None else not truth
            case ast.BoolOp(op=op, values=values):
                is_and = isinstance(op, ast.And)
                return next((t for t in map(self._truth, values) if t is not is_and), is_and)
            case ast.Compare(left=of, ops=[ast.Is() | ast.IsNot() as op], comparators=[other]):
                if self.keeps(of) and ast.unparse(other) == "None":
                    return (self._value is None) == isinstance(op, ast.Is)
            case ast.Call(func=ast.Name(id="hasattr"), args=[of, ast.Constant(str(name))]):
                return hasattr(self._value, name) if self.keeps(of) else None
            case ast.Call(func=ast.Name(id="isinstance"), args=[of, classes]) if self.keeps(of):
                return self._is_instance(classes)
        return None

    def _is_instance(self, classes: ast.expr) -> bool | None:
        names = {functions.last_name(each) for each in ast.walk(classes)}
        if names & {each.__name__ for each in type(self._value).__mro__}:
            return True
        is_variable = any(name.isupper() or name.endswith("_types") for name in names)
        return None if is_variable or names & {"type", *_ABSTRACT} else False
