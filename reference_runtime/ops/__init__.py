"""Every op, declared once. Each module here is a family; `framework` is what they build on."""

from importlib import import_module
from pkgutil import iter_modules


def load() -> None:
    """Import every family, which declares its ops and installs their methods on `Tensor`."""
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
