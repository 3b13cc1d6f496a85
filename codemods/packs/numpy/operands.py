"""Questions about arguments that several of the pack's rules ask."""

import ast
import re

from codemods.python.upgrades import Call

_NUMERIC = {
    "inexact": r"(float|complex)\d*|half|c?single|c?(long)?double|[<>=]?([efdgFDG]|[fc]\d+)",
    "exact": r"bool_?|u?int(\d*|[_pc])|u?(byte|short|longlong)|[<>=|]?([?bBhHiIlLqQ]|[iub]\d+)",
}


def numeric_kind(call: Call, node: ast.expr | None) -> str | None:
    """Whether an expression spells an "exact" or an "inexact" type of number, if either."""
    symbol = call.project.resolve(call.module, node) if node else None
    home, _, name = symbol.name.rpartition(".") if symbol else ("", "", "")
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        name = node.value
    elif home not in ("numpy", "builtins"):
        return None
    return next((kind for kind, names in _NUMERIC.items() if re.fullmatch(names, name)), None)


def is_array(call: Call, name: str) -> bool:
    """Whether the argument is proven to be a NumPy array or scalar."""
    facts = call.facts(name)
    return facts.family == "numpy" and facts.proven
