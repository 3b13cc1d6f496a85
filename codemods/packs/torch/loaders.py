"""`next()` as a method of a data loader's iterator."""

import ast
from collections.abc import Iterator

from codemods.python.clues import CLOSE, attribute
from codemods.python.excerpts import Excerpt
from codemods.python.functions import last_name
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.table.template import NoFix, Writer
from codemods.python.upgrades import Example
from codemods.python.upgrades.searches import Site, focused
from codemods.python.values import UNKNOWN, Outside

_NEXT = rf"{attribute('next')}{CLOSE}\("
_LOADERS = ("torch.utils.data.DataLoader", "torch.utils.data.dataloader.DataLoader")


@focused(
    "torch/next",
    "next",
    clues=[_NEXT],
    examples=[
        Example(
            "batches = iter(torch.utils.data.DataLoader(TALL, 3))\nbatches.next(), batches.next()",
            "1.7",
        )
    ],
)
def next_batch(project: Project, module: Module, nearby: Excerpt) -> Iterator[Site]:
    """A `DataLoader`'s iterator has no `next` method; use the builtin."""
    for node in nearby.attributes.get("next", ()):
        call = module.call_of(node)
        if call is None or call.args or call.keywords:
            continue
        sources = list(map(_iterated, _assigned(module, node.value)))
        verdicts = {_is_loader(project, module, each) if each else False for each in sources}
        if verdicts and False not in verdicts:
            doubt = f"`{ast.unparse(node.value)}` iterates over a `DataLoader`"
            site = _by_builtin(project, module, call, node.value)
            yield site.assuming(doubt if None in verdicts else None)


def _assigned(module: Module, node: ast.expr) -> list[ast.expr | None]:
    """The values other than None that the file gives a variable or an attribute."""
    targets: list[ast.AST]
    match node:
        case ast.Name(name):
            targets = [each.node for each in module.scopes.reaching(name, node)]
        case ast.Attribute(attr=name):
            targets = [x for x in module.attributes[name] if isinstance(x.ctx, ast.Store)]
        case _:
            return [node]
    values = map(module.assigned_value, targets)
    return [each for each in values if not isinstance(each, ast.Constant)]


def _iterated(value: ast.expr | None) -> ast.expr | None:
    match value:
        case ast.Call(ast.Name("iter"), [source]) | ast.Call(ast.Attribute(source, "__iter__"), []):
            return source
    return None


def _is_loader(project: Project, module: Module, node: ast.expr) -> bool | None:
    """None if that is only likely."""
    values = project.codebase.analysis(Inference).values(module, node)
    if all(isinstance(each, Outside) and each.name in _LOADERS for each in values):
        return True
    is_suggested = "torch" in module.text or "loader" in last_name(node).lower()
    return None if is_suggested and values & UNKNOWN else False


def _by_builtin(project: Project, module: Module, call: ast.Call, iterator: ast.expr) -> Site:
    if "#" in module.code(call):
        return Site(call, advice="a comment stands inside the call")
    writer = Writer(project, module, call)
    try:
        text = f"{writer.name('builtins.next')}({module.code(iterator)})"
        return Site(call, writer.replacement(call, text))
    except NoFix as reason:
        return Site(call, advice=str(reason))
