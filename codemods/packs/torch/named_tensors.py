"""Named tensors, which are gone."""

import ast
from collections.abc import Iterator

from codemods.python.arrays import Arrays
from codemods.python.clues import GAP, attribute, word
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades.searches import Site, search

_DISTINCTIVE = ("refine_names", "align_as", "has_names")
_MEMBERS = (*_DISTINCTIVE, "align_to", "names", "rename", "rename_")
_NAMES = rf"{word('names')}{GAP}="
_FACTORIES = {
    f"torch.{name}" for name in ["tensor", "empty", "zeros", "ones", "full", "rand", "randn"]
}


@search("torch/names", *_MEMBERS, clues=[*map(attribute, _MEMBERS), _NAMES])
def named_tensors(project: Project, module: Module) -> Iterator[Site]:
    """Named tensors are gone; keep track of the axes, and use `permute` and `unsqueeze`."""
    if "torch" not in module.text:
        return
    for member in _MEMBERS:
        for node in module.attributes.get(member, ()):
            if _is_tensor_member(project, module, node):
                yield Site(node)
    for keyword in module.near(_NAMES).nodes(ast.keyword):
        if keyword.arg == "names" and isinstance(call := module.parent(keyword), ast.Call):
            symbol = project.resolve(module, call.func)
            if symbol and _FACTORIES.intersection(symbol.names):
                yield Site(keyword)


def _is_tensor_member(project: Project, module: Module, node: ast.Attribute) -> bool:
    facts = project.codebase.analysis(Arrays).facts(module, node.value)
    if node.attr not in _DISTINCTIVE:
        return facts.family == "torch" and facts.proven and isinstance(node.ctx, ast.Load)
    is_own = any(project.codebase.holding(node.attr, rf"(?:def\s+|self\.){node.attr}\b"))
    return facts.family == "torch" or (facts.family is None and not is_own)
