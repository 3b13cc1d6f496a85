"""NumPy's names, as of the selected release. What that did not change is NumPy's own object."""

from reference_runtime.numpy._namespace import namespace as _namespace

__getattr__ = _namespace("numpy").__getattr__
