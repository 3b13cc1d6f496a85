"""Strings that no longer name a data type."""

import ast
import re
from collections.abc import Iterator

from codemods.model import Fix
from codemods.packs.numpy.dtype_places import Evidence, as_dtype
from codemods.python.excerpts import Excerpt
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.upgrades import Example, Fate
from codemods.python.upgrades.searches import Site, focused

_CAPITALISED = """
    Bool Int8 Int16 Int32 Int64 UInt8 UInt16 UInt32 UInt64 Uint64 Float16 Float32 Float64
    Datetime64 Timedelta64
"""

NAMES = {
    **{name: name.lower() for name in _CAPITALISED.split()},
    "Float128": "longdouble",
    # These counted the bits of one part.
    "Complex32": "complex64",
    "Complex64": "complex128",
    "Complex128": "clongdouble",
    **{f"{name}0": name.lower() for name in ("Bytes", "Object", "Str", "Void")},
    **{f"{name}0": name for name in ("bytes", "object", "str", "void")},
    "bool8": "bool",
    "int0": "intp",
    "uint0": "uintp",
    "float_": "float64",
    "complex_": "complex128",
    "cfloat": "complex128",
    "singlecomplex": "complex64",
    "longfloat": "longdouble",
    "clongfloat": "clongdouble",
    "longcomplex": "clongdouble",
    "string_": "bytes",
    "unicode_": "str",
}

_CODE = r"\s*[<>=|]?(\d+|\([\d, ]+\))?[<>=|]?[?a-zA-Z]\d*\s*"
_CODES = re.compile(rf"{_CODE}(,{_CODE})*,?")
"""One-letter codes with their byte order, count and size, as in "<i4,2a5"."""
_CLUES = [
    rf"{quote}(?:{'|'.join(NAMES)}|(?:[^{quote}\n]*,)?[\s\d<>=|()]*+a\d*+\s*+)[,{quote}]"
    for quote in "'\""
]


def modern(text: str) -> str:
    """The current spelling of a data type."""
    return text.replace("a", "S") if _CODES.fullmatch(text) else NAMES.get(text, text)


@focused(
    "numpy/dtype-string",
    "numpy",
    "dtype",
    "astype",
    clues=_CLUES,
    fate=Fate.REJECTED,
    examples=[
        Example("np.zeros(2, 'Complex64'), v.astype('Int32'), np.ones(1, dtype='int0')", "1.19"),
        Example("fields = [('a', 'a3'), ('n', 'float_')]\nnp.zeros(1, fields)", "1.26"),
        Example("np.array([('abc', 1)], dtype='a2,i4'), np.dtype('|a5').itemsize", "1.26"),
        Example("np.dtype(('a', 1)).str, np.dtype([('a', ('a', 3))]).descr", "1.26"),
    ],
)
def dtype_strings(project: Project, module: Module, nearby: Excerpt) -> Iterator[Site]:
    """Old names of data types, such as "Float64", "int0" and "a5", are gone or deprecated."""
    for node in nearby.nodes(ast.Constant):
        old = node.value
        if not isinstance(old, str) or (new := modern(old)) == old:
            continue
        code, evidence = module.code(node), as_dtype(project, module, node)
        # Another library may have a type of that name, or a field or a view called "a".
        is_ambiguous = old == "a" or old[0].isupper()
        if old in code and evidence >= (Evidence.PROVEN if is_ambiguous else Evidence.LIKELY):
            assumes = None if evidence is Evidence.PROVEN else "NumPy gets it as a data type"
            yield Site(node, Fix((module.replace(node, code.replace(old, new)),)), assumes)
