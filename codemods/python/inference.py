"""Receiver inference: what an expression may be, from annotations and from how it is built.

Annotations are trusted. A parameter without one is unknown, whatever its callers pass.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator

from codemods.codebase import Codebase
from codemods.python import functions
from codemods.python.classes import Class, Classes
from codemods.python.declared import Declarations
from codemods.python.functions import Kind
from codemods.python.module import Module
from codemods.python.narrowing import tested_classes
from codemods.python.project import Symbol
from codemods.python.scopes import Scope
from codemods.python.source import Function
from codemods.python.values import (
    NONE,
    NOTHING,
    UNKNOWN,
    Callee,
    ClassObject,
    Container,
    Instance,
    Outside,
    Value,
    Values,
    item,
    iterated,
    one,
    tuple_of,
    union,
)

_MAX_DEPTH = 40
_MAX_STEPS = 1000
"""For one question. What lies on a cycle is not remembered, so the work could be exponential."""
_TEXT = one(Outside("builtins.str"))
# Libraries whose functions and methods never hand back an object of the project.
_SELF_CONTAINED = ("numpy", "torch", "cupy", "scipy", "math", "os", "pathlib", "re", "builtins")
_PLAIN_BUILTINS = ("int", "float", "complex", "bool", "str", "bytes", "bytearray", "len", "open")


def _same_elements(arguments: list[Values]) -> Values:
    return one(Container(iterated(arguments[0]) if arguments else NOTHING))


def _one_element(arguments: list[Values]) -> Values:
    return iterated(arguments[0]) if len(arguments) == 1 else UNKNOWN


def _first(arguments: list[Values]) -> Values:
    return arguments[0] if arguments else UNKNOWN


# The result of a standard function, from the values of its positional arguments.
_STANDARD_CALLS: dict[str, Callable[[list[Values]], Values]] = {
    **{
        f"builtins.{name}": _same_elements
        for name in ("list", "tuple", "set", "frozenset", "sorted", "reversed", "iter")
    },
    **dict.fromkeys(("builtins.min", "builtins.max", "random.choice"), _one_element),
    **dict.fromkeys(("copy.copy", "copy.deepcopy", "dataclasses.replace"), _first),
    "collections.deque": _same_elements,
    "builtins.next": lambda each: iterated(_first(each)) | union(each[1:]),
    "builtins.zip": lambda each: one(Container(tuple_of(map(iterated, each)))),
    "builtins.enumerate": lambda each: one(Container(tuple_of([_TEXT, iterated(_first(each))]))),
    "builtins.type": lambda each: union(
        one(ClassObject(v.cls)) if isinstance(v, Instance) else UNKNOWN for v in _first(each)
    ),
}


class Inference:
    """Answers what expressions may be. Get the shared one with `codebase.analysis(Inference)`."""

    def __init__(self, codebase: Codebase) -> None:
        self.classes = codebase.analysis(Classes)
        self.project = self.classes.project
        self._known: dict[ast.AST, Values] = {}
        self._annotated: dict[tuple[Scope, str], list[ast.AST]] = {}
        self._active: set[ast.AST] = set()
        self._cut_short = False
        self._steps = 0

    def values(self, module: Module, node: ast.expr) -> Values:
        """Everything the expression may be, other than None. Never empty."""
        return self._expression(module, node) - NONE or UNKNOWN

    def member(self, cls: Class, name: str) -> Values:
        """Everything an attribute of the class's instances may be, other than None."""
        return self._attribute(Instance(cls), name) - NONE or UNKNOWN

    def results(self, callees: Values) -> Values:
        """Everything that calling any of these may give, other than None."""
        return union(map(self._result, callees)) - NONE or UNKNOWN

    def _expression(self, module: Module, node: ast.expr) -> Values:
        if node in self._known:
            return self._known[node]
        self._steps = self._steps + 1 if self._active else 0
        if node in self._active or len(self._active) > _MAX_DEPTH or self._steps > _MAX_STEPS:
            # A cycle adds nothing to the other alternatives; a chain too long to follow may.
            self._cut_short = True
            return NOTHING if node in self._active else UNKNOWN
        outer_cut, self._cut_short = self._cut_short, False
        self._active.add(node)
        try:
            values = self._evaluate(module, node)
        finally:
            self._active.discard(node)
        if not self._cut_short or not self._active:
            self._known[node] = values
        self._cut_short |= outer_cut
        return values

    def _all(self, module: Module, nodes: Iterable[ast.expr | None]) -> Values:
        return union(self._expression(module, each) if each else NONE for each in nodes)

    def _evaluate(self, module: Module, node: ast.expr) -> Values:
        match node:
            case ast.Name():
                return self._name(module, node)
            case ast.Attribute():
                return self._dotted(module, node)
            case ast.Call():
                return self._call(module, node)
            case ast.Subscript():
                return self._subscript(module, node)
            case ast.Constant(value=None):
                return NONE
            case ast.Constant() | ast.JoinedStr():
                return _TEXT
            case ast.Tuple() if not any(isinstance(each, ast.Starred) for each in node.elts):
                return tuple_of(self._expression(module, each) for each in node.elts)
            case ast.Tuple() | ast.List() | ast.Set():
                return one(Container(self._all(module, node.elts)))
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                return one(Container(self._expression(module, node.elt)))
            case ast.Dict() if all(node.keys):
                return one(Container(self._all(module, node.values), self._all(module, node.keys)))
            case ast.DictComp():
                keys = self._expression(module, node.key)
                return one(Container(self._expression(module, node.value), keys))
            case ast.Starred() | ast.Await() | ast.YieldFrom():
                return iterated(self._expression(module, node.value))
            case ast.IfExp():
                return self._all(module, (node.body, node.orelse))
            case ast.BoolOp():
                return self._all(module, node.values)
            case ast.NamedExpr():
                return self._expression(module, node.value)
            case ast.Lambda():
                return one(Callee(module, node))
            case ast.BinOp():
                return self._operator(module, node)
        return UNKNOWN

    def _name(self, module: Module, node: ast.Name) -> Values:
        if tested := tested_classes(module, node):
            declarations = Declarations(self.classes, module, node)
            return union(declarations.values(each) for each in tested)
        owner = module.scopes.owner(node.id, node)
        bindings = module.scopes.reaching(node.id, node)
        if not bindings or all(isinstance(each.node, ast.alias) for each in bindings):
            return self._symbols(self.project.meanings(module, node.id, node))
        values = union(self._bound(module, each.node) for each in bindings)
        if values & UNKNOWN and owner:
            targets = self._annotated_targets(module, owner, node.id)
            values = next(filter(None, (self._declared(module, t) for t in targets)), values)
        return self._with_additions(module, values, module.scopes.references(node.id, owner))

    def _annotated_targets(self, module: Module, scope: Scope, name: str) -> list[ast.AST]:
        if (scope, name) not in self._annotated:
            nodes = (each.node for each in scope.bindings[name] if isinstance(each.node, ast.Name))
            self._annotated[scope, name] = [
                each for each in nodes if isinstance(module.parent(each), ast.AnnAssign)
            ]
        return self._annotated[scope, name]

    def _symbols(self, symbols: list[Symbol]) -> Values:
        found = []
        for symbol in symbols:
            module = self.project.module_of(symbol)
            if module and symbol.node:
                found.append(self._bound(module, symbol.node))
            else:
                package = symbol.name.partition(".")[0]
                is_known = symbol.is_module or package in (*_SELF_CONTAINED, symbol.name)
                found.append(one(Outside(symbol.name)) if is_known else UNKNOWN)
        return union(found) if found else UNKNOWN

    def _declared(self, module: Module, target: ast.AST) -> Values | None:
        holder = target if isinstance(target, ast.arg) else module.parent(target)
        annotation = getattr(holder, "annotation", None)
        if annotation is None:
            return None
        cls = self.classes.around(module, target)
        receiver = Instance(cls) if cls else None
        return Declarations(self.classes, module, annotation, receiver).values(annotation)

    def _bound(self, module: Module, target: ast.AST) -> Values:
        """What a binding node, or an attribute that is stored to, receives."""
        if isinstance(target, ast.ClassDef):
            return one(ClassObject(self.classes.at(module, target)))
        if isinstance(target, Function):
            return one(Callee(module, target))
        if isinstance(target, ast.arg):
            return self._parameter(module, target)
        if isinstance(target, ast.ExceptHandler):
            return one(Outside("builtins.BaseException"))
        declared = self._declared(module, target)
        if declared and declared != UNKNOWN:
            return declared
        if value := module.assigned_value(target):
            return self._expression(module, value)
        match parent := module.parent(target):
            case ast.For() | ast.AsyncFor() | ast.comprehension():
                return self._iterate(self._expression(module, parent.iter))
            case ast.Tuple() | ast.List():
                starred = any(isinstance(each, ast.Starred) for each in parent.elts)
                index = next(i for i, each in enumerate(parent.elts) if each is target)
                return item(self._bound(module, parent), None if starred else index)
            case ast.Starred():
                return one(Container(iterated(self._bound(module, module.parent(parent)))))
            case ast.withitem():
                return self._method_result(
                    self._expression(module, parent.context_expr), "__enter__"
                )
        return UNKNOWN

    def _parameter(self, module: Module, parameter: ast.arg) -> Values:
        arguments = module.parent(parameter)
        function = module.parent(arguments)
        scope = module.scopes.around(function).node
        if (
            isinstance(function, Function)
            and isinstance(scope, ast.ClassDef)
            and functions.receiver(function) is parameter
        ):
            cls = self.classes.at(module, scope)
            of_class = functions.kind_of(function) is Kind.CLASS or function.name == "__new__"
            return one(ClassObject(cls) if of_class else Instance(cls))
        declared = self._declared(module, parameter) or UNKNOWN
        if parameter is getattr(arguments, "vararg", None):
            return one(Container(declared))
        if parameter is getattr(arguments, "kwarg", None):
            return one(Container(declared, _TEXT))
        return declared

    def _with_additions(self, module: Module, values: Values, uses: Iterable[ast.expr]) -> Values:
        """Add to a container's elements what the code puts into it later."""
        if not any(isinstance(each, Container) for each in values):
            return values
        added = union(each for use in uses for each in self._additions(module, use))
        return union(
            one(Container(each.elements | added or UNKNOWN, each.keys))
            if isinstance(each, Container) and each.items is None
            else one(each)
            for each in values
        )

    def _additions(self, module: Module, use: ast.expr) -> Iterator[Values]:
        match parent := module.parent(use):
            case ast.Subscript(ctx=ast.Store()) if parent.value is use:
                yield self._bound(module, parent)
            case ast.Attribute(attr=method) if (call := module.call_of(parent)) and call.args:
                if method in ("append", "appendleft", "add", "insert", "setdefault"):
                    yield self._expression(module, call.args[-1])
                elif method in ("extend", "update"):
                    yield item(self._expression(module, call.args[0]), None)

    def _dotted(self, module: Module, node: ast.Attribute) -> Values:
        if any(each.is_module for each in self.project.candidates(module, node.value)):
            return self._symbols(self.project.candidates(module, node))
        name = functions.real_name(module, node, node.attr)
        owners = self._expression(module, node.value) - NONE
        return union(self._attribute(each, name) for each in owners)

    def _attribute(self, owner: Value, name: str) -> Values:
        if isinstance(owner, Outside):
            return one(owner) if owner.name.partition(".")[0] in _SELF_CONTAINED else UNKNOWN
        if not isinstance(owner, Instance | ClassObject):
            return UNKNOWN
        if name == "__class__":
            return one(ClassObject(owner.cls))
        found = []
        for cls in self.classes.lineage(owner.cls):
            for each in filter(None, (cls, self.classes.stub(cls))):
                targets = each.members.get(name, [])
                if methods := each.functions(name):
                    return self._bind(each.module, methods, owner)
                declared = union(self._declared(each.module, x) or NOTHING for x in targets)
                if declared - UNKNOWN:
                    return declared
                values = union(self._bound(each.module, target) for target in targets)
                uses = each.module.attributes.get(name, ())
                found += [self._with_additions(each.module, values, uses)] if targets else []
        # A field that starts as None and is never set by the class is set from outside.
        return UNKNOWN if not found or union(found) == NONE else union(found)

    def _bind(
        self, module: Module, methods: list[Function], owner: Instance | ClassObject
    ) -> Values:
        receiver = owner if isinstance(owner, Instance) else Instance(owner.cls)
        if functions.kind_of(methods[0]) is Kind.PROPERTY:
            return self._result(Callee(module, methods[0], receiver))
        return one(Callee(module, methods[-1], receiver))

    def _call(self, module: Module, node: ast.Call) -> Values:
        symbol = self.project.resolve(module, node.func)
        if symbol and symbol.path is None:
            return self._outside_call(module, node, symbol.name)
        if isinstance(node.func, ast.Attribute):
            owners = self._expression(module, node.func.value) - NONE
            if owners and all(isinstance(each, Container) for each in owners):
                return self._container_call(
                    owners, node.func.attr, self._all(module, node.args[1:])
                )
        return union(map(self._result, self._expression(module, node.func) - NONE))

    def _outside_call(self, module: Module, node: ast.Call, name: str) -> Values:
        package, last = name.partition(".")[0], name.rpartition(".")[2]
        if name in _STANDARD_CALLS:
            if any(isinstance(each, ast.Starred) for each in node.args):
                return UNKNOWN
            return _STANDARD_CALLS[name]([self._expression(module, each) for each in node.args])
        if last == "cast" and package.startswith("typing") and node.args:
            return Declarations(self.classes, module, node).values(node.args[0])
        if name == "builtins.super":
            cls = self.classes.around(module, node)
            bases = [base for _, base in self.classes.bases(cls)] if cls else [None]
            return union(one(Instance(b) if b else Outside("object")) for b in bases or [None])
        plain = last in _PLAIN_BUILTINS if package == "builtins" else package in _SELF_CONTAINED
        return one(Outside(name)) if plain or last[:1].isupper() else UNKNOWN

    def _container_call(self, owners: Values, method: str, default: Values) -> Values:
        elements, keys = item(owners, None), iterated(owners)
        results = {
            **dict.fromkeys(("get", "pop", "popleft", "setdefault"), elements | default),
            "copy": owners,
            "values": one(Container(elements)),
            "keys": one(Container(keys)),
            "items": one(Container(tuple_of([keys, elements]))),
        }
        return results.get(method, UNKNOWN)

    def _result(self, callee: Value) -> Values:
        if isinstance(callee, ClassObject):
            return one(Instance(callee.cls))
        if isinstance(callee, Outside):
            return self._attribute(callee, "__call__")
        if not isinstance(callee, Callee):
            return UNKNOWN
        module, node = callee.module, callee.node
        if isinstance(node, ast.Lambda):
            return self._expression(module, node.body)
        body = [] if node.returns else list(functions.own_nodes(node))
        if node.returns:
            values = Declarations(self.classes, module, node, callee.receiver).values(node.returns)
        elif node.decorator_list and functions.kind_of(node) is Kind.INSTANCE:
            values = UNKNOWN
        elif functions.is_generator(node):
            yielded = [each.value for each in body if isinstance(each, ast.Yield)]
            yielded += [each for each in body if isinstance(each, ast.YieldFrom)]
            values = one(Container(self._all(module, yielded)))
        else:
            returns = [each.value for each in body if isinstance(each, ast.Return)]
            values = self._all(module, returns) if returns else UNKNOWN
        is_coroutine = isinstance(node, ast.AsyncFunctionDef) and not functions.is_generator(node)
        return one(Container(values)) if is_coroutine else values

    def _method_result(self, owners: Values, method: str) -> Values:
        return union(
            self._result(m) for each in owners - NONE for m in self._attribute(each, method)
        )

    def _iterate(self, values: Values) -> Values:
        return union(
            iterated(self._method_result(one(each), "__iter__"))
            if isinstance(each, Instance)
            else iterated(one(each))
            for each in values
        )

    def _subscript(self, module: Module, node: ast.Subscript) -> Values:
        index = getattr(node.slice, "value", None) if isinstance(node.slice, ast.Constant) else None
        found = []
        for owner in self._expression(module, node.value) - NONE:
            if not isinstance(owner, Container):
                found.append(self._method_result(one(owner), "__getitem__"))
            elif isinstance(node.slice, ast.Slice):
                found.append(one(Container(owner.elements)))
            else:
                found.append(item(one(owner), index if isinstance(index, int) else None))
        return union(found)

    def _operator(self, module: Module, node: ast.BinOp) -> Values:
        left, right = (self._expression(module, each) for each in (node.left, node.right))
        if all(isinstance(each, Container) for each in left):
            repeated = isinstance(node.op, ast.Mult)
            return one(Container(iterated(left if repeated else left | right)))
        if all(isinstance(each, Outside) for each in left):
            return left if all(isinstance(each, Outside) for each in right) else UNKNOWN
        name = type(node.op).__name__.lower().replace("mult", "mul").replace("bit", "")
        return self._method_result(left, "__truediv__" if name == "div" else f"__{name}__")
