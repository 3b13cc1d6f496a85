"""A Python file as scopes of statements, without its layout and comments."""

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import decode_source
from itertools import chain, count

MODULE = "<module>"
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_Part = ast.stmt | ast.ExceptHandler | ast.match_case


@dataclass(frozen=True)
class Statement:
    """A simple statement, or the header of a compound one."""

    lines: range
    text: str
    """Equal for statements that mean the same and are nested alike."""
    inert: bool = False
    """Whether it only declares something, so that running it shows nothing about a change."""
    reads: frozenset[str] = frozenset()
    binds: frozenset[str] = frozenset()
    computes: bool = False
    """Whether it calls something or reads an attribute."""
    called: str | None = None
    """If its whole value is a call, the last name of what it calls."""

    @property
    def line(self) -> int:
        """The first line."""
        return self.lines.start


@dataclass(eq=False)
class Scope:
    """A module, class or function, without the scopes inside it."""

    name: str
    """The qualified name; `#` and a number tell apart definitions that share one."""
    lines: range
    header: str = ""
    is_function: bool = False
    statements: list[Statement] = field(default_factory=list)


@dataclass
class Outline:
    """The scopes of a file by name, outer ones first."""

    scopes: dict[str, Scope] = field(default_factory=dict)

    def scope_of(self, name: str, line: int) -> Scope:
        """The scope that holds the code object which has this name and first line."""
        holders = [scope for scope in self.scopes.values() if line in scope.lines]
        return holders[-1] if holders and name != MODULE else self.scopes[MODULE]


def outline(source: bytes) -> Outline:
    """Outline a file. One that this interpreter cannot parse is taken line by line."""
    module = Scope(MODULE, range(0))
    result = Outline({MODULE: module})
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
        _collect(tree, module, result, nesting="")
    except (SyntaxError, ValueError, RecursionError):
        module.statements = list(_by_line(source))
        result.scopes = {MODULE: module}
    return result


def _collect(node: ast.AST, scope: Scope, result: Outline, nesting: str) -> None:
    for block, part in _parts(node):
        if isinstance(part, _Definition):
            _define(part, scope, result)
        else:
            statement = _statement(part, nesting + block[0])
            if scope.statements and statement.line in scope.statements[-1].lines:
                statement = _joined(scope.statements.pop(), statement)
            scope.statements.append(statement)
            _collect(part, scope, result, nesting + block[0])


def _define(node: _Definition, outer: Scope, result: Outline) -> None:
    base = node.name if outer.name == MODULE else f"{outer.name}.{node.name}"
    spellings = chain([base], (f"{base}#{number}" for number in count(2)))
    name = next(name for name in spellings if name not in result.scopes)
    first = min(part.lineno for part in [node, *node.decorator_list])
    lines = range(first, (node.end_lineno or first) + 1)
    scope = Scope(name, lines, _header(node), not isinstance(node, ast.ClassDef))
    result.scopes[name] = scope
    _collect(node, scope, result, nesting="")


def _parts(node: ast.AST) -> Iterator[tuple[str, _Part]]:
    for block, value in ast.iter_fields(node):
        if isinstance(value, list):
            yield from ((block, part) for part in value if isinstance(part, _Part))


def _own_nodes(node: ast.AST) -> list[ast.AST]:
    return [child for child in ast.iter_child_nodes(node) if not isinstance(child, _Part)]


def _header(node: ast.AST) -> str:
    if next(_parts(node), None) is None:
        return ast.unparse(node)
    return " ".join([type(node).__name__, *(ast.unparse(own) for own in _own_nodes(node))])


def _statement(node: _Part, nesting: str) -> Statement:
    inner = [each for own in _own_nodes(node) for each in ast.walk(own)]
    first = node.pattern.lineno if isinstance(node, ast.match_case) else node.lineno
    last = max([first, *(getattr(each, "end_lineno", first) for each in inner)])
    names = [each for each in inner if isinstance(each, ast.Name)]
    binds = frozenset(name.id for name in names if isinstance(name.ctx, ast.Store))
    return Statement(
        lines=range(first, last + 1),
        text=f"{nesting} {_header(node)}",
        inert=_is_inert(node) or any(name.id in ("__all__", "TYPE_CHECKING") for name in names),
        reads=frozenset(name.id for name in names if isinstance(name.ctx, ast.Load)),
        binds=binds,
        computes=any(isinstance(each, ast.Call | ast.Attribute) for each in inner),
        called=_called(node),
    )


def _called(node: _Part) -> str | None:
    match getattr(node, "value", None):
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return None


def _joined(first: Statement, second: Statement) -> Statement:
    """Two statements on one line, which tracing cannot tell apart."""
    return Statement(
        lines=range(first.line, second.lines.stop),
        text=f"{first.text};{second.text}",
        inert=first.inert and second.inert,
        reads=first.reads | second.reads,
        binds=first.binds | second.binds,
        computes=first.computes or second.computes,
    )


def _is_inert(node: _Part) -> bool:
    match node:
        case ast.Import() | ast.ImportFrom() | ast.Global() | ast.Nonlocal():
            return True
        case ast.Expr(value=ast.Constant()) | ast.AnnAssign(value=None):
            return True
    return False


def _by_line(source: bytes) -> Iterator[Statement]:
    try:
        lines = decode_source(source).split("\n")
    except (SyntaxError, ValueError):
        return
    for number, line in enumerate(lines, 1):
        if (text := line.strip()) and not text.startswith("#"):
            inert = text.startswith(("import ", "from ", "def ", "async def ", "class ", "@"))
            yield Statement(range(number, number + 1), line, inert)
