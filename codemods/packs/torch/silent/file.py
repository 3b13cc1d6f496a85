"""What the rules of this package ask of a file, and the edits that they make."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace

from codemods.edits import apply
from codemods.model import Fix
from codemods.python.arrays import Arrays, Facts
from codemods.python.clues import word
from codemods.python.excerpts import Excerpt
from codemods.python.fstrings import STRING_OR_COMMENT, keep_labels
from codemods.python.module import Module
from codemods.python.precedence import parenthesize
from codemods.python.project import Project
from codemods.python.table.signature import Signature
from codemods.python.table.template import NoFix, Template, Writer
from codemods.python.upgrades import Call
from codemods.python.upgrades.arguments import Restate, restated
from codemods.python.upgrades.helpers import Helpers
from codemods.python.upgrades.methods import method_calls
from codemods.python.upgrades.searches import Site
from codemods.releases import Releases


@dataclass(frozen=True)
class Operation:
    """A call of `torch.name(x, ...)` or `x.name(...)`."""

    node: ast.Call
    name: str
    operands: list[ast.expr]
    """The positional arguments, after the receiver if there is one."""
    assumes: str | None = None

    def argument(self, position: int, name: str) -> ast.expr | None:
        """What is passed for a parameter, either way."""
        named = (each.value for each in self.node.keywords if each.arg == name)
        return self.operands[position] if position < len(self.operands) else next(named, None)

    def has(self, keyword: str) -> bool:
        """Whether the call passes a keyword, or may do so through `**`."""
        return any(each.arg in (keyword, None) for each in self.node.keywords)


@dataclass(frozen=True)
class File:
    """One file of a project."""

    project: Project
    module: Module
    nearby: Excerpt | None = None
    """Where to look for operations. By default, everywhere."""

    def facts(self, node: ast.expr) -> Facts:
        """What the source shows about a value."""
        return self.project.codebase.analysis(Arrays).facts(self.module, node)

    def doubt(self, *nodes: ast.expr) -> str | None:
        """What is assumed by taking one of the values for a tensor."""
        tensors = [each for each in nodes if self.facts(each).family == "torch"] or nodes
        if any(self.facts(each).proven for each in tensors):
            return None
        return f"`{ast.unparse(tensors[0])}` is a torch tensor"

    def callee(self, node: ast.AST) -> str:
        """The absolute name that an expression calls, or nothing."""
        symbol = (
            self.project.resolve(self.module, node.func) if isinstance(node, ast.Call) else None
        )
        return symbol.name if symbol else ""

    def origins(self, node: ast.expr) -> list[ast.expr]:
        """The expressions that a variable may have been assigned. Else the node itself."""
        if not isinstance(node, ast.Name):
            return [node]
        bindings = self.module.scopes.reaching(node.id, node)
        return [value for each in bindings if (value := self.module.assigned_value(each.node))]

    def operations(self, *names: str, distinctive: bool = False) -> Iterator[Operation]:
        """The calls of these functions and methods that have no starred argument."""
        project, module = self.project, self.module
        found = [
            Operation(call, name, [call.func.value, *call.args], assumes)
            for name in names
            for call, assumes in method_calls(
                project, module, "torch", name, distinctive=distinctive, nearby=self.nearby
            )
            if isinstance(call.func, ast.Attribute)
        ]
        for call in (self.nearby or module).near(*map(word, names)).nodes(ast.Call):
            if (name := self.callee(call).removeprefix("torch.")) in names:
                found.append(Operation(call, name, call.args))
        return (each for each in found if ast.Starred not in map(type, each.operands))

    def with_keyword(self, call: ast.Call, keyword: str) -> Site:
        """Add `name=value` to a call's arguments."""
        name = keyword.partition("=")[0]
        signature = Signature(f"call(*args, {name}=None, **kwargs)")
        unbound = Call(self.project, self.module, Releases(), signature)
        site = restated(unbound, call, lambda _: Restate({name: keyword}))
        return site or Site(call, advice=f"add `{keyword}`")

    def rewritten(
        self, node: ast.expr | ast.stmt, text: str, helper: str | None = None, **operands: ast.expr
    ) -> Site:
        """Put a template in a node's place. It must use the operands in their old order."""
        helpers = Helpers(self.project, self.module, "torch.Tensor")
        try:
            fix = self._fix(node, helpers.provide(helper or "", text), operands)
        except NoFix as reason:
            return Site(node, advice=str(reason))
        support = tuple((self.module.path, each) for each in helpers.fixes)
        return Site(node, replace(fix, support=support))

    def _fix(self, node: ast.expr | ast.stmt, text: str, operands: dict[str, ast.expr]) -> Fix:
        """A text such as `x = ...` assigns to an operand."""
        module = self.module
        target, _, value = text.rpartition(" = ")
        template, writer = Template.of(value, operands), Writer(self.project, module, node)
        edits, position = writer.localise(template), module.start(node)
        for use in template.parameters:
            operand = operands[use.id]
            code = module.code(operand)
            is_argument = isinstance(template.source.parent(use), ast.Call)
            if is_argument and not isinstance(operand, ast.Tuple | ast.Yield):
                code = self._comments(position, module.start(operand)) + code
                position = module.end(operand)
            elif "\n" in code and operand is not node:
                code = f"({code})"
            else:
                code = parenthesize(template.source, use, code)
            edits.append(template.source.replace(use, code))
        new = apply(template.text, edits)
        if _count_comments(new) < _count_comments(module.code(node)):
            raise NoFix("move the comment out of the expression first")
        if isinstance(node, ast.expr):
            edit = module.replace(node, parenthesize(module, node, new))
            return Fix((edit, *keep_labels(module, node)), tuple(writer.imports))
        stored = f"{module.code(operands[target])} = " if target else ""
        return Fix((module.replace(node, stored + new),), tuple(writer.imports))

    def _comments(self, start: int, end: int) -> str:
        """The comments between two operands, each with the line break and indent after it."""
        gap = self.module.text[start:end]
        return "".join(
            " " + gap[found.start() : len(gap) - len(gap[found.end() :].lstrip())]
            for found in STRING_OR_COMMENT.finditer(gap)
            if not found["quote"]
        )


def _count_comments(code: str) -> int:
    return sum(not found["quote"] for found in STRING_OR_COMMENT.finditer(code))
