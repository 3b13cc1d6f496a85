"""Find the helper of a handle by what its body does, or say what a new one would call."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from codemods.python import functions
from codemods.python.module import Module
from codemods.python.project import Symbol
from codemods.refactorings.make_tensor import runtime
from codemods.refactorings.make_tensor.names import plain
from codemods.refactorings.make_tensor.roles import Roles
from codemods.refactorings.make_tensor.sites import Allocation, allocation_at, sole_argument


@dataclass(frozen=True)
class Helper:
    """The function that builds one handle class."""

    name: str
    handle: Symbol
    home: Module | None
    """None for the runtime's."""
    symbol: Symbol | None
    """None while it is still to be added."""
    maker: Symbol
    """The factory or pointer class that it calls."""
    takes_keywords: bool = True


def helper_for(roles: Roles, handle: Symbol) -> Helper | None:
    """The handle's helper. None if the library's helper builds another class of that name."""
    home = roles.project.module_of(handle)
    if home is None:
        return Helper(plain(runtime.HELPER.name), handle, None, runtime.HELPER, runtime.FACTORY)
    namesakes = roles.in_library(home, roles.names.helper)
    helpers = [found for each in namesakes if (found := _recognised(roles, each))]
    if helpers:
        return next((each for each in helpers if each.handle == handle), None)
    return Helper(plain(roles.names.helper), handle, home, None, _maker(roles, home))


def _maker(roles: Roles, home: Module) -> Symbol:
    """What a new helper calls: the library's factory, or else its pointer class."""
    factory, pointer = names = roles.names.factory, roles.names.pointer
    paths = roles.project.codebase.paths
    near = [each for name in names for each in roles.in_library(home, name)]
    found = near or [each for name in names for each in roles.definitions(home, paths, name)]
    pointers = [each for each in found if roles.is_called(home, each, pointer)]
    factories = [each for each in found if roles.is_called(home, each, factory)]
    fitting = [each for each in factories if pointer_behind(roles, each) in pointers]
    return next(iter(fitting or factories or pointers), runtime.FACTORY)


def pointer_behind(roles: Roles, maker: Symbol) -> Symbol | None:
    """The pointer class, if the maker is that class or does nothing but call it."""
    module = roles.project.module_of(maker)
    if module is None:
        return runtime.POINTER
    if not isinstance(maker.node, ast.FunctionDef):
        return maker
    steps = _steps(maker.node)
    made = _forwarded(roles, module, maker.node, steps)
    return made.maker if made and not made.by_factory else None


def _recognised(roles: Roles, symbol: Symbol) -> Helper | None:
    """The function as a helper, if all it does is to pass its arguments to a construction."""
    module, function = roles.project.module_of(symbol), symbol.node
    if module is None or not isinstance(function, ast.FunctionDef):
        return None
    *steps, result = _steps(function) or [None]
    if not isinstance(result, ast.Call) or not (handle := roles.resolve(module, result.func)):
        return None
    if not roles.is_called(module, handle, roles.names.handle):
        return None
    pointer = sole_argument(roles, handle, result)
    made = _forwarded(
        roles, module, function, steps if isinstance(pointer, ast.Name) else [pointer]
    )
    if made is None or (steps and not isinstance(pointer, ast.Name)):
        return None
    return Helper(function.name, handle, module, symbol, made.maker, bool(function.args.kwarg))


def _steps(function: ast.FunctionDef) -> list[ast.expr | None]:
    """The values of a body in which each statement hands its result to the next and last returns.

    Empty for any other body. Checks of the class are passed over.
    """
    body = [each for each in functions.statements(function) if not _checks_class(each)]
    if function.decorator_list or not body:
        return []
    steps: list[ast.expr | None] = []
    held = None
    for statement in body:
        value = getattr(statement, "value", None)
        if held and held not in _handed_on(value):
            return []
        match statement:
            case ast.Return() if isinstance(value, ast.Name) and held:
                return steps
            case ast.Return():
                return [*steps, value]
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                held = name
                steps.append(value)
            case _:
                return []
    return []


def _handed_on(value: ast.expr | None) -> list[str]:
    """The variable that the expression is, or that is its only argument."""
    passed = [value]
    if isinstance(value, ast.Call):
        passed = [*value.args, *(each.value for each in value.keywords)]
    return [each.id for each in passed if isinstance(each, ast.Name) and len(passed) == 1]


def _checks_class(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assert(test=test) | ast.If(test=test, body=[ast.Raise()], orelse=[]):
            called = {functions.last_name(e) for e in ast.walk(test) if isinstance(e, ast.Call)}
            return "issubclass" in called and called <= {"issubclass", "isinstance"}
    return False


def _forwarded(
    roles: Roles, module: Module, function: ast.FunctionDef, steps: list[ast.expr | None]
) -> Allocation | None:
    """The allocation that the steps make, if it gets just the function's own arguments."""
    made = None
    match steps:
        case [only]:
            made = allocation_at(roles, module, only)
        case [ast.Call() as target, ast.Call() as whole]:
            maker = roles.resolve(module, whole.func)
            if maker and roles.is_called(module, maker, roles.names.pointer):
                made = Allocation(whole, maker, target.func, target)
    signature = function.args
    if made is None or signature.vararg is None or signature.kwonlyargs:
        return None
    expected = [each.arg for each in functions.positional(function)] + [f"*{signature.vararg.arg}"]
    expected += [f"**{signature.kwarg.arg}"] if signature.kwarg else []
    passed = [made.cls, *(each for each in made.call.args if each is not made.cls), *made.keywords]
    return made if list(map(ast.unparse, passed)) == expected else None
