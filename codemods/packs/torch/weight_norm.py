"""`weight_norm` as a parametrization, together with the code that reaches into it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Edit, Finding, Fix, Safety
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.table.guards import Change
from codemods.python.table.signature import Signature
from codemods.python.table.sites import Sites
from codemods.python.table.template import NoFix
from codemods.python.upgrades import Call, Calls, Example, Fate, Rewrite
from codemods.python.upgrades.rewriting import Rewriter
from codemods.releases import Releases

_HOMES = ("torch.nn.utils", "torch.nn.utils.weight_norm")
_NEW = "torch.nn.utils.parametrizations.weight_norm"
_FACTORS = {"weight_g": "original0", "weight_v": "original1"}
_REMOVAL = "torch.nn.utils.parametrize.remove_parametrizations(module, name)"
_ASSUMES = "the module is not pickled whole, and only it reads the keys of its `state_dict`"


class _Dependants:
    """The changes to everything in the project that only works with the old `weight_norm`."""

    def __init__(self, codebase: Codebase) -> None:
        project = codebase.analysis(Project)
        self.fixes: list[tuple[Path, Fix]] = []
        self.obstacle: str | None = None
        try:
            for module in project.mentioning(*_FACTORS, "remove_weight_norm", "WeightNorm"):
                if re.search(r"weight_norm(?:\.| import .*)WeightNorm\b", module.text):
                    raise NoFix(f"{module.path.name} uses its hook, which the new one has not")
                fixes = (*_factors(module), *_removals(project, module))
                self.fixes += [(module.path, each) for each in fixes]
        except NoFix as reason:
            self.obstacle = str(reason)


def _removals(project: Project, module: Module) -> Iterator[Fix]:
    for home in _HOMES:
        signature = Signature(f'{home}.remove_weight_norm(module, name="weight")')
        sites = Sites(project, module, Change(signature.function, ()))
        for use in (*sites.attributes(), *sites.names()):
            node = module.call_of(use.node)
            bound = signature.bind(node) if node else None
            call = Call(project, module, Releases(), signature, node, bound)
            rewriter = Rewriter(sites, call)
            if node:
                yield rewriter.in_place(node, _REMOVAL)[0]
            else:
                yield rewriter.by_helper(use.node, _REMOVAL)[0]


def _factors(module: Module) -> Iterator[Fix]:
    for old, new in _FACTORS.items():
        nodes = module.attributes.get(old, ())
        texts = (each.value for each in module.nodes(ast.Constant) if isinstance(each.value, str))
        if any(text.endswith(old) for text in texts) or ast.Store in (type(x.ctx) for x in nodes):
            raise NoFix(
                f"{module.path.name} sets `{old}` or has it in a string; it becomes `{new}`"
            )
        for end in map(module.end, nodes):
            yield Fix((Edit(end - len(old), end, f"parametrizations.weight.{new}"),))


@dataclass(frozen=True, kw_only=True)
class _WeightNorm(Calls):
    """Each fix brings those of the dependants with it."""

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        for finding in super().find(path, codebase, releases):
            dependants, fix = codebase.shared(_Dependants), finding.fix
            if dependants.obstacle:
                message = f"{self.summary} ({dependants.obstacle})"
                yield replace(finding, message=message, safety=Safety.MANUAL, fix=None)
            elif fix and fix.edits:
                support = (*fix.support, *dependants.fixes)
                yield replace(finding, fix=replace(fix, support=support))
            else:
                yield finding


weight_norm = _WeightNorm(
    name="torch/weight_norm",
    summary="`parametrizations.weight_norm` replaces `weight_norm`, and renames its two factors.",
    calls=[f"{home}.weight_norm(*args, **options)" for home in _HOMES],
    decide=lambda _: Rewrite(f"{_NEW}(*args, **options)", _ASSUMES),
    as_value=lambda *_: Rewrite(_NEW, _ASSUMES),
    fate=Fate.DEPRECATED,
    needs="2.1",
    becomes=[_NEW],
    examples=[
        Example(
            "layer = torch.nn.Linear(2, 3, bias=False)\n"
            "layer.weight.data.copy_(B)\n"
            "torch.nn.utils.weight_norm(layer, dim=1)\n"
            "layer.weight_g.data.mul_(2)\n"
            "layer(TALL).sum().backward()\n"
            "grads = layer.weight_g.grad.clone(), layer.weight_v.grad.clone()\n"
            "torch.nn.utils.remove_weight_norm(layer)\n"
            "grads, layer.weight.detach()",
            "1.7",
        )
    ],
)
