"""Runs programs and describes their values. It stands alone, for Python 3.7 and newer.

`python recorder.py LIBRARY OUTPUT` reads a JSON list of programs. To OUTPUT it writes a line with
the library's release, then a line for each program as soon as that has run.
"""

import ast
import builtins
import contextlib
import functools
import importlib
import io
import json
import math
import sys
import warnings


def run(program, libraries):
    """Describe the value of a program's last expression. `libraries` serves its imports."""
    tree = ast.parse(program)
    last = tree.body.pop()
    if not isinstance(last, ast.Expr):
        raise SyntaxError("an example must end in an expression")
    importer = functools.partial(_import, libraries)
    names = {"__name__": "example", "__builtins__": dict(vars(builtins), __import__=importer)}
    with contextlib.redirect_stdout(io.StringIO()), _fresh_state(libraries):
        exec(compile(tree, "<example>", "exec"), names)
        value = eval(compile(ast.Expression(last.value), "<example>", "eval"), names)
    return describe(value)


def _import(libraries, name, globals=None, locals=None, fromlist=(), level=0):
    root, *path = name.split(".")
    library = libraries.get(root)
    # NumPy's C code imports its own private modules through the running program's builtins.
    if library is None or library is sys.modules.get(root) or name.startswith("numpy._"):
        return builtins.__import__(name, globals, locals, fromlist, level)
    module = functools.reduce(getattr, path, library)
    return module if fromlist else library


@contextlib.contextmanager
def _fresh_state(libraries):
    """Seed the generators, and keep a program's default dtype from reaching the next one."""
    with contextlib.ExitStack() as stack:
        if "numpy" in libraries:
            libraries["numpy"].random.seed(0)
        if "torch" in libraries:
            torch = libraries["torch"]
            torch.manual_seed(0)
            stack.callback(torch.set_default_dtype, torch.get_default_dtype())
        yield


def describe(value):
    """A value as JSON. A NumPy scalar counts as an array without dimensions."""
    if not isinstance(value, type) and hasattr(value, "dtype") and hasattr(value, "tolist"):
        dtype = str(value.dtype).replace("torch.", "")
        digits = 15 if dtype in ("float64", "complex128") else 8
        kind = "tensor" if hasattr(value, "requires_grad") else "array"
        return {kind: dtype, "shape": list(value.shape), "values": _plain(value.tolist(), digits)}
    if isinstance(value, (tuple, list)):
        return {"tuple" if isinstance(value, tuple) else "list": [describe(each) for each in value]}
    if isinstance(value, dict):
        return {"dict": [describe(item) for item in value.items()]}
    return _plain(value, 15)


def _plain(value, digits):
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, float):
        return float(f"{value:.{digits}g}") if math.isfinite(value) else {"float": str(value)}
    if isinstance(value, complex):
        return {"complex": _plain([value.real, value.imag], digits)}
    if isinstance(value, (tuple, list)):
        return [_plain(each, digits) for each in value]
    if isinstance(value, type):
        return {"type": value.__name__}
    if " at 0x" in str(value):
        raise TypeError(f"an example cannot end in a {type(value).__name__}")
    return {"text": str(value)}


def main(name, output):
    """Record each program. CuPy's run on NumPy, which it mirrors."""
    warnings.simplefilter("ignore")
    library = importlib.import_module(name)
    libraries = {name: library, "cupy": library} if name == "numpy" else {name: library}
    with open(output, "w", encoding="utf-8") as file:
        print(json.dumps(library.__version__.partition("+")[0]), file=file, flush=True)
        for program in json.load(sys.stdin):
            try:
                outcome = {"value": run(program, libraries)}
            except Exception as error:
                outcome = {"error": f"{type(error).__name__}: {error}"}
            print(json.dumps(outcome), file=file, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
