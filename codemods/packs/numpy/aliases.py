"""Old names whose best replacement depends on how they are used."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from codemods.codebase import Codebase
from codemods.model import Finding
from codemods.packs.numpy.dtype_places import Evidence, as_dtype
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import Example, Fate, Renamed, Rewrite
from codemods.releases import Releases


@dataclass(frozen=True, kw_only=True)
class _Varied(Renamed):
    """A rename that writes `special` for the attributes that `where` picks."""

    special: Rewrite
    where: Callable[[Project, Module, ast.Attribute], bool]

    def find(self, path: Path, codebase: Codebase, releases: Releases) -> Iterator[Finding]:
        findings = list(super().find(path, codebase, releases))
        if not findings:
            return
        project = codebase.analysis(Project)
        module = project.module(path)
        nodes = module.attributes.get(self.triggers[0], ())
        picked = {module.span(node) for node in nodes if self.where(project, module, node)}
        yield from (each for each in findings if (each.start, each.end) not in picked)
        others = self._variant().find(path, codebase, releases) if picked else ()
        yield from (each for each in others if (each.start, each.end) in picked)

    def _variant(self) -> Renamed:
        new = self.special.template
        return Renamed(
            name=self.name,
            summary=f"Replace `{self.old}` with `{new}`",
            fate=self.fate,
            old=self.old,
            new=new,
            assumes=self.special.assumes,
            is_alias=self.is_alias,
        )


def _builtin(old: str, builtin: str, dtype: str, **options: Any) -> _Varied:
    """An alias of a builtin. Where that is hidden, a scalar type will do as a data type."""

    def is_hidden_dtype(project: Project, module: Module, node: ast.Attribute) -> bool:
        meanings = [each.name for each in project.meanings(module, builtin, node)]
        is_hidden = meanings != [f"builtins.{builtin}"]
        return is_hidden and as_dtype(project, module, node) is Evidence.PROVEN

    return _Varied(
        name=f"numpy/{old}",
        summary=f"`numpy.{old}` was the builtin `{builtin}`",
        old=f"numpy.{old}",
        new=builtin,
        special=Rewrite(f"numpy.{dtype}"),
        where=is_hidden_dtype,
        is_alias=True,
        **options,
    )


def _scalar_type_now(example: str) -> dict[str, Any]:
    """Options for a name that NumPy 1.24 removed and NumPy 2 gave to a scalar type."""
    return {"fate": Fate.CHANGED, "changed_in": "1.24", "examples": [Example(example, "1.19")]}


def _gets_generator(_: Project, module: Module, node: ast.Attribute) -> bool:
    call = module.call_of(node)
    return call is not None and any(isinstance(each, ast.GeneratorExp) for each in call.args[:1])


def _truth_test(old: str, new: str) -> _Varied:
    assumes = (
        f"it should stay true whatever the generator yields; the builtin `{new}` tests the items"
    )
    return _Varied(
        name=f"numpy/{old}",
        summary=f"Replace `numpy.{old}` with `numpy.{new}`",
        old=f"numpy.{old}",
        new=f"numpy.{new}",
        special=Rewrite(f"numpy.{new}", assumes),
        where=_gets_generator,
        examples=[Example(f"np.{old}(B > 0, 0), bool(np.{old}(x > 9 for x in v))", "1.19")],
    )


RULES = [
    _builtin("int", "int", "int_"),
    _builtin(
        "float",
        "float",
        "float64",
        examples=[Example("(lambda float: (np.zeros(float, np.float), np.float(1)))(2)", "1.19")],
    ),
    _builtin("complex", "complex", "complex128"),
    _builtin("object", "object", "object_"),
    _builtin("str", "str", "str_"),
    _builtin("unicode", "str", "str_"),
    _builtin(
        "bool", "bool", "bool_", **_scalar_type_now("isinstance(1 > 0, np.bool), np.bool([0])")
    ),
    _builtin("long", "int", "int_", **_scalar_type_now("np.long(2**70), np.ones(2, np.long)")),
    _truth_test("alltrue", "all"),
    _truth_test("sometrue", "any"),
]
