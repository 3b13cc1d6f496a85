"""Parameters that NumPy's functions had under another name, or took and ignored."""

from collections.abc import Callable
from typing import Any

import numpy as np

from reference_runtime.releases.history import before


def _accepting(function: Callable[..., Any], **renamed: str | None) -> Callable[..., Any]:
    """The function with old keywords, each mapped to its new name or to None if it was ignored."""

    def old(*args: Any, **kwargs: Any) -> Any:
        pairs = ((renamed.get(name, name), value) for name, value in kwargs.items())
        return function(*args, **{name: value for name, value in pairs if name})

    return old


before("2.4", "numpy.array2string")(_accepting(np.array2string, style=None))
before("1.22", "numpy.linalg.matrix_rank")(_accepting(np.linalg.matrix_rank, M="A"))


@before("2.4", "numpy.corrcoef")
def corrcoef(
    x: Any, y: Any = None, rowvar: bool = True, bias: Any = None, ddof: Any = None, **options: Any
) -> Any:
    """`bias` and `ddof` were ignored, since they cancel out."""
    return np.corrcoef(x, y, rowvar, **options)


@before("2.4", "numpy.save")
def save(file: Any, arr: Any, allow_pickle: bool = True, fix_imports: bool = True) -> None:
    """`fix_imports` had no effect on the pickle protocol in use."""
    np.save(file, arr, allow_pickle)


for _name in ("assert_array_equal", "assert_array_almost_equal"):
    _function = _accepting(getattr(np.testing, _name), x="actual", y="desired")
    before("2.4", f"numpy.testing.{_name}")(_function)
