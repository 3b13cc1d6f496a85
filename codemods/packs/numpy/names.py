"""NumPy's old top-level names.

`bool` and `long` are absent on purpose: NumPy 2 has both again, as scalar types.
"""

from codemods.python.upgrades import Calls, Renamed

RENAMED = {
    # Aliases of builtins
    "int": "int",
    "float": "float",
    "complex": "complex",
    "object": "object",
    "str": "str",
    "unicode": "str",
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
    "typeDict": "numpy.sctypeDict",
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
    # Functions
    "alltrue": "numpy.all",
    "sometrue": "numpy.any",
    "product": "numpy.prod",
    "cumproduct": "numpy.cumprod",
    "round_": "numpy.round",
    "trapz": "numpy.trapezoid",
    "mat": "numpy.asmatrix",
    "row_stack": "numpy.vstack",
    # Moved to a submodule
    "AxisError": "numpy.exceptions.AxisError",
    "ComplexWarning": "numpy.exceptions.ComplexWarning",
    "ModuleDeprecationWarning": "numpy.exceptions.ModuleDeprecationWarning",
    "RankWarning": "numpy.exceptions.RankWarning",
    "TooHardError": "numpy.exceptions.TooHardError",
    "VisibleDeprecationWarning": "numpy.exceptions.VisibleDeprecationWarning",
    "DataSource": "numpy.lib.npyio.DataSource",
    "byte_bounds": "numpy.lib.array_utils.byte_bounds",
    "chararray": "numpy.char.chararray",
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

CALLS = {
    "asfarray(a)": "numpy.asarray(a, dtype=numpy.float64)",
    "asscalar(a)": "a.item()",
    "fastCopyAndTranspose(a)": "numpy.asarray(a).T.copy()",
    "in1d(ar1, ar2, *args, **kwargs)": "numpy.isin(ar1, ar2, *args, **kwargs).ravel()",
    "msort(a)": "numpy.sort(a, axis=0)",
}

BY_HAND = {
    "alen": "use `len`, bearing in mind that a scalar had length 1",
    "cast": "write `numpy.asarray(x, dtype=t)` for `cast[t](x)`",
    "nbytes": "write `numpy.dtype(t).itemsize` for `nbytes[t]`",
    "sctypes typeNA sctypeNA": "list the types that you need",
    "obj2sctype": "use `numpy.dtype(t).type`, passing the dtype of an array",
    "sctype2char": "use `numpy.dtype(t).char`, passing the dtype of an array",
    "issctype": "test for a subclass of `numpy.generic`",
    "maximum_sctype": "name the type that you need",
    "issubsctype": "use `numpy.issubdtype`, passing the dtype of an array",
    "issubclass_": "use `issubclass`, which raises an error if it is not given a class",
    "find_common_type": "use `numpy.result_type`, with Python scalars for the second list",
    "recfromcsv recfromtxt ndfromtxt mafromtxt": "use `numpy.genfromtxt` with explicit options",
    "source": "print `inspect.getsource(...)`",
    "disp": "use `print`",
    "geterrobj seterrobj": "use `numpy.errstate`",
    "set_string_function": "use `numpy.set_printoptions`",
    "MachAr": "use `numpy.finfo`",
    "fv pv npv irr mirr nper pmt ipmt ppmt rate": "use the numpy-financial package",
    "deprecate deprecate_with_doc": "call `warnings.warn` in the function",
    "CLIP WRAP RAISE": "pass the mode as a lower-case string",
    (
        "who lookfor get_array_wrap set_numeric_ops add_newdoc_ufunc compat Tester "
        "kernel_version numarray oldnumeric MAXDIMS BUFSIZE ALLOW_THREADS FLOATING_POINT_SUPPORT"
    ): "NumPy has no replacement",
}
"""Advice, under the space-separated names that it is for."""

RULES = [
    *(
        Renamed(
            name=f"numpy/{old}",
            summary=f"Replace `numpy.{old}` with `{new}`",
            old=f"numpy.{old}",
            new=new,
        )
        for old, new in RENAMED.items()
    ),
    *(
        Calls(
            name=f"numpy/{old.partition('(')[0]}",
            summary=f"Replace `numpy.{old}` with `{new}`",
            calls=[f"numpy.{old}"],
            decide=new,
        )
        for old, new in CALLS.items()
    ),
    *(
        Renamed(
            name=f"numpy/{old}",
            summary=f"`numpy.{old}` is gone: {advice}",
            old=f"numpy.{old}",
            new=None,
        )
        for olds, advice in BY_HAND.items()
        for old in olds.split()
    ),
]
