"""The `AT_DISPATCH_*` macros, and a project's macros that pass a type on to them."""

import re
from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.cpp.index import Index
from codemods.cpp.inference import Types
from codemods.cpp.nodes import Node
from codemods.cpp.source import Macro, Source, Sources
from codemods.cpp.upgrade import Example, Site, Upgrade
from codemods.model import Edit, Fix
from codemods.packs.aten.method_calls import (
    as_call,
    calls,
    spelled,
    variable_of,
    without_parentheses,
)

_DISPATCH = re.compile(r"AT_DISPATCH_(?!CASE)\w+?(?:_AND(?P<extra>\d*))?")
_REMOVED = {
    "AT_DISPATCH_ALL_TYPES_AND_HALF": "AT_DISPATCH_ALL_TYPES_AND",
    "AT_DISPATCH_ALL_TYPES_AND_HALF_AND_COMPLEX": "AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND",
}
_GAP = " \t\r\n\\"
_CALLEE = re.compile(r"[\w:]*\Z")
_BINDING = re.compile(r"\bauto\b[\s&]*(?:const[\s&]+)?(\w+)\s*=\s*\Z")
_TYPED_BINDING = re.compile(
    r"\b(?P<type>(?:(?:at|c10|torch)::)?(?P<name>ScalarType|Type)\b[ \t&]*)"
    r"(?P<variable>\w+)\s*=\s*\(?\s*(?P<parameter>\w+)\s*\)?\s*;"
)


def is_dispatched_on(codebase: Codebase, node: Node) -> bool:
    """Whether an expression is the type argument of a dispatch macro."""
    place = _argument_place(node.source, node.start, node.end)
    return place is not None and _takes_type(codebase, node.source, *place, seen=())


def _argument_place(source: Source, start: int, end: int) -> tuple[str, int] | None:
    """The callee and position of a whole argument.

    This reads the text, since a macro that is given statements does not parse as a call.
    """
    code = source.code
    if not re.compile(r"[\s\\]*[,)]").match(code, end):
        return None
    if not code[max(start - 500, 0) : start].rstrip(_GAP).endswith(("(", ",")):
        return None
    depth = position = 0
    for at in range(start - 1, -1, -1):
        depth += (code[at] in ")]}") - (code[at] in "([{")
        position += code[at] == "," and depth == 0
        if depth < 0:
            callee = _CALLEE.search(code[max(at - 100, 0) : at].rstrip(_GAP))
            return (callee[0], position) if callee and code[at] == "(" else None
    return None


def _type_position(name: str) -> int | None:
    """Where one of PyTorch's macros takes the type: after the extra dtypes, if it has any."""
    if match := _DISPATCH.fullmatch(name):
        return 0 if match["extra"] is None else int(match["extra"] or 1)
    return None


def _takes_type(
    codebase: Codebase, user: Source, name: str, position: int, seen: tuple[str, ...]
) -> bool:
    if name in seen or not name.isidentifier():
        return False
    sources = codebase.analysis(Sources)
    definitions = [
        (sources[path], macro)
        for path, macro in codebase.analysis(Index).files.macros(name, user.path)
    ]
    if (own := _type_position(name)) is not None:
        bodies = (source.code[macro.body : macro.directive.end] for source, macro in definitions)
        if not any("scalarType" in each for each in bodies):
            return position == own
    return bool(definitions) and all(
        _passes_on(codebase, source, macro, position, (*seen, name))
        for source, macro in definitions
    )


def _passes_on(
    codebase: Codebase, source: Source, macro: Macro, position: int, seen: tuple[str, ...]
) -> bool:
    """Whether a macro does nothing with an argument but dispatch on it."""
    if macro.parameters is None:
        target = source.code[macro.body : macro.directive.end].strip(_GAP)
        return _takes_type(codebase, source, target, position, seen)
    at = min(position, len(macro.parameters) - 1)
    if at < 0:
        return False
    parameter = macro.parameters[at].replace("...", "__VA_ARGS__")
    if (binding := _typed_binding(source, macro)) and binding["parameter"] == parameter:
        return binding["name"] == "ScalarType" or _held_as_dtype(source, macro, binding) is not None
    places = list(_places(source, macro.body, macro.directive.end, parameter))
    if not all(places):
        return False
    passed = [place for place in places if place and not place[0].endswith("toString")]
    has_dtype_cases = "ScalarType::" in source.code[macro.body : macro.directive.end]
    return bool(passed) and all(
        callee.endswith("detail::scalar_type")
        or (callee == "switch" and has_dtype_cases)
        or _takes_type(codebase, source, callee, index + position - at, seen)
        for callee, index in passed
    )


def _typed_binding(source: Source, macro: Macro) -> re.Match[str] | None:
    """`at::Type& the_type = TYPE;`, where that is the parameter's only use."""
    span = macro.body, macro.directive.end
    binding = _TYPED_BINDING.search(source.code, *span)
    if binding is None or binding["parameter"] not in (macro.parameters or ()):
        return None
    mentions = _word(binding["parameter"]).findall(source.code, *span)
    return binding if len(mentions) == 1 else None


def _held_as_dtype(source: Source, macro: Macro, binding: re.Match[str]) -> Fix | None:
    """Make the variable a `ScalarType`, if it is only switched on and printed."""
    name = binding["variable"]
    edits = [Edit(*binding.span("type"), "at::ScalarType ")]
    for mention in _word(name).finditer(source.code, binding.end(), macro.directive.end):
        query = re.compile(r"\.(scalarType|toString)\(\)").match(source.code, mention.end())
        if query is None:
            return None
        text = name if query[1] == "scalarType" else f"c10::toString({name})"
        edits.append(Edit(mention.start(), query.end(), text))
    return Fix(tuple(edits))


def fix_of_own_dispatch(written: Node) -> Fix | None:
    """Port a project's copy of the old dispatch macro, given the `at::Type` in its body."""
    source, macro = written.source, written.fragment.macro
    binding = _typed_binding(source, macro) if macro else None
    if macro and binding and binding.start() == written.start:
        return _held_as_dtype(source, macro, binding)
    return None


def _word(word: str) -> re.Pattern[str]:
    """Its mentions in a macro's body, but for those that are made a string."""
    return re.compile(rf"(?<![#\w]){word}\b")


def _places(source: Source, start: int, end: int, word: str) -> Iterator[tuple[str, int] | None]:
    """Where a range passes a word, or an `auto` variable bound to it. None for any other use."""
    for match in _word(word).finditer(source.code, start, end):
        first, last = match.span()
        while source.code[first - 1] + source.code[last : last + 1] == "()" and not re.search(
            r"\w\s*\Z", source.code[start : first - 1]
        ):
            first, last = first - 1, last + 1
        bound = _BINDING.search(source.code, start, first)
        if bound and source.code[last:end].lstrip().startswith(";"):
            yield from _places(source, last, end, bound[1])
        else:
            yield _argument_place(source, first, last)


def _dispatches(source: Source) -> Iterator[tuple[Node, Node]]:
    """The type and the name in each use of one of PyTorch's macros."""
    for call in calls(source, r"AT_DISPATCH_(?!CASE)\w+"):
        at = _type_position(call.name.text)
        if at is not None and len(given := call.arguments) > at + 1:
            yield without_parentheses(given[at]), without_parentheses(given[at + 1])


def _dtypes(source: Source, codebase: Codebase) -> Iterator[Site]:
    """Only on proven tensors: an iterator's `dtype()` is what the macros want."""
    for call in calls(source, "dtype"):
        getter = (
            inner if (inner := as_call(call.receiver)) and inner.name.text == "options" else call
        )
        if is_dispatched_on(codebase, call.node) and getter.on_tensor(codebase):
            yield call.site(True, Edit(getter.name.start, call.name.end, "scalar_type"))
    for given, _ in _dispatches(source):
        variable = variable_of(codebase, given)
        value = as_call(codebase.analysis(Types).initializer(variable)) if variable else None
        if value and value.name.text == "dtype" and value.on_tensor(codebase):
            yield Site(
                given.start, given.end, Fix((Edit(given.end, given.end, ".toScalarType()"),))
            )


def _removed(source: Source, codebase: Codebase) -> Iterator[Site]:
    for match in source.search(rf"\b({'|'.join(_REMOVED)})[\s\\]*\(([\s\\]*)"):
        if not codebase.analysis(Index).files.macros(match[1], source.path):
            renamed = Edit(*match.span(1), _REMOVED[match[1]])
            comma = "" if source.code.startswith(")", match.end()) else ", "
            half = Edit(match.end(), match.end(), f"at::kHalf{comma}")
            yield Site(*match.span(1), Fix((renamed, half)))


def _run_time_names(source: Source, codebase: Codebase) -> Iterator[Site]:
    for _, name in _dispatches(source):
        if _is_run_time_string(codebase, name):
            yield Site(name.start, name.end, advice=f"`{spelled(name)}` is not a constant")


def _is_run_time_string(codebase: Codebase, node: Node) -> bool:
    if call := as_call(node):
        return call.name.text == "c_str"
    variable = variable_of(codebase, node)
    if variable is None or variable.has("constexpr"):
        return False
    if variable.node.parent and variable.node.parent.kind == "template_parameter_list":
        return False
    array = variable.name_node.parent
    return variable.node.kind != "declaration" or not array or array.kind != "array_declarator"


RULES = [
    Upgrade(
        name="aten/dtype-in-dispatch",
        summary="Dispatch macros take `x.scalar_type()`, not `x.dtype()`.",
        triggers=("dtype",),
        shape=r"\bAT_DISPATCH_(?!CASE)\w+\s*\([^;\"]*?(?<!iter)\.dtype\(\)",
        clues=("AT_DISPATCH_", r"dtype \( \) [,)]"),
        find=_dtypes,
        needs="1.1",
        examples=[
            Example("""
void f(at::Tensor x) {
  auto kind = x.dtype();
  AT_DISPATCH_FLOATING_TYPES(x.dtype(), "f", [&] {});
  AT_DISPATCH_FLOATING_TYPES(kind, "f", [&] {});
}""")
        ],
    ),
    Upgrade(
        name="aten/AT_DISPATCH_ALL_TYPES_AND_HALF",
        summary="`AT_DISPATCH_ALL_TYPES_AND_HALF(...)` is gone; "
        "write `AT_DISPATCH_ALL_TYPES_AND(at::kHalf, ...)`.",
        triggers=tuple(_REMOVED),
        find=_removed,
        needs="1.1",
        examples=[
            Example("""
void f(at::Tensor x) {
  AT_DISPATCH_ALL_TYPES_AND_HALF(x.scalar_type(), "f", [&] { x.data_ptr<scalar_t>(); });
  AT_DISPATCH_ALL_TYPES_AND_HALF_AND_COMPLEX(x.scalar_type(), "f", [&] {});
}""")
        ],
    ),
    Upgrade(
        name="aten/dispatch-name",
        summary="The name given to a dispatch macro must be a literal or `constexpr`.",
        triggers=(),
        trigger_parts=("AT_DISPATCH_",),
        shape=r"\bAT_DISPATCH_(?!CASE)\w+\s*\([^;{]*\.c_str\(\)",
        find=_run_time_names,
    ),
]
