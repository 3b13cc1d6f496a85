"""Recognise a handle that is built from a new pointer to a new implementation."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from codemods.python.module import Module
from codemods.python.project import Symbol
from codemods.refactorings.make_tensor.roles import Roles
from codemods.refactorings.make_tensor.variables import sole_assignment


@dataclass(frozen=True)
class Allocation:
    """`factory(Impl, ...)` or `pointer(Impl(...))`."""

    whole: ast.Call
    maker: Symbol
    """The factory or the pointer class."""
    cls: ast.expr
    call: ast.Call
    """The call that holds the arguments for `cls`."""

    @property
    def by_factory(self) -> bool:
        """Whether the factory makes the pointer."""
        return self.call is self.whole

    @property
    def keywords(self) -> list[ast.keyword]:
        """The keyword arguments that reach the class."""
        return [each for each in self.call.keywords if each.value is not self.cls]


@dataclass(frozen=True)
class Site:
    """One construction of a handle."""

    module: Module
    call: ast.Call
    handle: Symbol
    impl: Symbol
    allocation: Allocation
    assignment: ast.stmt | None
    """Where the pointer is put in a variable, if it is not made in place."""


def sole_argument(roles: Roles, callee: Symbol, call: ast.Call) -> ast.expr | None:
    """What a call passes for the first parameter, if it passes nothing else."""
    match call.args, call.keywords:
        case [value], []:
            return value
        case [], [keyword] if keyword.arg and keyword.arg == roles.first_keyword(callee):
            return keyword.value
    return None


def allocation_at(roles: Roles, module: Module, node: ast.expr | None) -> Allocation | None:
    """The expression as the making of a first pointer, to whatever class."""
    if not isinstance(node, ast.Call) or not (maker := roles.resolve(module, node.func)):
        return None
    if roles.is_called(module, maker, roles.names.factory):
        name = roles.first_keyword(maker)
        passed = node.args or [each.value for each in node.keywords if name and each.arg == name]
        return Allocation(node, maker, passed[0], node) if passed else None
    if roles.is_called(module, maker, roles.names.pointer):
        target = sole_argument(roles, maker, node)
        if isinstance(target, ast.Call):
            return Allocation(node, maker, target.func, target)
    return None


def site_at(roles: Roles, module: Module, call: ast.Call) -> Site | None:
    """The call as a site, if it is one."""
    if len(call.args) + len(call.keywords) != 1:
        return None
    handle = roles.resolve(module, call.func)
    if handle is None or not roles.is_called(module, handle, roles.names.handle):
        return None
    pointer = sole_argument(roles, handle, call)
    assignment = None
    if isinstance(pointer, ast.Name):
        assignment = sole_assignment(roles.project, module, pointer, call)
        pointer = assignment.value if assignment else None
    allocation = allocation_at(roles, module, pointer)
    impl = roles.resolve(module, allocation.cls) if allocation else None
    root = roles.impl_root(module, impl) if impl else None
    if allocation and impl and root and roles.is_handle(module, handle, root):
        return Site(module, call, handle, impl, allocation, assignment)
    return None
