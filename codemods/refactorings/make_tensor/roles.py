"""Decide which resolved names are the handle, the implementation, the factory and the pointer."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable
from pathlib import Path

from codemods.codebase import Codebase
from codemods.python import functions
from codemods.python.classes import Class, Classes
from codemods.python.module import Module
from codemods.python.project import Project, Symbol
from codemods.python.source import Function
from codemods.refactorings.make_tensor import runtime
from codemods.refactorings.make_tensor.names import MakeTensorNames, plain

_TEST_NAME = re.compile(r"tests?|conftest|test_\w*|\w*_test")


def library_of(project: Project, path: Path) -> Path:
    """The top-level package of a file, or the folder of a file that is in none."""
    root = project.finder.import_root(path.parent)
    return root if root == path.parent else root / path.relative_to(root).parts[0]


class Roles:
    """The configured names, applied to one project."""

    def __init__(self, codebase: Codebase, names: MakeTensorNames) -> None:
        self.names = names
        self.classes = codebase.analysis(Classes)
        self.project = self.classes.project

    def resolve(self, module: Module, node: ast.expr) -> Symbol | None:
        """What a callee or class certainly is. Type arguments make no difference."""
        symbol = self.project.resolve(
            module, node.value if isinstance(node, ast.Subscript) else node
        )
        return runtime.canonical(symbol) if symbol else None

    def is_called(self, module: Module, symbol: Symbol, name: str) -> bool:
        """Whether the symbol is a definition, in the project or the runtime, of that name."""
        if runtime.owns(symbol):
            return symbol.name == f"{runtime.PACKAGE}.{name}" or (
                symbol == runtime.canonical(Symbol(name))
            )
        if not isinstance(symbol.node, Function | ast.ClassDef):
            return False
        if "." in name:
            return self.project.is_named(module, symbol, name)
        return plain(symbol.name) == name

    def impl_root(self, module: Module, symbol: Symbol) -> Symbol | None:
        """The implementation class that the symbol is or derives from."""
        lineage = (symbol, *self._bases(symbol))
        return next((s for s in lineage if self.is_called(module, s, self.names.impl)), None)

    def is_handle(self, module: Module, symbol: Symbol, impl: Symbol) -> bool:
        """Whether the symbol is the handle of `impl`, and not a subclass or a mere namesake."""
        name = self.names.handle
        if not self.is_called(module, symbol, name):
            return False
        cls = self.classes.of(symbol)
        if cls is None:
            return symbol == runtime.HANDLE
        if cls.node not in cls.module.tree.body:
            return False
        if any(self.is_called(module, base, name) for base in self._bases(symbol)):
            return False
        if "." in name:
            return True
        ties = self._ties(cls, impl)
        strongest = all(self._ties(each, impl) <= ties for each in self.classes.named(name))
        return strongest and (any(ties) or impl.path is not None)

    def _ties(self, cls: Class, impl: Symbol) -> tuple[bool, bool]:
        """Whether the class lies in the library of `impl`, and whether it speaks of it."""
        words = "|".join(map(plain, (self.names.impl, self.names.pointer)))
        library = library_of(self.project, cls.module.path)
        return (
            impl.path is not None and library_of(self.project, impl.path) == library,
            re.search(rf"\b(?:{words})\b", cls.module.code(cls.node)) is not None,
        )

    def _bases(self, symbol: Symbol) -> list[Symbol]:
        cls = self.classes.of(symbol)
        return [
            found
            for each in (self.classes.lineage(cls) if cls else ())
            for base in each.node.bases
            if (found := self.resolve(each.module, base))
        ]

    def signature(self, symbol: Symbol) -> tuple[Function, list[ast.arg]] | None:
        """The function that a call of the symbol runs, with the positional parameters it fills."""
        if isinstance(symbol.node, Function):
            return symbol.node, functions.positional(symbol.node)
        cls = self.classes.of(symbol)
        owner = self.classes.owner(cls, "__init__") if cls else None
        for function in owner.functions("__init__")[-1:] if owner else ():
            return function, functions.positional(function)[1:]
        return None

    def first_keyword(self, symbol: Symbol) -> str | None:
        """The keyword under which the symbol takes its first argument, if there is one."""
        if signature := self.signature(symbol):
            function, parameters = signature
            return next((p.arg for p in parameters[:1] if p in function.args.args), None)
        if isinstance(symbol.node, ast.ClassDef) and symbol.node.decorator_list:
            fields = (each.target for each in symbol.node.body if isinstance(each, ast.AnnAssign))
            return next(map(functions.last_name, fields), None)
        return runtime.FIRST_KEYWORDS.get(symbol)

    def may_take(self, symbol: Symbol, keyword: str) -> bool:
        """Whether a call of the class might accept the keyword."""
        signature = self.signature(symbol)
        if signature is None:
            return True
        function = signature[0]
        names = [each.arg for each in functions.parameters(function)]
        return keyword in names or function.args.kwarg is not None

    def in_library(self, home: Module, name: str) -> list[Symbol]:
        """The top-level definitions of a name in the library of `home`, nearest first."""
        library = library_of(self.project, home.path)
        paths = self.project.codebase.shared(_library_files, library, plain(name))
        return self.definitions(home, [home.path, *paths], name)

    def definitions(self, home: Module, paths: Iterable[Path], name: str) -> list[Symbol]:
        """The functions and classes that the files define or import under a name."""
        project, last = self.project, plain(name)
        found = []
        for path in dict.fromkeys(paths):
            if path.suffix == ".py" and project.codebase.mentions(path, last):
                module = project.module_of(Symbol("", path))
                meanings = project.meanings(module, last, module.tree) if module else []
                found += [runtime.canonical(each) for each in meanings if len(meanings) == 1]
        return [each for each in dict.fromkeys(found) if self.is_called(home, each, name)]


def _library_files(codebase: Codebase, library: Path, word: str) -> list[Path]:
    """The files of a library, tests aside, that hold the word."""
    is_package = codebase.analysis(Project).finder.import_root(library) != library
    return [
        path
        for path in codebase.files(library, ".py", is_deep=is_package)
        if not any(map(_TEST_NAME.fullmatch, path.relative_to(library).with_suffix("").parts))
        and codebase.mentions(path, word)
    ]
