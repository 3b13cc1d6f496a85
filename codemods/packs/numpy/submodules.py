"""Submodules that NumPy 2 made private or dropped."""

from collections.abc import Iterator
from dataclasses import replace

from codemods.model import Import
from codemods.packs.numpy import names
from codemods.packs.numpy.public import PUBLIC
from codemods.python.module import Module
from codemods.python.project import Project
from codemods.python.table.guards import Change
from codemods.python.table.sites import Sites
from codemods.python.table.template import Writer
from codemods.python.upgrades import Example, Fate, Manual, Rewrite
from codemods.python.upgrades.reorganised import Place, Reorganised
from codemods.python.upgrades.searches import Site, search

_CORE = """
    _exceptions _internal _methods _multiarray_umath arrayprint einsumfunc fromnumeric function_base
    getlimits machar multiarray numeric numerictypes overrides shape_base umath umath_tests
"""
_LIB = """
    arraypad arraysetops arrayterator financial function_base histograms index_tricks nanfunctions
    polynomial shape_base twodim_base type_check ufunclike utils
"""
_OTHER_RULES = """
    alen alltrue asfarray asscalar cast disp fastCopyAndTranspose find_common_type in1d issctype
    issubclass_ issubsctype mafromtxt maximum_sctype msort nbytes ndfromtxt obj2sctype recfromcsv
    recfromtxt sctype2char sctypes sometrue source typeDict
"""
"""Removed top-level names whose own rules take over once the submodule is out of the way."""

_MOVED = {
    **{name: f"numpy.{name}" for name in (*PUBLIC["numpy"], *_OTHER_RULES.split())},
    **{name: f"numpy.{name}" for name in (*names.SINCE_1_25, *names.SINCE_2_0, *names.MODES)},
    **names.RENAMED,
    **names.DEPRECATED,
    "Arrayterator": "numpy.lib.Arrayterator",
    "emath": "numpy.emath",
    "long": "int",
    "unicode": "str",
    "normalize_axis_index": "numpy.lib.array_utils.normalize_axis_index",
    "normalize_axis_tuple": "numpy.lib.array_utils.normalize_axis_tuple",
}
_ADVICE = {name: advice for words, advice in names.BY_HAND.items() for name in words.split()}
_PRIVATE = Manual("it has no public counterpart")

_LOW_LEVEL = {
    "multiarray": {"correlate", "count_nonzero", "digitize", "interp"},
    "umath": {"clip"},
    "_multiarray_umath": {"clip", "correlate", "count_nonzero", "interp"},
}
"""Functions of `numpy.core` that are not the top-level ones of the same name."""

_CORE_MODULES = {
    "numpy.core": "numpy",
    **{f"numpy.core.{name}": "numpy" for name in _CORE.split()},
    "numpy.core.defchararray": "numpy.char",
    "numpy.core.records": "numpy.rec",
}
_CORE_ALIASES = {"char": "numpy.char", "rec": "numpy.rec"}


def _top_level(name: str) -> Place:
    return Manual(_ADVICE[name]) if name in _ADVICE else _MOVED.get(name)


def _in(home: str, name: str) -> Place:
    """The member of a public module, else what the old module had imported from the top level."""
    return f"{home}.{name}" if name in PUBLIC[home] else _top_level(name)


def _core_member(module: str, name: str) -> Place:
    last = module.rpartition(".")[2]
    if last == "umath_tests":
        return Manual("write the operation with `numpy.einsum` or `numpy.matmul`")
    is_public = name not in _LOW_LEVEL.get(last, ())
    if is_public and (place := _CORE_ALIASES.get(name) or _in(_CORE_MODULES[module], name)):
        return place
    if last in ("machar", "defchararray", "records") or name.startswith("__"):
        return _PRIVATE
    private = module.replace(".core", "._core")
    return Rewrite(f"{private}.{name}", f"NumPy's private `{private}` keeps it")


core = Reorganised(
    name="numpy/core",
    summary="`numpy.core` is private now: use the public names",
    fate=Fate.DEPRECATED,
    package="numpy.core",
    gone=_CORE_MODULES,
    locate=_core_member,
    examples=[
        Example("np.core.fromnumeric.product(WIDE, axis=0), np.core.numeric.NaN", "1.26"),
        Example("np.core.defchararray.add(['a'], ['b']), np.core.umath.add(1, 2)", "1.19"),
        Example("np.core.multiarray.correlate(ties, v, 1), np.core.umath.clip(v, 0, 1)", "1.26"),
    ],
)

_LIB_MODULES = {f"numpy.lib.{name}": "numpy" for name in _LIB.split()}


def _lib_member(module: str, name: str) -> Place:
    return _top_level(name) or (_PRIVATE if module in _LIB_MODULES else None)


lib = Reorganised(
    name="numpy/lib",
    summary="Most of `numpy.lib` is gone: use the top-level names",
    package="numpy.lib",
    gone=_LIB_MODULES,
    thinned=("numpy.lib", "numpy.lib.npyio", "numpy.lib.stride_tricks"),
    locate=_lib_member,
    examples=[
        Example("np.lib.pad(v, 1), np.lib.function_base.msort(TALL)", "1.19"),
        Example(
            "from numpy.lib.stride_tricks import broadcast_to\nbroadcast_to(v, (2, 3))", "1.26"
        ),
    ],
)


def _merged(old: str) -> Reorganised:
    """A submodule whose public names are in its parent."""
    home = old.rpartition(".")[0]
    return Reorganised(
        name=old.replace(".", "/", 1),
        summary=f"`{old}` is gone: use `{home}`",
        package=old,
        gone={old: home},
        locate=lambda _, name: _in(home, name) or _PRIVATE,
    )


def _dual_member(_: str, name: str) -> Place:
    home = next((x for x in ("numpy.linalg", "numpy.fft", "numpy") if name in PUBLIC[x]), None)
    if home is None:
        return Manual("call NumPy's or SciPy's function directly")
    return Rewrite(f"{home}.{name}", "importing SciPy was not meant to swap in its version")


dual = Reorganised(
    name="numpy/dual",
    summary="`numpy.dual` is gone: use `numpy.linalg` and `numpy.fft`",
    package="numpy.dual",
    gone={"numpy.dual": None},
    locate=_dual_member,
)

_COMPAT = {
    "Path": "pathlib.Path",
    "basestring": "str",
    "bytes": "bytes",
    "contextlib_nullcontext": "contextlib.nullcontext",
    "integer_types": "(int,)",
    "long": "int",
    "os_PathLike": "os.PathLike",
    "os_fspath": "os.fspath",
    "pickle": "pickle",
    "strchar": '"U"',
    "unicode": "str",
}

compat = Reorganised(
    name="numpy/compat",
    summary="`numpy.compat` is gone: use the standard library",
    package="numpy.compat",
    gone={"numpy.compat": None, "numpy.compat.py3k": None},
    locate=lambda _, name: (
        _COMPAT.get(name)
        or Manual("use the standard library; its text functions converted with Latin-1")
    ),
)


@search("numpy/linalg.lapack_lite", "lapack_lite")
def lapack_lite(project: Project, module: Module) -> Iterator[Site]:
    """`numpy.linalg.lapack_lite` needs an import of its own."""
    name = "numpy.linalg.lapack_lite"
    sites = Sites(project, module, Change(name, ()))
    if not any(sites.imports()) and not any(sites.module_imports()):
        for use in sites.attributes():
            fix = Writer(project, module, use.node).replacement(use.node, "lapack_lite")
            yield Site(use.node, replace(fix, imports=(Import("numpy.linalg", "lapack_lite"),)))


RULES = list(map(_merged, ("numpy.linalg.linalg", "numpy.fft.helper", "numpy.testing.utils")))
