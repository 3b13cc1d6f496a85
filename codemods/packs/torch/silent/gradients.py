"""Changes in how gradients are cleared, measured and shared out."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from codemods.packs.torch.silent.file import File
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import Example, Fate
from codemods.python.upgrades.searches import Site, has_effects, search
from codemods.python.values import Instance, Outside, Value

_CLIPS = ("torch.nn.utils.clip_grad_norm_", "torch.nn.utils.clip_grad.clip_grad_norm_")
_LEAVES = "v.requires_grad_()\nw.requires_grad_()\n"
_SELECT = '''
def _{name}(first, second):
    """Like `torch.{name}`, but on a tie the whole gradient goes to `second`."""
    return torch.where(first {sign} second, first, second)
'''


def _inherits_zero_grad(inference: Inference, value: Value) -> bool | None:
    """Whether the method is PyTorch's own, if that is known."""
    if isinstance(value, Outside) and value.name.startswith("torch."):
        return True
    if not isinstance(value, Instance):
        return None
    classes = inference.classes
    if classes.owner(value.cls, "zero_grad") or classes.is_overridden(value.cls, "zero_grad"):
        return False
    bases = [
        symbol.name
        for cls in classes.lineage(value.cls)
        for base, _ in classes.bases(cls)
        for symbol in inference.project.candidates(cls.module, base)
    ]
    return any(name.startswith("torch.") for name in bases) or None


@search(
    "torch/zero_grad",
    "zero_grad",
    fate=Fate.CHANGED,
    changed_in="2.0",
    needs="1.7",
    examples=[
        Example(
            _LEAVES + "optimizer = torch.optim.SGD([v, w], lr=0.1, momentum=0.9)\n"
            "for loss in ((v * w).sum(), v.sum()):\n"
            "    optimizer.zero_grad()\n    loss.backward()\n    optimizer.step()\n"
            "w.detach(), w.grad",
            "1.4",
        )
    ],
)
def zero_grad(project: Project, module: Module) -> Iterator[Site]:
    """`zero_grad()` filled gradients with zeros, and now sets them to None."""
    file, inference = File(project, module), project.codebase.analysis(Inference)
    for node in module.attributes.get("zero_grad", ()):
        call = module.call_of(node)
        if call is None or call.args or call.keywords:
            continue
        owners = {_inherits_zero_grad(inference, x) for x in inference.values(module, node.value)}
        if owners == {True}:
            yield file.with_keyword(call, "set_to_none=False")
        elif owners == {False}:
            continue
        elif any(project.codebase.holding("zero_grad", r"def\s+zero_grad\(\s*\w+\s*\)")):
            yield Site(call, advice="if this is PyTorch's own method, pass `set_to_none=False`")
        else:
            doubt = f"`{ast.unparse(node.value)}` is an optimiser or a module of PyTorch"
            yield file.with_keyword(call, "set_to_none=False").assuming(doubt)


@search(
    "torch/clip_grad_norm_",
    "clip_grad_norm_",
    fate=Fate.CHANGED,
    changed_in="1.5",
    examples=[
        Example(_LEAVES + "(v * w).sum().backward()\n[torch.nn.utils.clip_grad_norm_(v, 1)]", "1.4")
    ],
)
def clip_grad_norm(project: Project, module: Module) -> Iterator[Site]:
    """`clip_grad_norm_` returned a Python float, and now returns a tensor."""
    file = File(project, module)
    for call in module.nodes(ast.Call):
        if file.callee(call) in _CLIPS:
            parent = module.parent(call)
            is_converted = file.callee(parent) == "builtins.float"
            if not (is_converted or isinstance(parent, ast.Expr | ast.Attribute)):
                yield file.rewritten(call, "float(x)", x=call)


@search(
    "torch/tied-gradient",
    "max",
    "min",
    fate=Fate.CHANGED,
    changed_in="1.10",
    examples=[
        Example(
            "x = ties.requires_grad_()\ny = torch.full((4,), 7.0, requires_grad=True)\n"
            "(torch.max(x, y) + 3 * x.mul(1).min(y.abs())).sum().backward()\nx.grad, y.grad",
            release,
        )
        for release in ("1.4", "1.7")
    ],
)
def tied_gradient(project: Project, module: Module) -> Iterator[Site]:
    """On a tie, `max(x, y)` and `min(x, y)` gave `y` the whole gradient, and now give each half."""
    file = File(project, module)
    for call in file.operations("max", "min"):
        if len(call.operands) != 2 or call.node.keywords:
            continue
        first, second = call.operands
        facts = file.facts(second)
        if facts.family != "torch" or facts.is_integral or file.facts(first).is_integral:
            continue
        sign = ">" if call.name == "max" else "<"
        if has_effects(first) or has_effects(second):
            new, helper = f"_{call.name}(a, b)", _SELECT.format(name=call.name, sign=sign)
        else:
            new, helper = f"torch.where(a {sign} b, a, b)", None
        site = file.rewritten(call.node, new, helper, a=first, b=second)
        yield site.assuming(call.assumes or file.doubt(second)).assuming("neither holds NaN")
