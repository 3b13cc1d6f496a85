"""The changes that CuPy took over from NumPy. It still has many names that NumPy has dropped."""

import re
from dataclasses import replace
from typing import Any, TypeVar

from codemods.packs.numpy import copying, functions, keywords, names
from codemods.packs.numpy.rows import by_hand, renamed
from codemods.python.upgrades import Call, Calls, Decision, Fate, Rewrite
from codemods.python.upgrades.arguments import Arguments

_Rule = TypeVar("_Rule", Calls, Arguments)


def _translated(text: str) -> str:
    return re.sub(r"\bnp\.", "cp.", re.sub(r"\bnumpy(?=[./])", "cupy", text))


def _table(*wanted: str) -> dict[str, str]:
    table = {**names.RENAMED, **names.DEPRECATED}
    return {name: _translated(table[name]) for name in wanted}


def _rewritten(rule: Calls, **changes: Any) -> Calls:
    """Like `_mirror`, for a rule whose templates name NumPy."""

    def decide(call: Call) -> Decision:
        decision = rule.decide if isinstance(rule.decide, str) else rule.decide(call)
        if isinstance(decision, Rewrite):
            helper = decision.helper and _translated(decision.helper)
            return replace(decision, template=_translated(decision.template), helper=helper)
        return _translated(decision) if isinstance(decision, str) else decision

    return _mirror(rule, decide=decide, **changes)


def _mirror(rule: _Rule, **changes: Any) -> _Rule:
    """NumPy's rule, for the function of the same name in CuPy."""
    return replace(
        rule,
        name=_translated(rule.name),
        summary=_translated(rule.summary),
        calls=list(map(_translated, rule.calls)),
        examples=[
            replace(each, code=_translated(each.code))
            for each in rule.examples
            if "np.ma." not in each.code  # CuPy has no masked arrays.
        ],
        **changes,
    )


_STUBS = {
    "find_common_type": "use `cupy.result_type`, with Python scalars for the second list",
    "disp": "use `print`",
    **{name: names.BY_HAND[name] for name in ("get_array_wrap", "set_string_function")},
}

RULES = [
    *renamed("cupy", {name: name for name in ("int", "float", "complex")}),
    *renamed("cupy", _table("product", "cumproduct", "round_", "row_stack"), fate=Fate.DEPRECATED),
    *renamed("cupy", _table("safe_eval"), fate=Fate.STUB),
    *by_hand("cupy", _STUBS, Fate.STUB),
    _rewritten(functions.msort, fate=Fate.DEPRECATED),
    _rewritten(functions.cross),
    _mirror(copying.array_copy),
    *(_mirror(keywords.INTERPOLATION[name], needs="11") for name in ("percentile", "quantile")),
    *map(_mirror, keywords.CORRCOEF),
]
