"""`array(copy=False)`, which now means "never copy" and used to mean "only if needed"."""

import ast

from codemods.python.clues import passing
from codemods.python.upgrades import COMPUTED, Call, Decision, Example, Fate, Manual, upgrade


@upgrade(
    "numpy/array-copy",
    "numpy.array(object, dtype=None, copy=True, order='K', subok=False, ndmin=0)",
    "numpy.array(*args, copy, **kwargs)",
    clues=[passing("array", "copy", position=2)],
    fate=Fate.REJECTED,
    examples=[
        Example("np.array(v, copy=False) is v, np.array(v, 'f4', copy=False)", "1.19"),
        Example("type(np.array(np.ma.array(v), copy=False, subok=True))", "1.26"),
        Example(
            "np.array([3, 4], copy=False, ndmin=2), np.array(v, copy=0, **{'ndmin': 2})", "1.19"
        ),
        Example(
            "[np.array(x, copy=flag) is v for x in (v, [1]) for flag in (False, True)]", "1.26"
        ),
    ],
)
def array_copy(call: Call) -> Decision:
    """`array(copy=False)` raises an error if it has to copy: use `asarray`, or `copy=None`.

    Code that may have been written for the new meaning is a site only if it always has to copy.
    """
    library, node = call.signature.function.partition(".")[0], call.argument("copy")
    since = "2.0" if library == "numpy" else "14.0"
    value = call.literal("copy")
    must_copy = value is False and _is_python_data(call)
    if not (must_copy or call.releases.predates(library, since)):
        return None
    if node is None or _mentions_none(node) or (value is not COMPUTED and value):
        return None
    if value is not COMPUTED and (conversion := _conversion(call)):
        return _respelled(call, f"{library}.{conversion}", copy=None, subok=None)
    if not call.releases.has(library, since):
        return Manual(f"pass `copy=None` on {library} {since} and later")
    prefix = "copy=" * call.by_keyword("copy")
    return _respelled(call, copy=prefix + ("copy or None" if value is COMPUTED else "None"))


def _is_python_data(call: Call) -> bool:
    facts = call.facts("object")
    return facts.proven and facts.family in ("sequence", "number")


def _mentions_none(node: ast.expr) -> bool:
    return any(isinstance(each, ast.Constant) and each.value is None for each in ast.walk(node))


def _conversion(call: Call) -> str | None:
    """`asarray` or `asanyarray`, if one of them takes the call's other arguments."""
    if "object" not in call.signature.named:
        return None
    is_plain = call.by_keyword("copy") and not (call.passed("ndmin") or call.by_keyword("object"))
    subok = call.literal("subok")
    if not is_plain or subok is COMPUTED:
        return None
    return "asanyarray" if subok else "asarray"


def _respelled(call: Call, function: str = "", /, **changes: str | None) -> str:
    """A template for the same call, with other text, or None, for some of its arguments."""
    assert call.bound is not None
    signature, items = call.signature, {}
    for name, index in call.bound.single.items():
        items[index] = changes.get(name, f"{name}={name}" if call.by_keyword(name) else name)
    for name, indexes in call.bound.extra.items():
        if indexes:
            items[indexes[0]] = ("*" if name == signature.star else "**") + name
    arguments = filter(None, map(items.get, sorted(items)))
    return f"{function or signature.function}({', '.join(arguments)})"
