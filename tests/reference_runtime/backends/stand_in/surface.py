"""What the installed CuPy accepts. Reading it needs no GPU."""

import ast
import inspect
import re
from functools import cache
from inspect import Parameter, Signature

import cupy

_UFUNC_KEYWORDS = ("out", "dtype", "casting")
_HIDDEN_KEYWORDS = {
    cupy.einsum: ("dtype", "optimize"),
    cupy.meshgrid: ("indexing", "sparse", "copy"),
    cupy.matmul: (*_UFUNC_KEYWORDS, "axes", "axis", "keepdims", "order"),
    cupy.pad: ("constant_values", "end_values", "reflect_type", "stat_length"),
}
"""The keywords that these functions take out of `**kwargs`."""


@cache
def signature(function):
    """Return the signature of a CuPy function, ufunc or unbound method."""
    if isinstance(function, cupy.ufunc):
        operands = [Parameter(f"x{n}", Parameter.POSITIONAL_ONLY) for n in range(function.nin)]
        out = Parameter("out", Parameter.POSITIONAL_OR_KEYWORD, default=None)
        return Signature([*operands, out, *_keywords(_UFUNC_KEYWORDS[1:])])
    try:
        found = inspect.signature(function)
    except ValueError:
        found = _documented_signature(function)
    if function in _HIDDEN_KEYWORDS:
        named = [each for each in found.parameters.values() if each.kind != each.VAR_KEYWORD]
        hidden = [name for name in _HIDDEN_KEYWORDS[function] if name not in found.parameters]
        return Signature([*named, *_keywords(hidden)])
    return found


@cache
def check_call(function, positional, keywords):
    """Raise TypeError unless `function` takes that many positional arguments and those keywords."""
    try:
        signature(function).bind(*range(positional), **dict.fromkeys(keywords))
    except TypeError as error:
        raise TypeError(f"CuPy's {function.__name__}(): {error}") from None


def _keywords(names):
    return [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in names]


def _documented_signature(function):
    """Parse the line that Cython puts at the top of a docstring, dropping its C types."""
    text = re.search(r"\((.*)\)", function.__doc__)[1]
    arguments = ast.parse(f"def f({re.sub(r'[A-Za-z_]+ (?=[a-z])', '', text)}): ...").body[0].args
    required = len(arguments.args) - len(arguments.defaults)
    parameters = [
        Parameter(each.arg, Parameter.POSITIONAL_OR_KEYWORD, default=default)
        for position, each in enumerate(arguments.args)
        for default in [Parameter.empty if position < required else None]
    ]
    if arguments.vararg:
        parameters.append(Parameter(arguments.vararg.arg, Parameter.VAR_POSITIONAL))
    parameters += _keywords(each.arg for each in arguments.kwonlyargs)
    if arguments.kwarg:
        parameters.append(Parameter(arguments.kwarg.arg, Parameter.VAR_KEYWORD))
    return Signature(parameters)
