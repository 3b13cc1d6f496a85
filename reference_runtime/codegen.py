"""Writes the static surface of the declared ops. Run `python -m reference_runtime.codegen`."""

import ast
import builtins
import inspect
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from reference_runtime.ops.framework.forms import OPS, Op

_ROOT = Path(__file__).parent
_HEADER = """\
# Generated from the op declarations by `python -m reference_runtime.codegen`. Do not edit.
# ruff: noqa
# fmt: off
"""
_FRAMEWORK_NAMES = {
    "DType": "reference_runtime.core.dtypes",
    "Number": "reference_runtime.ops.framework.promotion",
    "Tensor": "reference_runtime.core.tensor",
}
"""Where the names come from that the framework itself puts into signatures."""


def generate() -> dict[Path, str]:
    """Return the text that each generated file should have."""
    ops = dict(sorted(OPS.items()))
    functions = [(op, name, op.function) for name, op in ops.items() if op.function is not None]
    methods = [(op, *method) for op in ops.values() for method in op.methods.items()]
    files = {
        "torch/_functions.py": [
            f"from {op.declaration.__module__} import {name}" for op, name, _ in functions
        ],
        "torch/_functions.pyi": [
            *_imports(functions),
            *(_stub(op, name, signature, "") for op, name, signature in functions),
        ],
        "core/methods.pyi": [
            '# mypy: disable-error-code="override, misc"',
            "from reference_runtime.core.handle import TensorHandle",
            *_imports(methods),
            "class TensorMethods(TensorHandle):",
            *(_stub(op, name, _as_method(signature), "    ") for op, name, signature in methods),
        ],
    }
    return {_ROOT / path: _HEADER + "\n".join(lines) + "\n" for path, lines in files.items()}


class _Source(str):
    """An annotation that a signature prints without quotes."""

    __repr__ = str.__str__


def _as_method(signature: inspect.Signature) -> inspect.Signature:
    _, *rest = signature.parameters.values()
    receiver = inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    return signature.replace(parameters=[receiver, *rest])


def _stub(op: Op, name: str, signature: inspect.Signature, indent: str) -> str:
    parameters = [
        each if each.annotation is each.empty else each.replace(annotation=_Source(each.annotation))
        for each in signature.parameters.values()
    ]
    text = inspect.Signature(parameters, return_annotation=_Source(signature.return_annotation))
    summary = (op.declaration.__doc__ or "").partition("\n")[0]
    return f'{indent}def {name}{text}:\n{indent}    """{summary}"""'


def _imports(forms: Iterable[tuple[Op, str, inspect.Signature]]) -> list[str]:
    """Import each name in the annotations from where the op's own module got it."""
    lines = set()
    origins: dict[str, dict[str, str]] = {}
    for op, _, signature in forms:
        module = op.declaration.__module__
        if module not in origins:
            origins[module] = _FRAMEWORK_NAMES | _imported_names(module)
        annotations = [each.annotation for each in signature.parameters.values()]
        for name in re.findall(
            r"[A-Za-z_]\w*", " ".join([*annotations, signature.return_annotation])
        ):
            if not hasattr(builtins, name):
                lines.add(f"from {origins[module].get(name, module)} import {name}")
    return sorted(lines)


def _imported_names(module: str) -> dict[str, str]:
    statements = ast.parse(inspect.getsource(sys.modules[module])).body
    imports = (node for node in statements if isinstance(node, ast.ImportFrom))
    return {alias.name: str(node.module) for node in imports for alias in node.names}


if __name__ == "__main__":
    for path, text in generate().items():
        path.write_text(text, encoding="utf-8", newline="\n")
