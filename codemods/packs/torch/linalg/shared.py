"""What the linear algebra rules have in common."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial
from typing import Any

from codemods.python.functions import last_name
from codemods.python.imports import import_of
from codemods.python.upgrades import COMPUTED, Call, Calls, Decision, Parts, Rewrite

_STORE = '''
def _store(results, out):
    """Resize and fill the tensors of `out` with the results, if there are any."""
    if out is None:
        return results
    return tuple(old.resize_(new.shape).copy_(new) for old, new in zip(out, results))
'''

_NAMESPACES = ("linalg", "la", "lapack", "xp", "backend")

Decide = Callable[[Call], Decision]


def operation(signature: str, **options: Any) -> Callable[[Decide], Calls]:
    """Declare the rule for a function and the method of that name, such as `qr(input)`.

    The docstring of the decorated function is the summary.
    """
    word = signature.partition("(")[0]
    calls = [f"torch.{signature}", f"torch.Tensor.{signature.replace(', *, out=None', '')}"]

    def declare(decide: Decide) -> Calls:
        summary = " ".join((decide.__doc__ or "").split())
        return Calls(
            name=f"torch/{word}",
            summary=summary,
            calls=calls,
            decide=partial(_for_tensors, decide),
            **{"distinctive": True, **options},
        )

    return declare


def _for_tensors(decide: Decide, call: Call) -> Decision:
    is_unknown = call.is_method and call.facts(call.signature.named[0]).family != "torch"
    return None if is_unknown and not _looks_like_method(call) else decide(call)


def _looks_like_method(call: Call) -> bool:
    """Whether a call on an unknown receiver is not that of a namespace, as in `xp.qr(a)`.

    There the matrix would bind to a flag. Common names count only in a file that imports PyTorch.
    """
    module, signature = call.module, call.signature
    for name in signature.defaults:
        if call.passed(name) and not call.by_keyword(name) and call.literal(name) is COMPUTED:
            return False
    receiver = call.argument(signature.named[0])
    if receiver and last_name(receiver) in _NAMESPACES:
        return False
    imported = (import_of(module, each).module for each in module.nodes(ast.alias))
    is_unique = signature.function.endswith(("symeig", "triangular_solve"))
    return is_unique or any(each.partition(".")[0] == "torch" for each in imported)


def has_out(call: Call) -> bool:
    """Whether the call may write its results to `out`."""
    return "out" in call.signature.named and call.literal("out") is not None


def out(call: Call) -> str:
    """Template text that passes `out` on."""
    return ", out=out" if has_out(call) else ""


def stored(call: Call, whole: str, helper: str = "") -> Rewrite:
    """An expression for a tuple of results that also fills `out`, which its own calls cannot."""
    return Rewrite(f"_store({whole}, out)" if has_out(call) else whole, helper=helper + _STORE)


def pair(call: Call, fields: dict[str, str], whole: str = "", helper: str = "") -> Parts:
    """The decision for a call whose two results have no single counterpart."""
    parts = {name: Rewrite(template, helper=helper) for name, template in fields.items()}
    if whole or has_out(call):
        return Parts(parts, stored(call, whole or f"({', '.join(fields.values())})", helper))
    return Parts(parts)


def flag(call: Call, name: str) -> str:
    """Template text such as `, upper=upper` for a flag that is False by default in the new call."""
    return "" if call.literal(name) is False else f", {name}={name}"
