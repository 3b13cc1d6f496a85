"""Writes each device's Types and their registration from one template.

Run `python -m reference_runtime.backends.codegen`.
"""

from pathlib import Path
from string import Template

from reference_runtime.backends.type import SCALAR_NAMES, BackendKey, type_name
from reference_runtime.core import dtypes
from reference_runtime.core.dtypes import DType

_ROOT = Path(__file__).parent
_NUMERIC = [dtype for dtype in SCALAR_NAMES if dtype in dtypes.NUMERIC]
_SPARSE = _NUMERIC[: _NUMERIC.index(dtypes.float16)]
_DEVICES = {
    BackendKey.CPU: {
        BackendKey.CPU: [*_NUMERIC, dtypes.string],
        BackendKey.SPARSE_CPU: _SPARSE,
        BackendKey.UNDEFINED: [dtypes.uninitialized],
    },
    BackendKey.CUDA: {BackendKey.CUDA: _NUMERIC, BackendKey.SPARSE_CUDA: _SPARSE},
}
"""The slots that each device's file fills, under the key of its dense Types."""


def generate() -> dict[Path, str]:
    """Return the text that each generated file should have."""
    return {_ROOT / "generated" / f"{each.lower()}_types.py": _render(each) for each in _DEVICES}


def _render(device: BackendKey) -> str:
    slots = [(key, dtype) for key, members in _DEVICES[device].items() for dtype in members]
    template = Template((_ROOT / "types.py.template").read_text(encoding="utf-8"))
    return template.substitute(
        device=device,
        device_type=device.lower(),
        definitions="\n\n\n".join(_definition(*slot) for slot in slots),
        registrations="\n".join(_registration(*slot, device) for slot in slots),
    )


def _definition(key: BackendKey, dtype: DType) -> str:
    attribute = "bool_" if dtype is dtypes.bool_ else dtype.name
    fields = f"key, dtype = BackendKey.{key.name}, dtypes.{attribute}"
    return f"class {type_name(key, dtype)}(Type):\n    {fields}"


def _registration(key: BackendKey, dtype: DType, device: BackendKey) -> str:
    backend = "backend" if key is device else "None"
    return f"    context.register_type({type_name(key, dtype)}({backend}))"


if __name__ == "__main__":
    for path, text in generate().items():
        path.write_text(text, encoding="utf-8", newline="\n")
