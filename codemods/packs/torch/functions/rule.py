"""Convert a class and all its call sites, or nothing."""

import ast
from collections.abc import Iterator

from codemods.model import Edit, Fix
from codemods.packs.torch.functions.state import instance_methods, obstacles
from codemods.packs.torch.functions.uses import Uses
from codemods.python import layout
from codemods.python.classes import Class, Classes
from codemods.python.clues import CLOSE, word
from codemods.python.functions import parameter_uses, positional
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import Example, Fate
from codemods.python.upgrades.searches import Site, search

_BASES = {
    "torch.autograd.Function",
    "torch.autograd.function.Function",
    "torch.autograd.function.InplaceFunction",
}

_EXAMPLE = """\
class Scaled(torch.autograd.Function):
    def __init__(self):
        super(Scaled, self).__init__()

    def forward(self, x, y):
        self.save_for_backward(x, y)
        self.scale = float(x.max())
        return x * y * self.scale

    def backward(self, grad):
        x, y = self.saved_tensors
        return grad * y * self.scale, grad * x if self.needs_input_grad[1] else None

scaled = Scaled()
out = Scaled()(v.requires_grad_(), w) + scaled(A, w.requires_grad_())
out.backward(SPD)
out.detach(), v.grad, w.grad"""


@search(
    "torch/legacy-function",
    "Function",
    "InplaceFunction",
    clues=[r"def\s+forward\b"],
    fate=Fate.STUB,
    examples=[Example(_EXAMPLE, "1.4")],
)
def legacy_function(project: Project, module: Module) -> Iterator[Site]:
    """An `autograd.Function` has static methods that take a context, and is called by `apply`."""
    for cls in project.codebase.analysis(Classes).inside(module):
        bases = (project.resolve(module, base) for base in cls.node.bases)
        is_function = any(base and _BASES.intersection(base.names) for base in bases)
        if is_function and cls.functions("forward") and (site := _site(project, cls)):
            yield site


def _site(project: Project, cls: Class) -> Site | None:
    """Without `@staticmethod` a class still works, as long as it is only used through `apply`."""
    methods, base = instance_methods(cls), cls.node.bases[0]
    has_self = any(
        each.name == "forward" and [x.arg for x in positional(each)][:1] == ["self"]
        for each in methods
    )
    called = rf"{word(cls.name)}(?<!class {cls.name})(?:{CLOSE}\(\s*+\)|[\s\\]++as\b)"
    if not (methods or cls.functions("__init__") or project.codebase.holding(cls.name, called)):
        return None
    uses = Uses.of(project, cls)
    if not (uses.is_instantiated or (has_self and not uses.is_applied)):
        return None
    if reason := next(iter([*obstacles(cls), *uses.obstacles]), None):
        return Site(base, advice=reason)
    edits = [edit for method in methods for edit in _static(cls.module, method)]
    edits += layout.remove_definitions(cls.module, cls.functions("__init__"))
    doubt = None if uses.is_instantiated else "no code outside this project calls its instances"
    return Site(base, Fix(tuple(edits), support=tuple(uses.fixes)), doubt)


def _static(module: Module, method: ast.FunctionDef) -> Iterator[Edit]:
    """Add the decorator, and call the first parameter `ctx` unless that name is taken."""
    start = layout.code_start(module, method)
    indent = layout.indent_at(module, start)
    yield Edit(start, start, f"@staticmethod{module.lines.newline(start)}{indent}")
    first = positional(method)[0]
    uses = parameter_uses(module, first)
    words = {getattr(node, field, None) for node in ast.walk(method) for field in ("id", "arg")}
    if "ctx" not in words:
        for offset in map(module.start, (first, *uses)):
            yield Edit(offset, offset + len(first.arg), "ctx")
