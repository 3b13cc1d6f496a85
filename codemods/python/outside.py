"""What classes outside the project may do with a name. Only the standard library is imported."""

from __future__ import annotations

import inspect
import pkgutil
import re
import sys
from contextlib import suppress
from functools import cache

from codemods.python.arrays.vocabulary import TENSOR_ONLY, words

# Those whose methods untyped code is likely to call.
_COMMON_CLASSES = """
    builtins.str builtins.bytes builtins.int builtins.float builtins.complex builtins.list
    builtins.dict builtins.set builtins.type builtins.BaseException builtins.memoryview
    types.GeneratorType collections.deque collections.OrderedDict collections.Counter
    io.TextIOWrapper io.BytesIO pathlib.Path re.Pattern re.Match datetime.datetime logging.Logger
    threading.Thread threading.Event threading.Semaphore queue.Queue concurrent.futures.Future
    concurrent.futures.Executor argparse.ArgumentParser subprocess.Popen numpy.ndarray
"""
_TENSOR_NAMES = TENSOR_ONLY | words(
    """
    abs backward clone dim element_size eval exp expand forward get_device grad load_state_dict
    matmul mul narrow numpy parameters set_ sqrt state_dict step storage storage_offset stride to
    train type zero_grad
    """
)


@cache
def is_common(name: str) -> bool:
    """Whether everyday objects of the standard library, NumPy or PyTorch have such a member."""
    classes = map(pkgutil.resolve_name, _COMMON_CLASSES.split())
    return name in _TENSOR_NAMES or any(hasattr(each, name) for each in classes)


def standard_class(dotted: str) -> type | None:
    """The class of the standard library that has this name."""
    dotted = dotted.replace("typing_extensions.", "typing.")
    if dotted.partition(".")[0] not in sys.stdlib_module_names or "__main__" in dotted:
        return None
    try:
        found = pkgutil.resolve_name(dotted)
    except (ImportError, AttributeError, ValueError):
        return None
    found = getattr(found, "__origin__", found)
    return found if isinstance(found, type) else object


def knows(base: type, name: str) -> bool:
    """Whether a class has or uses the name, or finds methods by a prefix of it, as `visit_`."""
    code = ""
    for each in base.__mro__:
        with suppress(OSError, TypeError):
            code += inspect.getsource(each)
    prefixes = re.findall(r"""['"]([a-z]+_)['"] *\+""", code)
    prefixes += ["test"] if base.__module__.startswith("unittest") else []
    is_used = re.search(rf"\bself\.{name}\b", code)
    return bool(name in dir(base) or is_used or name.startswith(tuple(prefixes)))
