"""How well a file parses, judged without the tool's own front ends."""

import ast
import builtins
import io
import json
import re
import symtable
import tokenize
import warnings
from collections.abc import Callable, Iterator
from importlib.util import decode_source
from pathlib import PurePath

import libcst
import tree_sitter
import tree_sitter_cuda

_CUDA = tree_sitter.Language(tree_sitter_cuda.language())
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:%time(?:it -r2)? |(?:\w+ = )?[%!](?:\\\r?\n|.)*)")
_EXPORT_MACRO = re.compile(rb"(?<!define )\b[A-Z0-9]+_API\b")
_BARE_DIRECTIVE = re.compile(rb"(?m)#\s*(?:define|include|if|ifdef)[ \t]*$")
"""tree-sitter would take the next line for the rest of it."""
_LINE_BREAK = re.compile(rb"\r\n?")
_PYTHON_ERRORS = (SyntaxError, ValueError, LookupError, RecursionError, MemoryError)


def cpp_nodes(data: bytes) -> Iterator[tree_sitter.Node]:
    """Every node of tree-sitter's tree."""
    pending = [tree_sitter.Parser(_CUDA).parse(data).root_node]
    while pending:
        yield (node := pending.pop())
        pending += node.children


def flaws(name: str, data: bytes) -> list[int]:
    """A number for each part of a file that is parsed on its own. 0 is flawless."""
    return _MEASURES.get(PurePath(name).suffix, _unjudged)(data)


def _python(code: bytes | str, flags: int = 0) -> int:
    """0 if it compiles, 1 if it only parses, 2 if only LibCST's newer grammar takes it, else 3."""
    with warnings.catch_warnings(action="ignore"):
        for grade, only in enumerate((0, ast.PyCF_ONLY_AST)):
            try:
                compile(code, "case", "exec", flags | only, dont_inherit=True)
            except _PYTHON_ERRORS:
                continue
            return grade
    try:
        libcst.parse_module(code)
    except (libcst.ParserSyntaxError, libcst.CSTValidationError, *_PYTHON_ERRORS):
        return 3
    return 2


def unbound_names(data: bytes) -> set[str] | None:
    """The global names that Python code reads but never binds, unless that cannot be told."""
    if _python(data) or re.search(r"import[\s\\]*\*", _decoded(data)):
        return None
    with warnings.catch_warnings(action="ignore"):
        tables = [symtable.symtable(_decoded(data), "case", "exec")]
    for table in tables:
        tables += table.get_children()
    symbols = [s for t in tables for s in t.get_symbols() if t is tables[0] or s.is_global()]
    bound = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    return {s.get_name() for s in symbols if s.is_referenced()} - bound - vars(builtins).keys()


def read_too_early(data: bytes) -> set[str]:
    """The variables of valid Python code that are read above the line that first assigns them."""
    with warnings.catch_warnings(action="ignore"):
        names = [x for x in ast.walk(ast.parse(_decoded(data))) if isinstance(x, ast.Name)]
    names.sort(key=lambda each: each.lineno, reverse=True)
    first_stores = {x.id: x.lineno for x in names if isinstance(x.ctx, ast.Store)}
    return {each.id for each in names if each.lineno < first_stores.get(each.id, 0)}


def comments(data: bytes) -> set[str] | None:
    """The comments of Python code, if it compiles."""
    if _python(data):
        return None
    tokens = tokenize.generate_tokens(io.StringIO(_decoded(data)).readline)
    return {each.string.rstrip() for each in tokens if each.type == tokenize.COMMENT}


def _decoded(code: bytes) -> str:
    return decode_source(_LINE_BREAK.sub(b"\n", code))


def _notebook(data: bytes) -> list[int]:
    try:
        cells = json.loads(data)["cells"]
    except ValueError:
        return [1]
    sources = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    plain = (_MAGIC.sub(r"\g<1>0;", source) for source in sources)
    return [0, *(_python(each, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT) for each in plain)]


def _cpp(data: bytes) -> list[int]:
    """Whether tree-sitter finds an error, and the unpaired brackets.

    The number of errors says nothing: in broken code, a longer name can change how it recovers.
    """
    code = _EXPORT_MACRO.sub(b"", _LINE_BREAK.sub(b"\n", data))
    root = tree_sitter.Parser(_CUDA).parse(code).root_node
    is_broken = root.has_error or bool(_BARE_DIRECTIVE.search(code))
    return [is_broken, _unpaired(code, b"()"), _unpaired(code, b"{}")]


def _unpaired(data: bytes, pair: bytes) -> int:
    return abs(data.count(pair[0]) - data.count(pair[1]))


def _cmake(data: bytes) -> list[int]:
    return [_unpaired(data, b"()"), data.count(b'"') % 2]


def _unjudged(data: bytes) -> list[int]:
    return []


_MEASURES: dict[str, Callable[[bytes], list[int]]] = {
    **dict.fromkeys((".py", ".pyi"), lambda data: [_python(data)]),
    **dict.fromkeys((".cpp", ".cu", ".h"), _cpp),
    ".ipynb": _notebook,
    ".txt": _cmake,
}
