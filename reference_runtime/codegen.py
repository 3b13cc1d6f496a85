"""Writes the static surface of the declared ops. Run `python -m reference_runtime.codegen`."""

import ast
import builtins
import inspect
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from reference_runtime.ops.framework.forms import FUNCTIONS, METHODS, Form

_ROOT = Path(__file__).parent
_HEADER = """\
# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
"""
_NAMESPACES = ("", "autograd", "fft", "linalg", "nn.functional", "nn.init", "special")
_FRAMEWORK_NAMES = {
    "DType": "reference_runtime.core.dtypes",
    "DeviceLike": "reference_runtime.core.device",
    "Layout": "reference_runtime.core.layout",
    "MemoryFormat": "reference_runtime.core.memory_format",
    "Number": "reference_runtime.ops.framework.promotion",
    "Results": "reference_runtime.ops.framework.tuples",
    "Sequence": "collections.abc",
    "Tensor": "reference_runtime.core.tensor",
}
"""Where the names come from that the framework itself puts into signatures."""
_TYPES = {name for name, value in vars(builtins).items() if isinstance(value, type)}
_NAME = re.compile(r"(?<![\w.'\"])[A-Za-z_]\w*")


def generate() -> dict[Path, str]:
    """Return the text that each generated file should have."""
    spaces: dict[str, dict[str, Form]] = {name: {} for name in _NAMESPACES}
    for qualified, form in sorted(FUNCTIONS.items()):
        namespace, _, name = qualified.rpartition(".")
        spaces[namespace][name] = form
    methods = dict(sorted(METHODS.items()))
    files = {
        "torch/_generated/__init__.py": [],
        "core/methods.pyi": [
            '# mypy: disable-error-code="override, misc"',
            "from reference_runtime.core.handle import TensorHandle",
            *_imports(methods.values()),
            "class TensorMethods(TensorHandle):",
            *(f"    {line}" for item in methods.items() for line in _stub(*item, method=True)),
        ],
    }
    for namespace, forms in spaces.items():
        stem = f"torch/_generated/{namespace.rpartition('.')[2] or 'top'}"
        prefix = f"{namespace}." if namespace else ""
        files[f"{stem}.py"] = [
            "from reference_runtime.ops.framework.forms import FUNCTIONS as _FUNCTIONS",
            *(f'{name} = _FUNCTIONS["{prefix}{name}"].call' for name in forms),
        ]
        files[f"{stem}.pyi"] = [
            *_imports(forms.values()),
            *(line for item in forms.items() for line in _stub(*item, method=False)),
        ]
    return {
        _ROOT / path: _HEADER + "".join(f"{x}\n" for x in lines) for path, lines in files.items()
    }


class _Source(str):
    """Text that a signature prints without quotes."""

    __repr__ = str.__str__


def _annotation(text: str) -> _Source:
    """Qualify builtins, since ops named `int` or `bool` hide them."""
    return _Source(_NAME.sub(lambda m: f"builtins.{m[0]}" if m[0] in _TYPES else m[0], text))


def _stub(name: str, form: Form, *, method: bool) -> Iterator[str]:
    parameters = [
        each.replace(
            annotation=_annotation(each.annotation),
            default=each.default if _is_literal(each.default) else _Source("..."),
        )
        for each in form.signature.parameters.values()
    ]
    if method:
        parameters[0] = inspect.Parameter("self", parameters[0].kind)
    returns = _annotation(form.signature.return_annotation)
    summary = (form.declaration.__doc__ or "").partition("\n")[0].replace("\\", "\\\\")
    if form.is_attribute:
        yield "@property"
    yield f"def {name}{inspect.Signature(parameters, return_annotation=returns)}:"
    yield f'    """{summary.replace(chr(34), chr(39))}"""'


def _is_literal(value: object) -> bool:
    is_plain = isinstance(value, int | float | str | None) and "inf" not in repr(value)
    return is_plain or value is inspect.Parameter.empty


def _imports(forms: Iterable[Form]) -> list[str]:
    """Import each name in the annotations from where the op's own module got it."""
    found: dict[str, str] = {}
    for form in forms:
        module = form.declaration.__module__
        annotations = [each.annotation for each in form.signature.parameters.values()]
        for name in _NAME.findall(" ".join([*annotations, form.signature.return_annotation])):
            if not hasattr(builtins, name):
                found[name] = _origins(module).get(name, module)
    return ["import builtins", *sorted(f"from {found[name]} import {name}" for name in found)]


@cache
def _origins(module: str) -> dict[str, str]:
    statements = ast.parse(inspect.getsource(sys.modules[module])).body
    imports = (node for node in statements if isinstance(node, ast.ImportFrom))
    imported = {alias.name: str(node.module) for node in imports for alias in node.names}
    return _FRAMEWORK_NAMES | imported


if __name__ == "__main__":
    for path, text in generate().items():
        path.write_text(text, encoding="utf-8", newline="\n")
