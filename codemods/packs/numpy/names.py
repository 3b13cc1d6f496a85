"""NumPy's old names that another name or a constant replaces, and those that nothing does."""

from codemods.packs.numpy.rows import by_hand, renamed
from codemods.python.upgrades import Fate

RENAMED = {
    # Scalar types
    "float_": "numpy.float64",
    "complex_": "numpy.complex128",
    "cfloat": "numpy.complex128",
    "singlecomplex": "numpy.complex64",
    "longfloat": "numpy.longdouble",
    "clongfloat": "numpy.clongdouble",
    "longcomplex": "numpy.clongdouble",
    "string_": "numpy.bytes_",
    "unicode_": "numpy.str_",
    "bool8": "numpy.bool_",
    "int0": "numpy.intp",
    "uint0": "numpy.uintp",
    "object0": "numpy.object_",
    "str0": "numpy.str_",
    "bytes0": "numpy.bytes_",
    "void0": "numpy.void",
    # Constants
    "Inf": "numpy.inf",
    "Infinity": "numpy.inf",
    "infty": "numpy.inf",
    "PINF": "numpy.inf",
    "NINF": "-numpy.inf",
    "NaN": "numpy.nan",
    "NAN": "numpy.nan",
    "PZERO": "0.0",
    "NZERO": "-0.0",
    "BUFSIZE": "8192",
    "UFUNC_BUFSIZE_DEFAULT": "8192",
    "MAY_SHARE_BOUNDS": "0",
    "MAY_SHARE_EXACT": "-1",
    # Functions
    "product": "numpy.prod",
    "cumproduct": "numpy.cumprod",
    "round_": "numpy.round",
    "mat": "numpy.asmatrix",
    # Moved to a submodule
    "DataSource": "numpy.lib.npyio.DataSource",
    "compare_chararrays": "numpy.char.compare_chararrays",
    "format_parser": "numpy.rec.format_parser",
    "add_docstring": "numpy.lib.add_docstring",
    "add_newdoc": "numpy.lib.add_newdoc",
    "tracemalloc_domain": "numpy.lib.tracemalloc_domain",
    # The standard library
    "loads": "pickle.loads",
    "safe_eval": "ast.literal_eval",
    "math": "math",
    "os": "os",
    "sys": "sys",
    "warnings": "warnings",
}

SINCE_1_25 = {
    name: f"numpy.exceptions.{name}"
    for name in (
        "AxisError",
        "ComplexWarning",
        "ModuleDeprecationWarning",
        "TooHardError",
        "VisibleDeprecationWarning",
    )
}

SINCE_2_0 = {
    "RankWarning": "numpy.exceptions.RankWarning",
    "byte_bounds": "numpy.lib.array_utils.byte_bounds",
    "trapz": "numpy.trapezoid",
}

DEPRECATED = {"row_stack": "numpy.vstack", "chararray": "numpy.char.chararray"}

MODES = {name: f'"{name.lower()}"' for name in ("CLIP", "WRAP", "RAISE")}

BY_HAND = {
    "typeNA sctypeNA": "use `numpy.dtype(t).name`, or a dictionary of your own",
    "geterrobj seterrobj": "use `numpy.errstate`, `numpy.setbufsize` and `numpy.seterrcall`",
    "set_string_function": "pass a `formatter` to `numpy.set_printoptions`",
    "MachAr": "use `numpy.finfo`",
    "fv pv npv irr mirr nper pmt ipmt ppmt rate": "use the numpy-financial package",
    "deprecate deprecate_with_doc": "call `warnings.warn` in the function",
    "who": "look at `locals()`",
    "lookfor": "search NumPy's documentation",
    "get_array_wrap": "call the argument's own `__array_wrap__`",
    "set_numeric_ops": "define `__array_ufunc__` on a subclass",
    "add_newdoc_ufunc": "assign to the ufunc's `__doc__`",
    "Tester": "run the tests with pytest",
    "MAXDIMS": "the limit is 64 dimensions now, and `axis=None` stands for all of them",
    "use_hugepage": "set the environment variable NUMPY_MADVISE_HUGEPAGE",
    "array_api": "use `numpy` itself, or the array-api-strict package",
    (
        "ERR_CALL ERR_DEFAULT ERR_IGNORE ERR_LOG ERR_PRINT ERR_RAISE ERR_WARN UFUNC_PYVALS_NAME "
        "SHIFT_DIVIDEBYZERO SHIFT_INVALID SHIFT_OVERFLOW SHIFT_UNDERFLOW"
    ): 'pass modes such as `over="raise"` to `numpy.errstate`',
    "FPE_DIVIDEBYZERO FPE_OVERFLOW FPE_UNDERFLOW FPE_INVALID": (
        "an error callback gets the bits 1, 2, 4 and 8 for divide, over, under and invalid"
    ),
    "kernel_version numarray oldnumeric ALLOW_THREADS FLOATING_POINT_SUPPORT": (
        "NumPy has no replacement"
    ),
}

_TESTING_BY_HAND = {
    "dec decorators": "use the marks of pytest",
    "raises": "use `numpy.testing.assert_raises` or `pytest.raises`",
    "Tester run_module_suite nosetester noseclasses": "run the tests with pytest",
}

_DEPRECATED_BY_HAND = {
    "distutils": "build with setuptools, meson-python or scikit-build-core",
    "testing.assert_warns": "use `pytest.warns`",
    "testing.suppress_warnings": "use `warnings.catch_warnings` and `warnings.filterwarnings`",
    "lib.user_array.container": "derive from `numpy.lib.mixins.NDArrayOperatorsMixin`",
}

RULES = [
    *renamed("numpy", RENAMED),
    *renamed("numpy", SINCE_1_25, needs="1.25"),
    *renamed("numpy", SINCE_2_0, needs="2.0"),
    *renamed("numpy", DEPRECATED, fate=Fate.DEPRECATED, is_alias=True),
    *renamed("numpy", MODES, assumes="it is passed as a `mode`, and not used as a number"),
    *renamed("numpy.ctypeslib", {"ctypes_load_library": "numpy.ctypeslib.load_library"}),
    *by_hand("numpy", BY_HAND),
    *by_hand("numpy.testing", _TESTING_BY_HAND),
    *by_hand("numpy", _DEPRECATED_BY_HAND, Fate.DEPRECATED),
]
