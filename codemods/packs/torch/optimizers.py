"""Optimisers: their subclasses, and the state that they load."""

import ast
import re
from collections.abc import Iterator

from codemods.packs.torch.silent.file import File
from codemods.python.classes import Classes
from codemods.python.clues import word
from codemods.python.functions import last_name
from codemods.python.inference import Inference
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import Example, Fate
from codemods.python.upgrades.searches import Site, search
from codemods.python.values import Outside

_BASES = ("torch.optim.Optimizer", "torch.optim.optimizer.Optimizer")
_NAMED_AS_ONE = re.compile(r"optim|(?<![a-z])opt(?![a-z])", re.IGNORECASE)
_SETS_UP = ("__init__", "__setstate__", "__dict__")
_TRAINED = (
    "first, second = (torch.optim.SGD([x.requires_grad_()], 0.1, 0.5) for x in (v, w))\n"
    "(v * w).sum().backward()\n"
    "first.step()\n"
)


@search("torch/Optimizer", "Optimizer", fate=Fate.REJECTED, clues=[word("class")])
def uninitialised(project: Project, module: Module) -> Iterator[Site]:
    """An optimiser's inherited methods need the hooks that `Optimizer.__init__` sets up."""
    for cls in project.codebase.analysis(Classes).inside(module):
        bases = [project.resolve(module, each) for each in cls.node.bases]
        if len(bases) != 1 or bases[0] is None or bases[0].name not in _BASES:
            continue
        if "__getattr__" in cls.members or any("_hook" in name for name in cls.members):
            continue
        uses = [each for each in ast.walk(cls.node) if isinstance(each, ast.Attribute)]
        inherited = {each.attr for each in uses if last_name(each.value) in ("super", "Optimizer")}
        needs_hooks = any(
            name in inherited or name not in cls.members
            for name in ("state_dict", "load_state_dict")
        )
        if cls.functions("__init__") and needs_hooks and not any(x.attr in _SETS_UP for x in uses):
            yield Site(cls.node.bases[0], advice="call `super().__init__(params, defaults)`")


def _is_shared(file: File, state: ast.expr) -> bool:
    """Whether something besides the optimiser goes on using the tensors of a state."""
    module = file.module
    if any(
        isinstance(each, ast.Call) and last_name(each.func) == "state_dict"
        for each in file.origins(state)
    ):
        return True
    if not isinstance(state, ast.Name):
        return False
    uses = module.scopes.references(state.id, module.scopes.owner(state.id, state))
    passed = (each for each in uses if isinstance(module.parent(each), ast.Call))
    return any(module.start(each) > module.start(state) for each in passed)


@search(
    "torch/load_state_dict",
    "load_state_dict",
    fate=Fate.CHANGED,
    changed_in="2.1",
    examples=[
        Example(
            _TRAINED + "second.load_state_dict(first.state_dict())\n"
            "second.step()\nfirst.step()\nv.detach(), w.detach()",
            "1.7",
        ),
        Example(
            "import copy\n" + _TRAINED + "saved = copy.deepcopy(first.state_dict())\n"
            "second.load_state_dict(saved)\nsecond.step()\n"
            "first.load_state_dict(saved)\nfirst.step()\nv.detach(), w.detach()",
            "1.7",
        ),
    ],
)
def load_state_dict(project: Project, module: Module) -> Iterator[Site]:
    """An optimiser copied the state that it loaded, and now updates the given tensors in place."""
    file, inference = File(project, module), project.codebase.analysis(Inference)
    for node in module.attributes.get("load_state_dict", ()):
        call = module.call_of(node)
        if call is None or len(call.args) != 1 or not _is_shared(file, call.args[0]):
            continue
        is_proven = all(
            isinstance(each, Outside) and each.name.rpartition(".")[0] == "torch.optim"
            for each in inference.values(module, node.value)
        )
        if is_proven or _NAMED_AS_ONE.search(last_name(node.value)):
            doubt = None if is_proven else f"`{ast.unparse(node.value)}` is an optimiser of PyTorch"
            yield file.rewritten(call.args[0], "copy.deepcopy(x)", x=call.args[0]).assuming(doubt)
