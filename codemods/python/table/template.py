"""The `rewrite` of a row: an expression over absolute names and a signature's parameters."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path

from codemods.model import Edit, Fix, Import, RequestError, SourceError
from codemods.python.array_modules import LIBRARIES, either_library, is_shared
from codemods.python.fstrings import STRING_OR_COMMENT, keep_labels
from codemods.python.module import Module
from codemods.python.precedence import parenthesize
from codemods.python.project import Project
from codemods.python.source import Source
from codemods.python.spelling import spell

# These would bind names of their own, or run an argument later or more than once.
_UNSUPPORTED = (ast.Lambda, ast.comprehension, ast.NamedExpr, ast.JoinedStr, ast.Yield, ast.Await)


class NoFix(Exception):
    """A site cannot be rewritten. The message says why."""


class Template:
    """A parsed expression whose names are either parameters or absolute dotted names."""

    def __init__(self, text: str, parameters: Iterable[str] = ()) -> None:
        self.text = text.strip()
        try:
            self.source = source = Source(Path(), self.text)
        except SourceError:
            raise RequestError(f"`{text}` is not a Python expression") from None
        match source.tree.body:
            case [ast.Expr(root)] if "#" not in self._without_strings and "\n" not in self.text:
                self.root = root
            case _:
                raise RequestError(f"`{text}` is not one expression on one line")
        if any(map(source.nodes, _UNSUPPORTED)):
            raise RequestError(f"`{text}` holds a lambda, comprehension, f-string or the like")
        names, known = sorted(source.nodes(ast.Name), key=source.start), set(parameters)
        self.parameters = [name for name in names if name.id in known]
        """Each use of a parameter, from left to right."""
        self.references = dict(self._reference(name) for name in names if name.id not in known)
        """The absolute name that each other name or dotted name stands for."""
        self.dotted_names = tuple(self.references.values())

    @classmethod
    def of(cls, text: str, parameters: Iterable[str] = ()) -> Template:
        """The template for a text that many sites ask for, parsed once."""
        return _parsed(text, tuple(parameters))

    @property
    def dotted(self) -> str | None:
        """The absolute name, if the template is nothing else."""
        return self.references.get(self.root)

    @property
    def _without_strings(self) -> str:
        return STRING_OR_COMMENT.sub(lambda found: "" if found["quote"] else "#", self.text)

    def _reference(self, name: ast.Name) -> tuple[ast.expr, str]:
        node: ast.expr = name
        while isinstance(parent := self.source.parent(node), ast.Attribute):
            node = parent
        dotted = ast.unparse(node)
        return node, f"builtins.{dotted}" if hasattr(builtins, name.id) else dotted


_parsed = lru_cache(maxsize=1024)(Template)


class Writer:
    """Writes templates for one place in a file, and collects the imports that they need."""

    def __init__(self, project: Project, module: Module, at: ast.AST) -> None:
        self._project = project
        self._module = module
        self._at = at
        self.imports: list[Import] = []

    def name(self, dotted: str) -> str:
        """An absolute name as it must be written here. A private one is a helper of the module."""
        if dotted.startswith("_"):
            return dotted
        library, _, rest = dotted.partition(".")
        if library in LIBRARIES and (xp := either_library(self._project, self._module, self._at)):
            if not is_shared(dotted):
                raise NoFix(f"`{ast.unparse(xp)}` may be NumPy or CuPy, which differ here")
            return f"{ast.unparse(xp)}.{rest}"
        spelling = spell(self._project, self._module, self._at, dotted)
        if spelling is None:
            raise NoFix(f"`{dotted}` cannot be named here")
        self.imports += spelling[1]
        return spelling[0]

    def localise(self, template: Template) -> list[Edit]:
        """Edits to the template that fit its names and quotes to this place."""
        source = template.source
        edits = [source.replace(node, self.name(to)) for node, to in template.references.items()]
        for node in source.nodes(ast.Constant) if self._quotes else ():
            if isinstance(node.value, str | bytes):
                edits.append(source.replace(node, self._requoted(source.code(node))))
        return edits

    def replacement(self, node: ast.expr, text: str) -> Fix:
        """The fix that puts an expression in a node's place and lets go of the name it used."""
        module = self._module
        dotted = "." in text and all(part.isidentifier() for part in text.split("."))
        if isinstance(module.parent(node), ast.MatchValue) and not dotted:
            raise NoFix(f"`{text}` would mean something else in a pattern")
        pieces = STRING_OR_COMMENT.finditer(module.code(node))
        if isinstance(node, ast.Attribute) and (
            lost := [each[0] for each in pieces if not each["quote"] and each[0] not in text]
        ):
            text = f"(  {'  '.join(lost)}{module.lines.newline(module.start(node))}{text})"
        edit = module.replace(node, parenthesize(module, node, text))
        released = (x for x in _root_name(node) if self.imports or not text.startswith(f"{x}."))
        return Fix((edit, *keep_labels(module, node)), tuple(self.imports), tuple(released))

    @cached_property
    def _quotes(self) -> set[str]:
        """The quotes of the f-strings around this place, which Python 3.11 cannot nest."""
        module = self._module
        start = module.start(self._at)
        return {
            literal["quote"]
            for node, _ in module.enclosing(self._at, ast.JoinedStr)
            for literal in STRING_OR_COMMENT.finditer(module.text, *module.span(node))
            if literal["quote"] and literal.start() < start < literal.end()
        }

    def _requoted(self, literal: str) -> str:
        free = [quote for quote in (literal[-1], '"', "'") if quote not in self._quotes]
        if not free or "\\" in literal or literal.count('"') + literal.count("'") != 2:
            raise NoFix(f"{literal} cannot be written inside this f-string")
        return literal.replace(literal[-1], free[0])


def _root_name(node: ast.expr) -> tuple[str, ...]:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return (node.id,) if isinstance(node, ast.Name) else ()
