"""`aten/std-flag`: old standards among the flags of `setup.py` and of `cpp_extension.load`."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from codemods.codebase import Codebase
from codemods.model import Edit, Finding, Fix, Rule, Safety
from codemods.packs.aten.standard import removal
from codemods.packs.aten.standard.flags import OLD_FLAG, OLD_YEAR, standard
from codemods.packs.aten.standard.flow import arguments, callee_name, sources_of
from codemods.python import layout
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.releases import Releases

_BUILDERS = ("CppExtension", "CUDAExtension", "SyclExtension", "load", "load_inline")
_OTHER_BUILDERS = re.compile(r"\w*Extension|system|run|call|check_call|check_output|Popen|compile")
_FORWARDING = ("-Xcompiler", "--compiler-options")
_OLD_STANDARD = re.compile(rf"(?:c|gnu)\+\+{OLD_YEAR}")


class StdFlag(Rule):
    """Removes the flag, since PyTorch adds the right one only where there is none."""

    name = "aten/std-flag"
    summary = "PyTorch's headers need C++17 or later; without a `-std` flag it picks the standard."
    explanation = (
        f"{summary} The flag is followed through the variables and functions of its file. It stays "
        "where it serves other targets, and is raised where it cannot be taken out."
    )
    triggers = ("std",)
    sightings = ("cpp_extension",)
    is_checked_by_line = False

    def __init__(self, releases: Releases) -> None:
        self._standard = standard(releases)

    def find(self, path: Path, codebase: Codebase) -> Iterator[Finding]:
        """Locate the old flags of a script that builds with PyTorch."""
        if not (
            codebase.mentions(path, "cpp_extension") and _OLD_STANDARD.search(codebase.text(path))
        ):
            return
        project = codebase.analysis(Project)
        script = _Script(project, project.module(path), self._standard)
        for node, match in script.flags.items():
            if node in script.for_others and node not in script.for_torch:
                continue
            if obstacle := script.obstacle(node):
                yield Finding(self.name, path, *match.span(), f"{self.summary} ({obstacle})")
            else:
                fix = script.fix(node)
                yield Finding(self.name, path, *match.span(), self.summary, Safety.SAFE, fix)


class _Script:
    """The old flags of one file, and the targets that they reach."""

    def __init__(self, project: Project, module: Module, raised: str) -> None:
        self._project, self._module, self._raised = project, module, raised
        self.flags: dict[ast.expr, re.Match[str]] = {}
        self._tested: set[str] = set()
        """Flags that the script looks for, and so may count on."""
        for node in module.nodes(ast.Constant):
            if isinstance(node.value, str) and (match := self._flag_in(node)):
                parent = module.parent(node)
                if isinstance(parent, ast.Call) and callee_name(parent) in ("remove", "index"):
                    self._tested.add(match[0])
                elif not isinstance(parent, ast.Compare | ast.Expr):
                    self.flags[node] = match
        self.for_torch: set[ast.AST] = set()
        self.for_others: set[ast.AST] = set()
        for call in module.nodes(ast.Call):
            if self._builds_with_torch(call):
                self.for_torch |= sources_of(module, arguments(call))
            elif _OTHER_BUILDERS.fullmatch(callee_name(call)) and not self._is_local(call):
                self.for_others |= sources_of(module, arguments(call))

    def _flag_in(self, node: ast.Constant) -> re.Match[str] | None:
        pattern = _OLD_STANDARD if self._option_before(node, ("-std", "--std")) else OLD_FLAG
        return pattern.search(self._module.text, *self._module.span(node))

    def _option_before(self, node: ast.expr, options: tuple[str, ...]) -> list[ast.expr]:
        """The item before a list's item, if it is one of the options."""
        display = self._module.parent(node)
        items = display.elts if isinstance(display, removal.Display) else [node]
        before = items[: items.index(node)][-1:]
        return [each for each in before if isinstance(each, ast.Constant) and each.value in options]

    def _is_local(self, call: ast.Call) -> bool:
        return any(f.name == callee_name(call) for f in self._module.nodes(ast.FunctionDef))

    def _names_from_torch(self, nodes: set[ast.AST], names: tuple[str, ...]) -> bool:
        wanted = {f"torch.utils.cpp_extension.{name}" for name in names}
        return any(
            wanted.intersection(symbol.names)
            for node in nodes
            if isinstance(node, ast.Name | ast.Attribute)
            for symbol in self._project.candidates(self._module, node)
        )

    def _builds_with_torch(self, call: ast.Call) -> bool:
        """Whether it calls one of PyTorch's builders, or gives its headers to a plain one."""
        if callee_name(call) == "Extension":
            given = sources_of(self._module, arguments(call))
            callees: set[ast.AST] = {each.func for each in given if isinstance(each, ast.Call)}
            if self._names_from_torch(callees, ("include_paths",)):
                return True
        return self._names_from_torch(sources_of(self._module, [call.func]), _BUILDERS)

    def obstacle(self, node: ast.expr) -> str | None:
        """Why a flag is left to the user."""
        if node not in self.for_torch:
            return "remove it if it reaches a target that includes them"
        if node in self.for_others:
            return "a target without PyTorch gets it too; give each its own flags"
        if self.flags[node][0] in self._tested:
            return "the script looks for this flag elsewhere; remove both"
        return None

    def fix(self, node: ast.expr) -> Fix:
        """Remove the flag with what only serves it, or else raise it."""
        module, match, item = self._module, self.flags[node], self._item(node)
        edits = None
        if self._statement(node):
            return self._statements_removed
        if item and isinstance(display := module.parent(item), removal.Display):
            option = self._option_before(item, ("-std", "--std", *_FORWARDING))
            edits = removal.without_items(module, display, [*option, item])
        elif not item and not re.search("|".join(_FORWARDING), module.code(node)):
            edit = removal.without_word(module, *match.span())
            edits = [edit] if edit else None
        return Fix(tuple(edits or [Edit(*match.span("year"), self._raised)]))

    def _item(self, node: ast.expr) -> ast.expr | None:
        """The string, or the choice between strings, that is nothing but an old flag."""
        if not self._is_only_a_flag(node):
            return None
        parent = self._module.parent(node)
        if isinstance(parent, ast.IfExp) and self._is_only_a_flag(parent):
            return parent
        return node

    def _is_only_a_flag(self, node: ast.expr) -> bool:
        if isinstance(node, ast.IfExp):
            return self._is_only_a_flag(node.body) and self._is_only_a_flag(node.orelse)
        return node in self.flags and getattr(node, "value", None) == self.flags[node][0]

    def _statement(self, node: ast.expr) -> ast.stmt | None:
        """The statement that adds nothing but this flag, unless an option before it needs one."""
        item = self._item(node)
        statement = removal.statement_that_only_adds(self._module, item) if item else None
        if statement is None:
            return None
        block = self._module.block(statement)
        before = "".join(map(self._module.code, block[: block.index(statement)][-1:]))
        return None if before.rstrip("'\")]").endswith(_FORWARDING) else statement

    @cached_property
    def _statements_removed(self) -> Fix:
        """One fix for all such statements, since together they may empty a block."""
        free = (node for node in self.flags if not self.obstacle(node))
        doomed = filter(None, map(self._statement, free))
        return Fix(tuple(layout.remove_statements(self._module, doomed)))
