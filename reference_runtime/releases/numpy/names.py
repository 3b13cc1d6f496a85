"""Names that were aliases, that have moved, or that did not exist yet."""

import ast
import math
import os
import pickle
import sys
import warnings
from importlib import import_module
from typing import Any

import numpy as np

from reference_runtime.releases.history import added_in, before
from reference_runtime.releases.numpy.conversion import ALIASES

_TYPES_BY_NAME: dict[Any, type] = {
    **np.sctypeDict,
    **{old: getattr(np, new) for old, new in ALIASES.items()},
    **{key: x.type for x in map(np.dtype, np.typecodes["All"]) for key in (x.char, x.num)},
    **{x.str[1:]: x.type for x in map(np.dtype, "?bBhHiIlLefdgFDG")},
}
"""Before 2.0, `sctypeDict` also knew each type by its codes and its number."""

_UNTIL: dict[str, dict[str, object]] = {
    "1.22": {"loads": pickle.loads},
    "1.24": {
        **{each.__name__: each for each in (bool, int, float, complex, object, str)},
        "long": int,
        "unicode": str,
        "typeDict": _TYPES_BY_NAME,
        "warnings": warnings,
    },
    "1.25": {"os": os, "sys": sys},
    "2.0": {
        **{old: getattr(np, new) for old, new in ALIASES.items()},
        **dict.fromkeys(("Inf", "Infinity", "infty", "PINF"), math.inf),
        "NINF": -math.inf,
        "NaN": np.nan,
        "NAN": np.nan,
        "PZERO": 0.0,
        "NZERO": -0.0,
        "product": np.prod,
        "cumproduct": np.cumprod,
        "round_": np.round,
        "mat": np.asmatrix,
        "CLIP": 0,
        "WRAP": 1,
        "RAISE": 2,
        "MAXDIMS": 32,
        "BUFSIZE": 8192,
        "math": math,
        "safe_eval": ast.literal_eval,
        "linalg.linalg": np.linalg,
        "fft.helper": np.fft,
        "sctypeDict": _TYPES_BY_NAME,
    },
    "2.4": {"trapz": np.trapezoid},
}
"""By the release that dropped them, top-level names and their values."""

_MOVED = {
    "exceptions": "AxisError ComplexWarning ModuleDeprecationWarning RankWarning TooHardError "
    "VisibleDeprecationWarning",
    "lib": "add_docstring add_newdoc tracemalloc_domain",
    "lib.npyio": "DataSource",
    "lib.array_utils": "byte_bounds",
    "char": "chararray compare_chararrays",
    "rec": "format_parser",
}
"""By the module that has them now, the names that left the top level in 2.0."""

_NEW_IN_2 = (
    "acos acosh asin asinh astype atan atan2 atanh bitwise_count bitwise_invert bitwise_left_shift "
    "bitwise_right_shift bool concat isdtype long matrix_transpose permute_dims pow strings "
    "trapezoid ulong unique_all unique_counts unique_inverse unique_values vecdot"
)

for _release, _values in _UNTIL.items():
    for _name, _value in _values.items():
        before(_release, f"numpy.{_name}")(_value)

with warnings.catch_warnings(action="ignore"):  # Later releases deprecate and drop some of these.
    for _module, _names in _MOVED.items():
        for _name in _names.split():
            if _value := getattr(import_module(f"numpy.{_module}"), _name, None):
                before("2.0", f"numpy.{_name}")(_value)

added_in("1.25", "numpy.exceptions", "numpy.dtypes")
added_in("2.0", *(f"numpy.{name}" for name in _NEW_IN_2.split()))
