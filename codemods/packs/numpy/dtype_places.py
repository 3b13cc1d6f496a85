"""Whether NumPy reads an expression as a data type."""

import ast
from enum import IntEnum

from codemods.python.arrays import Arrays
from codemods.python.module import Module
from codemods.python.project import Project

_POSITIONS = {
    (0,): "dtype finfo iinfo",
    (1,): """
        array asanyarray asarray ascontiguousarray asfortranarray empty empty_like frombuffer
        fromfile fromiter fromstring genfromtxt identity loadtxt matrix memmap ndarray ones
        ones_like recarray require zeros zeros_like ma.array ma.empty ma.ones ma.zeros rec.array
        rec.fromarrays rec.fromrecords
    """,
    (2,): "full full_like",
    (3,): "arange eye",
    (0, 1): "can_cast issubdtype promote_types result_type",
}
_BY_POSITION = {
    f"numpy.{name}": positions for positions, names in _POSITIONS.items() for name in names.split()
}
_KEYWORDS = ("dtype", "formats")


class Evidence(IntEnum):
    """How sure it is that NumPy gets the value as a data type."""

    NONE = 0
    LIKELY = 1
    PROVEN = 2


def as_dtype(project: Project, module: Module, node: ast.AST) -> Evidence:
    """Whether the expression is a data type for NumPy, or the type of a field in one."""
    match parent := module.parent(node):
        case ast.keyword(name) if name in _KEYWORDS:
            call = module.parent(parent)
            return _callee(project, module, call) if isinstance(call, ast.Call) else Evidence.NONE
        case ast.Call(args=arguments) if node in arguments:
            return _positional(project, module, parent, arguments.index(node))
        case ast.Compare(ast.Attribute(array, "dtype"), [ast.Eq() | ast.NotEq()]):
            return _array(project, module, array)
        case ast.Assign([ast.Name() as target]):
            return _variable(project, module, target)
    whole = _structure(module, node)
    return as_dtype(project, module, whole) if whole else Evidence.NONE


def _structure(module: Module, node: ast.AST) -> ast.AST | None:
    """The `(node, size)`, `[(name, node)]`, `{"formats": [node]}` or `formats=[node]` around it."""
    inner = module.parent(node)
    if not isinstance(inner, ast.Tuple | ast.List):
        return None
    match inner:
        case ast.Tuple([base, ast.Constant(int()) | ast.Tuple()]) if base is node:
            return inner
    match outer := module.parent(inner):
        case ast.List() if isinstance(inner, ast.Tuple) and node in inner.elts[1:2]:
            return outer
        case ast.Dict(keys, values) if inner in values:
            return outer if getattr(keys[values.index(inner)], "value", "") == "formats" else None
        case ast.keyword("formats"):
            return inner
    return None


def _variable(project: Project, module: Module, target: ast.Name) -> Evidence:
    """A variable counts if every use of it does."""
    scopes = module.scopes
    uses = scopes.references(target.id, scopes.owner(target.id, target))
    reads = [each for each in uses if isinstance(each.ctx, ast.Load)]
    if any(isinstance(module.parent(each), ast.Assign) for each in reads):
        return Evidence.NONE
    return min((as_dtype(project, module, each) for each in reads), default=Evidence.NONE)


def _positional(project: Project, module: Module, call: ast.Call, index: int) -> Evidence:
    symbol = project.resolve(module, call.func)
    if symbol and any(index in _BY_POSITION.get(name, ()) for name in symbol.names):
        return Evidence.PROVEN
    is_conversion = index == 0 and getattr(call.func, "attr", None) in ("astype", "view")
    return _callee(project, module, call) if is_conversion else Evidence.NONE


def _callee(project: Project, module: Module, call: ast.Call) -> Evidence:
    symbol = project.resolve(module, call.func)
    if symbol and any(name.startswith("numpy.") for name in symbol.names):
        return Evidence.PROVEN
    if isinstance(call.func, ast.Attribute):
        return _array(project, module, call.func.value)
    return Evidence.NONE


def _array(project: Project, module: Module, node: ast.expr) -> Evidence:
    facts = project.codebase.analysis(Arrays).facts(module, node)
    if facts.family == "numpy" and facts.proven:
        return Evidence.PROVEN
    is_imported = any(each.node is None for each in project.candidates(module, node))
    return Evidence.LIKELY if facts.family in ("numpy", None) and not is_imported else Evidence.NONE
