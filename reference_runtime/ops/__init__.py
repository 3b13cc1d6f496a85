"""Every op, declared once. Each module or package is a family; `framework` is their base."""

from importlib import import_module
from pkgutil import walk_packages


def load() -> None:
    """Import every family, which declares its ops and installs their methods on `Tensor`."""
    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
