"""Copies, which used to be contiguous and now keep their input's strides."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.packs.torch.silent.file import File
from codemods.python.functions import last_name
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import Example, Fate
from codemods.python.upgrades.searches import Site, search

_COPIES = (
    "clone",
    *(f"{name}_like" for name in ("zeros", "ones", "empty", "full", "rand", "randn", "randint")),
)
_CONTIGUOUS = ("contiguous", "tensor", "zeros", "ones", "empty", "rand", "randn", "arange", "eye")


def _is_viewed(module: Module, node: ast.AST) -> bool:
    """Whether `view` is called on the value, at once or through its variable."""
    match parent := module.parent(node):
        case ast.Attribute(attr="view" | "view_as"):
            return True
        case ast.Attribute(attr=name) if name in ("data", "detach") or name.endswith("_"):
            return _is_viewed(module, module.call_of(parent) or parent)
        case ast.Assign(targets=[ast.Name(id=name) as target]):
            scopes = module.scopes
            return any(
                any(each.node is target for each in scopes.reaching(name, use))
                and not isinstance(module.parent(use), ast.Assign)
                and _is_viewed(module, use)
                for use in scopes.references(name, scopes.owner(name, target))
                if module.start(use) >= module.end(parent)
            )
    return False


@search(
    "torch/memory_format",
    *_COPIES,
    fate=Fate.CHANGED,
    changed_in="1.5",
    needs="1.4",
    examples=[
        Example("TALL.t().clone().view(-1)", "1.4"),
        Example("flipped = torch.ones_like(WIDE.t()).mul_(2)\nflipped.view(2, 4)", "1.4"),
    ],
)
def memory_format(project: Project, module: Module) -> Iterator[Site]:
    """`clone` and `*_like` were contiguous; now they keep strides that `view` may reject."""
    file = File(project, module)
    for call in file.operations(*_COPIES):
        if call.has("memory_format") or not call.operands or not _is_viewed(module, call.node):
            continue
        origins = file.origins(call.operands[0])
        if not origins or not all(last_name(each) in _CONTIGUOUS for each in origins):
            site = file.with_keyword(call.node, "memory_format=torch.contiguous_format")
            yield site.assuming(call.assumes)
