"""Sites that only observe the receiver of a method that may or may not be an array's."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from codemods.python.source import Source
from migrate.steps import FixId, Guesses
from migrate.verify.lines.planning.trees import Addresses
from migrate.verify.lines.site import Form, Operand, Site

_MAY_COMPILE = re.compile("jit|vectorize|cfunc|stencil|fuse|kernel")


def plan_watches(path: Path, guesses: Guesses) -> Iterator[Site]:
    """A site for each guess, which is still in its old form. Its two forms are the same."""
    source = Source(path, guesses.draft.text)
    address = Addresses(source)
    for finding in guesses.findings:
        match call := source.node_at(finding.start, finding.end):
            case ast.Call(ast.Attribute(receiver, method)) if not _may_be_compiled(source, call):
                operand = Operand("receiver", source.code(receiver), (address(receiver),))
                if isinstance(receiver, ast.Name):
                    operand = Operand(receiver.id, receiver.id, operand.at)
                fixes, form = (FixId.of(finding, guesses.draft),), Form(operand.name)
                methods = ((operand.name, method),)
                yield Site(path, fixes, address(call), form, form, (operand,), methods=methods)


def _may_be_compiled(source: Source, node: ast.AST) -> bool:
    return any(
        _MAY_COMPILE.search(source.code(decorator))
        for each in source.ancestors(node)
        for decorator in getattr(each, "decorator_list", ())
    )
