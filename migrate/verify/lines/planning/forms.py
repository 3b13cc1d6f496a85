"""Write the two forms of a site over its operands."""

import ast
import copy
import keyword
from collections.abc import Iterator, Mapping

from migrate.verify.lines.planning.history import History
from migrate.verify.lines.planning.names import Names
from migrate.verify.lines.planning.obstacles import UncheckableError
from migrate.verify.lines.planning.operands import Split
from migrate.verify.lines.planning.trees import children, descendants, is_stored
from migrate.verify.lines.site import Form, Operand

_BOUND_TO_FRAME: dict[type, str] = {
    ast.Yield: "yield",
    ast.YieldFrom: "yield from",
    ast.Await: "await",
    ast.NamedExpr: ":=",
}


class Forms:
    """The forms and operands of a site. Raises `UncheckableError` if they cannot stand alone."""

    def __init__(self, history: History, split: Split) -> None:
        self._history = history
        self._split = split
        places = {new: split.names[old] for old, news in split.parts.items() for new in news}
        self._old = _Side(history.old_names, split.old, split.names, {})
        self._new = _Side(history.new_names, split.new, places, history.helpers)
        self.old, self.new = self._old.form(), self._new.form()
        self.operands = self._operands()
        self._require_bound_variables()

    def name_of(self, node: ast.AST) -> str | None:
        """The name of the operand that a node of the old code is."""
        if isinstance(node, ast.Name) and node in self._old.variables:
            return node.id
        return self._split.names.get(node)

    def _operands(self) -> tuple[Operand, ...]:
        history, split = self._history, self._split
        sources: dict[str, str] = {}
        places = {split.names[old]: [*news] for old, news in split.parts.items()}
        for node in self._old.nodes:
            if name := self.name_of(node):
                sources[name] = _source(history, node) if node in split.names else name
        for variable in self._new.variables:
            sources.setdefault(variable.id, variable.id)
            places.setdefault(variable.id, []).append(variable)
        return tuple(
            Operand(name, source, tuple(map(history.address, places.get(name, ()))))
            for name, source in sources.items()
        )

    def _require_bound_variables(self) -> None:
        """Variables are read when the site begins, so each must have its value by then."""
        variables = [*self._old.variables, *self._new.variables]
        updated = [getattr(root, "target", None) for root in (self._split.old, self._split.new)]
        read = {each.id for each in variables if not is_stored(each) or each in updated}
        if any(each.id not in read for each in variables):
            raise UncheckableError("the fix changes which variables the statement assigns")
        for node in descendants(self._split.new):
            if isinstance(node, ast.NamedExpr) and node.target.id in read:
                raise UncheckableError("the changed code reads a variable that it sets with `:=`")


class _Side:
    """One form: the code of `root`, in which each of `parts` gives way to a name."""

    def __init__(
        self,
        names: Names,
        root: ast.AST,
        parts: Mapping[ast.AST, str],
        helpers: Mapping[str, ast.stmt],
    ) -> None:
        self._names = names
        self._module = names.module
        self._root = root
        self._parts = parts
        self._helpers = helpers
        self._imports: dict[str, str] = {}
        self._definitions: set[ast.stmt] = set()
        self.variables: list[ast.Name] = []
        self.nodes = list(self._walk(root))
        for node in self.nodes:
            if node not in parts:
                self._require_portable(node)
                if isinstance(node, ast.Name) and self._is_free(node) and not self._provide(node):
                    self.variables.append(node)

    def form(self) -> Form:
        """The code, with what it needs to run."""
        definitions = sorted(self._definitions, key=self._module.start)
        source = "\n\n".join(f"{ast.unparse(each)}\n" for each in definitions)
        return Form(ast.unparse(self._copy(self._root)), self._imports, source)

    def _walk(self, node: ast.AST) -> Iterator[ast.AST]:
        yield node
        for child in () if node in self._parts else children(node):
            yield from self._walk(child)

    def _require_portable(self, node: ast.AST) -> None:
        word = _BOUND_TO_FRAME.get(type(node))
        match node:
            case ast.Call(ast.Name("super"), []):
                word = "super()"
            case ast.comprehension(is_async=1):
                word = "async for"
        if word:
            raise UncheckableError(f"the changed code has `{word}`, which works only in its place")

    def _is_free(self, name: ast.Name) -> bool:
        scope = self._module.scopes.owner(name.id, name)
        return scope is None or not self._module.encloses(self._root, scope.node)

    def _provide(self, name: ast.Name) -> bool:
        """Note the helper or import that a name stands for. False for a variable."""
        scopes = self._module.scopes
        owner = scopes.owner(name.id, name)
        if owner is scopes.module and (helper := self._helpers.get(name.id)):
            self._define(helper)
        elif dotted := self._names.imported(name):
            if dotted != f"builtins.{name.id}":
                self._imports[name.id] = dotted
        else:
            return False
        return True

    def _define(self, helper: ast.stmt) -> None:
        if helper in self._definitions:
            return
        self._definitions.add(helper)
        scopes = self._module.scopes
        for name in (each for each in descendants(helper) if isinstance(each, ast.Name)):
            if scopes.owner(name.id, name) in (None, scopes.module) and not self._provide(name):
                self._imports[name.id] = f"{self._module.name}.{name.id}"

    def _copy(self, node: ast.AST) -> ast.AST:
        if node in self._parts:
            return ast.Name(self._parts[node], ast.Load())
        twin = copy.copy(node)
        for name, value in ast.iter_fields(node):
            if isinstance(value, list):
                items = [self._copy(x) if isinstance(x, ast.AST) else x for x in value]
                setattr(twin, name, items)
            elif isinstance(value, ast.AST):
                setattr(twin, name, self._copy(value))
        if isinstance(twin, ast.keyword) and keyword.iskeyword(twin.arg or ""):
            return ast.keyword(None, ast.Dict([ast.Constant(twin.arg)], [twin.value]))
        return twin


def _source(history: History, node: ast.AST) -> str:
    """An operand's text, as an expression that can stand alone."""
    text = history.old.code(node)
    return ast.unparse(node) if "\n" in text or "\r" in text else text
