"""Methods of tensors and of the global context that were renamed or removed."""

import re
from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.index import Index, Variable
from codemods.cpp.index.syntax import whole_name
from codemods.cpp.inference import Types
from codemods.cpp.inference.tensors import is_tensor, is_tensor_type
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Example, Site, Status, Upgrade
from codemods.model import Edit, Fix, Import
from codemods.packs.aten.method_calls import (
    Call,
    call_on,
    call_with,
    calls,
    declaration_of,
    is_pure,
    library_name,
    tensor_calls,
    variable_of,
    with_parentheses,
)
from codemods.packs.aten.type_objects.expressions import backend_named, spanning

_ELEMENTS = {
    "Byte": "uint8_t",
    "Char": "int8_t",
    "Short": "int16_t",
    "Int": "int",
    "Long": "int64_t",
    "Half": "at::Half",
    "Float": "float",
    "Double": "double",
}
_READERS = {
    **{f"toC{name}": f"item<{element}>" for name, element in _ELEMENTS.items()},
    **{f"to{name}Data": f"data_ptr<{element}>" for name, element in _ELEMENTS.items()},
}
_CONTEXT = {
    "getCurrentCUDAStream": "getCurrentCUDAStream",
    "getCurrentCUDAStreamOnDevice": "getCurrentCUDAStream",
    "getCurrentCUDASparseHandle": "getCurrentCUDASparseHandle",
    "getCurrentDeviceProperties": "getCurrentDeviceProperties",
    "getDeviceProperties": "getDeviceProperties",
}
_CHECK = re.compile(r"(?:AT|TORCH)_(?:CHECK|ASSERTM?|INTERNAL_ASSERT)|assert")
_DOT = re.compile(r"\s*\.")
_OPERATIONS = ("unary_expression", "binary_expression")
_POSTFIX = ("identifier", "call_expression", "field_expression", "subscript_expression")


def _template_keyword(node: Node) -> str:
    """In a template the receiver's type may be dependent, and the keyword is never wrong."""
    return "template " if node.enclosing("template_declaration") else ""


def _readers(source: Source, codebase: Codebase) -> Iterator[Site]:
    for call, known in tensor_calls(source, codebase, *_READERS):
        if not call.arguments:
            keyword = _template_keyword(call.node) if call.access else ""
            yield call.site(known, call.renamed(keyword + _READERS[call.name.text]))


def _scalars(source: Source, codebase: Codebase) -> Iterator[Site]:
    for match in source.words(r"Scalar(?=\s*\()"):
        word = source.node_at(*match.span())
        call = whole_name(word).parent if word else None
        given = layout.arguments(call) if call and call.kind == "call_expression" else []
        if not call or len(given) != 1 or not is_tensor(codebase, given[0]):
            continue
        if library_name(codebase, call.field("function")) == "Scalar":
            reader = call_on(call)
            element = _ELEMENTS.get(reader.name.text.removeprefix("to")) if reader else None
            whole, method = call, "item()"
            if reader and element:
                whole, method = reader.node, f"{_template_keyword(call)}item<{element}>()"
            fix = Fix(layout.reshape(whole, *_as_operand(given[0]), f".{method}"))
            yield Site(whole.start, whole.end, fix)


def _as_operand(node: Node) -> tuple[str | Node, ...]:
    """An expression, in parentheses if an operator beside it could split it."""
    macro = node.fragment.macro
    is_parameter = macro is not None and node.text in (macro.parameters or ())
    return (node,) if node.kind in _POSTFIX and not is_parameter else ("(", node, ")")


def _backends(source: Source, codebase: Codebase) -> Iterator[Site]:
    for call, known in tensor_calls(source, codebase, "toBackend"):
        given = call.arguments
        if len(given) != 1 or not backend_named(given[0]) or "Backend::" in given[0].text:
            continue
        if known or not _is_type_object(codebase, call.receiver):
            yield call.site(known, call.renamed("to"))


def _is_type_object(codebase: Codebase, node: Node | None) -> bool:
    variable = variable_of(codebase, node) if node else None
    value = codebase.analysis(Types).initializer(variable) if variable else node
    return value is not None and spanning(codebase, value) is not None


def _variable_refs(source: Source, codebase: Codebase) -> Iterator[Site]:
    for name in map(whole_name, source.uses("as_variable_ref")):
        call = name.parent
        given = layout.arguments(call) if call and call.kind == "call_expression" else []
        if call and len(given) == 1 and not codebase.analysis(Index).resolve(name):
            yield Site(call.start, call.end, Fix(layout.reshape(call, *_as_operand(given[0]))))


def _variable_tests(source: Source, codebase: Codebase) -> Iterator[Site]:
    for call, known in tensor_calls(source, codebase, "is_variable"):
        if known:
            edit = _without_test(call) if not call.receiver or is_pure(call.receiver) else None
            yield Site(call.name.start, call.node.end, Fix((edit,)) if edit else None)


def _without_test(call: Call) -> Edit | None:
    """Only a test that is asserted or required is dropped; others guard code that must go too."""
    test = with_parentheses(call.node)
    user, source = test.parent, test.source
    if user is None:
        return None
    statement = check.parent if (check := _check_of(test)) else None
    if statement and statement.kind == "expression_statement" and not test.fragment.macro:
        return layout.remove_statement(statement)
    operator = user.field("operator") if user.kind in _OPERATIONS else None
    if operator and operator.text != "&&":
        return None
    if operator and _is_condition(user) and len(user.children) == 2:
        left, right = user.children
        start, end = (left.start, right.start) if left == test else (left.end, right.end)
        return layout.replace(source, start, end, "")
    return layout.replace(source, call.node.start, call.node.end, "true")


def _check_of(node: Node) -> Node | None:
    """The assertion whose condition a node is."""
    check = call_with(node)
    is_check = check and _CHECK.fullmatch(check.children[0].text)
    return check if check and is_check and layout.arguments(check)[0] == node else None


def _is_condition(node: Node) -> bool:
    """Whether only its truth matters, so that one operand of `&&` can stand for it."""
    node = with_parentheses(node)
    if (user := node.parent) is None:
        return False
    operator = user.field("operator") if user.kind in _OPERATIONS else None
    is_logical = operator is not None and operator.text in ("&&", "||", "!")
    return is_logical or user.kind == "condition_clause" or _check_of(node) is not None


def _context_methods(source: Source, codebase: Codebase) -> Iterator[Site]:
    for call in calls(source, *_CONTEXT):
        context = call.receiver
        variable = variable_of(codebase, context) if context else None
        context = codebase.analysis(Types).initializer(variable) if variable else context
        if not context or library_name(codebase, context.field("function")) != "globalContext":
            continue
        node, name = call.node, _CONTEXT[call.name.text]
        edits = [layout.replace(source, node.start, call.name.end, f"at::cuda::{name}")]
        declaration = declaration_of(node)
        if name.endswith("Stream") and declaration and re.search(r"\bauto\b", declaration.text):
            edits.append(Edit(node.end, node.end, ".stream()"))
        fix = Fix(tuple(edits), (Import("<ATen/cuda/CUDAContext.h>"),))
        yield Site(node.start, node.end, fix)


def _device_guards(source: Source, codebase: Codebase) -> Iterator[Site]:
    for word in source.uses("DeviceGuard"):
        name = whole_name(word)
        declarators = name.parent.fields("declarator") if name.parent else []
        tensor = _sole_argument(declarators[0]) if len(declarators) == 1 else None
        if not tensor or library_name(codebase, name) != "DeviceGuard":
            continue
        if not _names_tensor(codebase, tensor):
            continue
        guard = declarators[0].children[0].text
        scope = name.enclosing("compound_statement")
        if scope and _is_asked(source, guard, name.end, scope.end):
            yield Site(name.start, name.end, advice=f"the methods of `{guard}` differ too")
            continue
        edits = (
            Edit(name.start, name.end, "at::OptionalDeviceGuard"),
            Edit(tensor.start, tensor.start, "at::device_of("),
            Edit(tensor.end, tensor.end, ")"),
        )
        yield Site(name.start, name.end, Fix(edits))


def _is_asked(source: Source, variable: str, start: int, end: int) -> bool:
    """Whether a range uses a member of a variable."""
    mentions = source.offsets(variable, start, end)
    return any(_DOT.match(source.code, at + len(variable)) for at in mentions)


def _sole_argument(declarator: Node) -> Node | None:
    """The `x` of `guard(x)` or `guard{x}`. The first parses as the declaration of a function."""
    listed = declarator.field("value") or declarator.field("parameters")
    is_list = listed is not None and listed.kind.endswith("_list")
    return listed.children[0] if listed and is_list and len(listed.children) == 1 else None


def _names_tensor(codebase: Codebase, argument: Node) -> bool:
    """`x` and `xs[i]` are read from the text, since the parser takes them for types."""
    if argument.kind != "parameter_declaration":
        return is_tensor(codebase, argument) is True
    match = re.fullmatch(r"(\w+)(\[[^]]*\])?", argument.text)
    named = codebase.analysis(Index).lookup(match[1], argument) if match else []
    if not match or not named or not isinstance(named[0], Variable):
        return False
    found = codebase.analysis(Types).of_variable(named[0])
    if match[2] and found and found.arguments:
        found = found.arguments[0]
    return is_tensor_type(codebase, found) is True


RULES = [
    Upgrade(
        name="aten/toCFloat",
        summary="`x.toCFloat()`, `x.toFloatData()` and their like are gone; write "
        "`x.item<float>()` and `x.data_ptr<float>()`.",
        triggers=tuple(_READERS),
        find=_readers,
        examples=[
            Example("""
template <class T> double f(at::Tensor x) {
  return x.toCFloat() + x.toCLong() + x.toCByte() + x.toDoubleData()[0];
}""")
        ],
    ),
    Upgrade(
        name="aten/Scalar",
        summary="A `Scalar` is no longer made from a tensor; call `item` on the tensor.",
        triggers=("Scalar",),
        shape=r"Scalar(?<!\wScalar)\s*\(\w+\)\s*\.\s*to[A-Z]",
        clues=(r"Scalar(?<!\wScalar) \(",),
        find=_scalars,
        examples=[
            Example("""
at::Scalar f(at::Tensor x) {
  return at::Scalar(x).toFloat() > 0 ? at::Scalar(x.sum()) : at::Scalar(0);
}""")
        ],
    ),
    Upgrade(
        name="aten/toBackend",
        summary="`x.toBackend` no longer takes a device type; write `x.to(at::kCPU)`.",
        triggers=("toBackend",),
        shape=r"\btoBackend\s*\([\w:]*\bk[A-Z]",
        find=_backends,
        examples=[Example("at::Tensor f(at::Tensor x) { return x.toBackend(at::kCPU); }")],
    ),
    Upgrade(
        name="aten/as_variable_ref",
        summary="`as_variable_ref` is gone, since every tensor is a variable; use the tensor.",
        triggers=("as_variable_ref",),
        find=_variable_refs,
        needs="1.4",
        examples=[
            Example(
                "bool f(at::Tensor x) { return torch::autograd::as_variable_ref(x).is_leaf(); }"
            )
        ],
    ),
    Upgrade(
        name="aten/is_variable",
        summary="`x.is_variable()` is deprecated, since every tensor is a variable; drop the test "
        "and any code for the other case.",
        status=Status.WARNING,
        triggers=("is_variable",),
        shape=r"(?:\.|->)\s*is_variable\s*\(",
        find=_variable_tests,
        needs="1.4",
        examples=[
            Example("""
void f(at::Tensor x) {
  TORCH_CHECK(x.is_variable(), "not a variable");
  if (x.is_variable() && x.requires_grad()) x.detach_();
}""")
        ],
    ),
    Upgrade(
        name="aten/globalContext",
        summary="The global context no longer knows CUDA's streams and devices; call the "
        "functions in `at::cuda`.",
        triggers=tuple(_CONTEXT),
        shape=r"\bglobalContext\(\)\s*\.\s*\w+",
        find=_context_methods,
        examples=[
            Example(
                """
cudaStream_t f() {
  auto stream = at::globalContext().getCurrentCUDAStream();
  return at::globalContext().getCurrentDeviceProperties()->major ? stream : nullptr;
}""",
                is_cuda=True,
            )
        ],
    ),
    Upgrade(
        name="aten/DeviceGuard",
        summary="`at::DeviceGuard` no longer takes a tensor; write "
        "`at::OptionalDeviceGuard guard(at::device_of(x))`.",
        triggers=("DeviceGuard",),
        shape=r"\b(?:at|torch)::DeviceGuard\s+\w+\s*[({](?!\w*[dD]ev)\w+[)}]",
        clues=(r"DeviceGuard(?<!\wDeviceGuard)\b \w",),
        find=_device_guards,
        examples=[Example("void f(at::Tensor x) { at::DeviceGuard guard(x); }")],
    ),
]
