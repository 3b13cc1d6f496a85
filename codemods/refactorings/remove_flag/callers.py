"""Find the calls that lead to a parameter, through aliases, partials and `*args, **kwargs`."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from codemods.python import functions
from codemods.python.functions import Kind
from codemods.python.module import Module
from codemods.python.source import Function
from codemods.refactorings.remove_flag.definitions import Definition, definition_of
from codemods.refactorings.remove_flag.folding.variables import sole_target
from codemods.refactorings.remove_flag.markers import Constant
from codemods.refactorings.remove_flag.references import References
from codemods.refactorings.remove_flag.work import Work

# Functions that take a class or function, and do not call it.
_INSPECTORS = (
    *("isinstance", "issubclass", "super", "cast", "raises", "assertRaises", "assertIsInstance"),
    *("wraps", "callable", "hasattr", "getattr", "fields", "TypeVar", "print", "repr", "id"),
    *("__new__", "setattr", "vars", "dir", "hash", "str", "format"),
)


@dataclass(frozen=True)
class Passing:
    """How a call of some expression would pass the flag."""

    name: str
    position: int | None
    default: Constant | None
    """What the function gets otherwise; None if that is not known, or is an error."""
    is_certain: bool = True
    """Whether the expression is known to be the function."""

    def after(self, count: int) -> Passing:
        """The same once `count` leading arguments are bound."""
        return self if self.position is None else replace(self, position=self.position - count)


@dataclass(frozen=True)
class Site:
    """A call, with the argument that it gives for the flag or none."""

    module: Module
    call: ast.Call
    argument: ast.expr | None
    passing: Passing


@dataclass
class Callers:
    """The calls of the definitions that it is given, and the places where it loses track."""

    work: Work
    value: Constant
    sites: list[Site] = field(default_factory=list)
    escapes: list[tuple[Module, ast.AST, Passing]] = field(default_factory=list)
    """Where the function is handed on as a value, or looked up by name."""
    spreads: list[tuple[Module, ast.expr, Passing]] = field(default_factory=list)
    """The `*` and `**` arguments that may hold the flag."""
    _seen: set[tuple[ast.AST, Passing]] = field(default_factory=set)

    def search(self, definition: Definition, passing: Passing) -> None:
        """Add the uses of a definition."""
        if (definition.node, passing) in self._seen:
            return
        self._seen.add((definition.node, passing))
        references = References(self.work, definition, passing.name)
        for module, node, bound, is_certain in references.find():
            found = replace(passing, is_certain=passing.is_certain and is_certain).after(bound)
            self._use(module, node, found, is_class=definition.is_constructor)
        self.escapes += [(module, node, passing) for module, node in references.by_name()]
        for module, call in references.copies():
            self._call(module, call, [], replace(passing, position=None, default=self.value))

    def _use(self, module: Module, node: ast.expr, passing: Passing, *, is_class: bool) -> None:
        parent = module.parent(node)
        if call := module.call_of(node):
            self._call(module, call, call.args, passing)
        elif (
            isinstance(parent, ast.Call)
            and parent.args[:1] == [node]
            and self._is_partial(module, parent)
        ):
            self._partial(module, parent, passing)
        elif (uses := self._alias_uses(module, parent)) is not None:
            for user, use in uses:
                if (use, passing) not in self._seen:
                    self._seen.add((use, passing))
                    self._use(user, use, passing, is_class=is_class)
        elif count := _arity(parent, node):
            is_given = passing.position is not None and passing.position < count
            if is_given or passing.default != self.value:
                self.escapes.append((module, node, passing))
        elif passing.is_certain and not _is_harmless(module, node, is_class=is_class):
            self.escapes.append((module, node, passing))

    def _is_partial(self, module: Module, call: ast.Call) -> bool:
        symbol = self.work.project.resolve(module, call.func)
        return symbol is not None and symbol.name == "functools.partial"

    def _partial(self, module: Module, call: ast.Call, passing: Passing) -> None:
        arguments = call.args[1:]
        if argument := _argument(call, arguments, passing):
            self.sites.append(Site(module, call, argument, passing))
            rest = replace(passing, position=None, default=self.value)
        else:
            self.spreads += [(module, each, passing) for each in _spread(call, arguments, passing)]
            rest = passing.after(len(arguments))
        self._use(module, call, rest, is_class=False)

    def _alias_uses(
        self, module: Module, statement: ast.AST
    ) -> list[tuple[Module, ast.expr]] | None:
        """The reads of the variable that a statement assigns to, if it gets no other value."""
        target = sole_target(statement)
        if not isinstance(target, ast.Name):
            return None
        project, scope = self.work.project, module.scopes.owner(target.id, target)
        if scope is None or scope.is_class or len(scope.bindings[target.id]) > 1:
            return None
        own = module.scopes.references(target.id, scope)
        uses: list[tuple[Module, ast.expr]] = [(module, e) for e in own if e is not target]
        for other in project.mentioning(target.id) if scope is module.scopes.module else ():
            aliases = [e.asname for e in other.nodes(ast.alias) if e.name == target.id and e.asname]
            nodes: list[ast.expr] = [*other.attributes.get(target.id, ())]
            nodes += [e for name in (target.id, *aliases) for e in other.names.get(name, ())]
            for node in nodes if other is not module else ():
                names = [n for each in project.candidates(other, node) for n in each.names]
                uses += [(other, node)] * (f"{module.name}.{target.id}" in names)
        return uses

    def _call(
        self, module: Module, call: ast.Call, given: list[ast.expr], passing: Passing
    ) -> None:
        argument = _argument(call, given, passing)
        spread = _spread(call, given, passing)
        if argument or not spread:
            self.sites.append(Site(module, call, argument, passing))
        elif not self._follow_wrapper(module, call, given, passing):
            self.spreads += [(module, each, passing) for each in spread]

    def _follow_wrapper(
        self, module: Module, call: ast.Call, given: list[ast.expr], passing: Passing
    ) -> bool:
        """Search the callers of a function that hands its `*args` and `**kwargs` to the call."""
        wrapper = functions.enclosing_function(module, call)
        if wrapper is None or any(e.arg == passing.name for e in functions.parameters(wrapper)):
            return False
        position = None
        for each in _spread(call, given, passing):
            starred = each.value if isinstance(each, ast.Starred) else each
            parameter = wrapper.args.kwarg if starred is each else wrapper.args.vararg
            if not parameter or functions.parameter_uses(module, parameter) != [starred]:
                return False
            if starred is not each and passing.position is not None:
                if each is not given[-1]:
                    return False
                position = len(functions.positional(wrapper)) + passing.position - given.index(each)
        definition = Definition(module, wrapper, self.work.classes)
        if not is_called_plainly(definition):
            return False
        self.search(definition, replace(passing, position=position))
        return True

    def strays(self, name: str) -> Iterator[tuple[Module, ast.AST]]:
        """The keywords and strings with the flag's name that may reach an escaped function."""
        known = {each.call for each in self.sites}
        for module in self.work.project.mentioning(name):
            yield from ((module, each) for each in module.nodes(ast.Constant) if each.value == name)
            for keyword in (each for each in module.nodes(ast.keyword) if each.arg == name):
                call = module.parent(keyword)
                if isinstance(call, ast.Call) and call not in known:
                    callees = self.work.inference.values(module, call.func)
                    found = [definition_of(self.work.classes, each) for each in callees]
                    if not all(each and each.parameter(name) for each in found):
                        yield module, keyword


# Decorators that leave a function's calls as they are, and make none of their own.
_TRANSPARENT = {
    *("staticmethod", "classmethod", "abstractmethod", "overload", "override", "final"),
    *("lru_cache", "cache", "contextmanager", "asynccontextmanager", "deprecated"),
    *("no_grad", "enable_grad", "inference_mode"),
}


def opaque_decorators(definition: Definition) -> list[ast.expr]:
    """The decorators that may call a function, or change how it is called."""
    decorators = definition.node.decorator_list if isinstance(definition.node, Function) else []
    return [each for each in decorators if functions.last_name(each) not in _TRANSPARENT]


def is_implicit(definition: Definition) -> bool:
    """Whether the interpreter calls the function without naming it."""
    name = definition.node.name
    is_special = name.startswith("__") and name.endswith("__")
    return definition.kind is Kind.PROPERTY or (is_special and name not in ("__init__", "__call__"))


def is_called_plainly(definition: Definition) -> bool:
    """Whether the function's calls are to be found in the code, as a test's are not."""
    is_test = definition.node.name.startswith("test")
    return not (is_test or is_implicit(definition) or opaque_decorators(definition))


def _argument(call: ast.Call, given: list[ast.expr], passing: Passing) -> ast.expr | None:
    position = passing.position if passing.position is not None and passing.position >= 0 else None
    return functions.argument_for(ast.Call(call.func, given, call.keywords), passing.name, position)


def _spread(call: ast.Call, given: list[ast.expr], passing: Passing) -> list[ast.expr]:
    """The `*` arguments and `**` values that may hold the flag."""
    leading = given[: passing.position + 1] if passing.position is not None else []
    mappings = [each.value for each in call.keywords if each.arg is None]
    return [
        *(each for each in leading if isinstance(each, ast.Starred)),
        *(each for each in mappings if not _lacks_key(each, passing.name)),
    ]


def _lacks_key(mapping: ast.expr, name: str) -> bool:
    keys = mapping.keys if isinstance(mapping, ast.Dict) else [None]
    return all(isinstance(each, ast.Constant) and each.value != name for each in keys)


def _arity(parent: ast.AST, node: ast.expr) -> int:
    """How many arguments a builtin gives to the function that it is handed; 0 if unknown."""
    match parent:
        case ast.keyword(arg="key"):
            return 1
        case ast.Call(ast.Name("map" | "filter"), [first, *rest]) if first is node:
            return 0 if any(isinstance(each, ast.Starred) for each in rest) else len(rest)
    return 0


def _is_harmless(module: Module, node: ast.AST, *, is_class: bool) -> bool:
    """Whether a mention of a function or class leads to no call of it."""
    parent = module.parent(node)
    for inner, outer in zip([node, *module.ancestors(node)], module.ancestors(node), strict=False):
        if inner in (getattr(outer, "annotation", None), getattr(outer, "returns", None)):
            return True
    match parent:
        case ast.Attribute(attr=name):
            return name not in ("__call__", "__wrapped__", "__func__")
        case ast.FormattedValue():
            return True
        case ast.Tuple() | ast.BinOp():
            return is_class and _is_harmless(module, parent, is_class=is_class)
        case ast.Subscript():
            return is_class and module.call_of(parent) is None
        case ast.Call():
            return functions.last_name(parent) in _INSPECTORS
    return isinstance(
        parent, ast.ClassDef | ast.Compare | ast.ExceptHandler | ast.MatchClass | ast.Expr
    )
