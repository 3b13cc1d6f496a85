"""The methods by which ufuncs let a class of the project wrap their results."""

import ast
from collections.abc import Iterator

from codemods.model import Edit, Fix
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import Example, Fate
from codemods.python.upgrades.searches import Site, search


def _methods(module: Module, name: str) -> Iterator[ast.FunctionDef]:
    for node in module.nodes(ast.FunctionDef):
        if node.name == name and isinstance(module.parent(node), ast.ClassDef):
            yield node


@search(
    "numpy/__array_wrap__",
    "__array_wrap__",
    fate=Fate.DEPRECATED,
    examples=[
        Example(
            "class Named(np.ndarray):\n"
            "    def __array_wrap__(self, result, context=None):\n"
            "        return context[0].__name__, result.tolist()\n"
            "class Boxed(np.ndarray):\n"
            "    def __array_wrap__(self, result):\n"
            "        return [result.tolist()]\n"
            "np.negative(v.view(Named)), np.negative(v.view(Boxed))",
            "1.26",
        )
    ],
)
def array_wrap(_: Project, module: Module) -> Iterator[Site]:
    """`__array_wrap__` has to accept `context` and `return_scalar`."""
    for method in _methods(module, "__array_wrap__"):
        spec = method.args
        positional = [*spec.posonlyargs, *spec.args]
        if spec.vararg or len(positional) not in (2, 3):
            continue
        missing = ("context=None", "return_scalar=False")[len(positional) - 2 :]
        last = max([positional[-1], *spec.defaults], key=module.end)
        end = module.end(last)
        is_taken = any(each.partition("=")[0] in module.code(method) for each in missing)
        if is_taken or module.text[: module.start(last)].endswith("("):
            yield Site(positional[-1], advice="add them as positional parameters")
        else:
            yield Site(positional[-1], Fix((Edit(end, end, f", {', '.join(missing)}"),)))


@search("numpy/__array_prepare__", "__array_prepare__", fate=Fate.CHANGED, changed_in="2.0")
def array_prepare(_: Project, module: Module) -> Iterator[Site]:
    """Ufuncs no longer call `__array_prepare__`."""
    for method in _methods(module, "__array_prepare__"):
        yield Site(method, advice="do its work in `__array_wrap__`, or in `__array_ufunc__`")
