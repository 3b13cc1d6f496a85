"""What is left of variables: `volatile`, `grad_variables` and `data[0]`."""

import ast
import re
from collections.abc import Iterator

from codemods.model import Edit, Fix
from codemods.python import layout
from codemods.python.arrays import Arrays
from codemods.python.excerpts import Excerpt
from codemods.python.functions import enclosing_function, is_parameter, last_name, positional
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.table.template import Writer
from codemods.python.upgrades import Call, Calls, Example, Fate, Rewrite
from codemods.python.upgrades.arguments import Arguments, Restate
from codemods.python.upgrades.searches import Site, focused, has_effects, search

_FIRST = r"data\[0\]"
_A_LOSS = re.compile(r"(?:^|_)[Ll]oss(?:$|_|\d)|^(?:err|loss)[A-Z]")
_UNREDUCED = re.compile(r"""reduction\s*=\s*["']none|reduce\s*=\s*False""")

_ZERO_GRADIENTS = """
def _zero_gradients(x):
    pending = [x]
    while pending:
        item = pending.pop()
        if not isinstance(item, torch.Tensor):
            pending.extend(item if isinstance(item, collections.abc.Iterable) else ())
        elif item.grad is not None:
            item.grad.detach_().zero_()
"""


def _without_volatile(call: Call) -> Restate | None:
    return Restate({"volatile": None}) if call.literal("volatile") else None


variable = Arguments(
    name="torch/Variable",
    summary="`volatile=` has had no effect since 0.4. To save memory, add `with torch.no_grad():`.",
    calls=[
        f"torch.autograd.{home}Variable(data, requires_grad=False, volatile=False, name=None)"
        for home in ("", "variable.")
    ],
    decide=_without_volatile,
    examples=[
        Example(
            "x = torch.autograd.Variable(v, volatile=True)\n"
            "x, (x * w.requires_grad_()).requires_grad",
            "1.4",
        )
    ],
)

grad_variables = Arguments(
    name="torch/grad_variables",
    summary="`grad_variables` is called `grad_tensors`.",
    calls=["torch.autograd.backward(*args, grad_variables=None, **more)"],
    decide=lambda call: (
        Restate({"grad_variables": "grad_tensors=grad_variables"})
        if call.literal("grad_variables") is not None
        else None
    ),
    examples=[
        Example("torch.autograd.backward(v.requires_grad_() ** 2, grad_variables=w)\nv.grad", "1.4")
    ],
)

lower_case_variable = Calls(
    name="torch/autograd.variable",
    summary="`torch.tensor` replaces `autograd.variable`, which only raises an error.",
    calls=["torch.autograd.variable(*args, **options)"],
    decide="torch.tensor(*args, **options)",
    fate=Fate.REJECTED,  # The module of the same name is still there.
    examples=[Example("torch.autograd.variable([1, -2])", "1.4")],
)

zero_gradients = Calls(
    name="torch/zero_gradients",
    summary="`zero_gradients` is gone; zero each `grad` that there is.",
    calls=["torch.autograd.gradcheck.zero_gradients(x)"],
    decide=lambda _: Rewrite("_zero_gradients(x)", helper=_ZERO_GRADIENTS),
    examples=[
        Example(
            "from torch.autograd.gradcheck import zero_gradients\n"
            "(v.requires_grad_() * w.requires_grad_()).sum().backward()\n"
            "zero_gradients([A, (v,)])\n"
            "A.grad, v.grad, w.grad",
            "1.4",
        )
    ],
)


@search(
    "torch/volatile",
    "volatile",
    fate=Fate.DEPRECATED,
    examples=[Example("v.volatile = True\nv.volatile, v", "1.4")],
)
def volatile(project: Project, module: Module) -> Iterator[Site]:
    """`Tensor.volatile` is always False, and setting it does nothing; see `torch.no_grad()`."""
    for node in module.attributes.get("volatile", ()):
        facts = project.codebase.analysis(Arrays).facts(module, node.value)
        if facts.family == "torch" or (facts.family is None and _may_be_volatile(project, module)):
            doubt = None if facts.proven else f"`{ast.unparse(node.value)}` is a torch tensor"
            yield _volatile_site(project, module, node).assuming(doubt)


def _may_be_volatile(project: Project, module: Module) -> bool:
    """Whether an attribute of that name is likely a tensor's: no class of the project has one."""
    own = r"\bself\.volatile\b|def\s+volatile\b|(?m:^\s+volatile\s*(?::| = ))"
    return "torch" in module.text and not any(project.codebase.holding("volatile", own))


def _volatile_site(project: Project, module: Module, node: ast.Attribute) -> Site:
    statement = module.statement(node)
    is_pattern = isinstance(module.parent(node), ast.MatchValue)
    is_value = isinstance(node.ctx, ast.Load) and not is_pattern
    if is_value and not has_effects(node) and "#" not in module.code(node):
        return Site(node, Writer(project, module, node).replacement(node, "False"))
    if getattr(statement, "targets", None) == [node] and not has_effects(statement):
        return Site(node, Fix(tuple(layout.remove_statements(module, [statement]))))
    return Site(node, advice="remove it")


@focused(
    "torch/data",
    "data",
    clues=[_FIRST],
    fate=Fate.REJECTED,
)
def first_of_scalar(project: Project, module: Module, nearby: Excerpt) -> Iterator[Site]:
    """A tensor without dimensions cannot be indexed; `item()` gives its number."""
    for node in nearby.attributes.get("data", ()):
        match whole := module.parent(node):
            case ast.Subscript(slice=ast.Constant(0), ctx=ast.Load()):
                yield from _item(project, module, whole, node)


def _item(
    project: Project, module: Module, whole: ast.Subscript, data: ast.Attribute
) -> Iterator[Site]:
    facts = project.codebase.analysis(Arrays).facts(module, data.value)
    start, end = module.end(data) - len("data"), module.end(whole)
    if module.text[start:end] != "data[0]":
        return
    site = Site(whole, Fix((Edit(start, end, "item()"),)))
    if facts.family == "torch" and facts.ndim == 0:
        yield site
    elif facts.family in ("torch", None) and facts.ndim is None and _is_loss(module, data.value):
        yield site.assuming(f"`{ast.unparse(data.value)}` is a tensor with one element")


def _is_loss(module: Module, node: ast.expr) -> bool:
    """Whether the value is named like a loss, in PyTorch code that reduces its losses."""
    is_reduced = "torch" in module.text and not _UNREDUCED.search(module.text)
    return is_reduced and bool(_A_LOSS.search(last_name(node)))


@search("torch/saved_variables", "saved_variables", fate=Fate.DEPRECATED)
def saved_variables(project: Project, module: Module) -> Iterator[Site]:
    """A context's `saved_variables` are called `saved_tensors`."""
    nodes = module.attributes.get("saved_variables", ())
    if "save_for_backward" in module.attributes and all(isinstance(x.ctx, ast.Load) for x in nodes):
        for node in nodes:
            function = enclosing_function(module, node)
            first = next(iter(positional(function)), None) if function else None
            if is_parameter(module, node.value, first):
                end = module.end(node)
                yield Site(node, Fix((Edit(end - len(node.attr), end, "saved_tensors"),)))
