"""Compares two described values. Only rounding may differ."""

import json
import math

_TOLERANCES = {"float16": 2e-3, "float32": 2e-5, "complex64": 2e-5}
_DOUBLE = 1e-10
_PYTHON_FLOAT = 2e-6
"""A Python float may have come from a single-precision tensor."""


def difference(old, new, where="result", tolerance=(_PYTHON_FLOAT, 0.0)):
    """The first difference in words, or None. `tolerance` is relative, then absolute."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        if "values" in old:
            relative = _TOLERANCES.get(old.get("tensor") or old.get("array"), _DOUBLE)
            tolerance = relative, relative * _largest(old["values"])
        parts = [(old[key], new[key], f"{where}.{key}") for key in old]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        parts = [(each, new[index], f"{where}[{index}]") for index, each in enumerate(old)]
    elif type(old) is type(new) and _equal(old, new, *tolerance):
        return None
    else:
        return f"{where} was {json.dumps(old)[:160]} and is {json.dumps(new)[:160]}"
    return next(filter(None, (difference(*part, tolerance) for part in parts)), None)


def _equal(old, new, relative, absolute):
    if isinstance(old, float):
        return math.isclose(old, new, rel_tol=relative, abs_tol=absolute)
    return old == new


def _largest(values):
    if isinstance(values, dict):
        return _largest(values.get("complex"))
    if isinstance(values, list):
        return max(map(_largest, values), default=0.0)
    return abs(values) if isinstance(values, float) else 0.0
