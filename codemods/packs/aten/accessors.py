"""The ways to a tensor's memory: pointers, accessors and the storage."""

import re
from collections.abc import Iterator

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.index import Class, Declaration, Index, Type
from codemods.cpp.inference import Types
from codemods.cpp.nodes import Node
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Example, Site, Status, Upgrade
from codemods.model import Edit, Fix
from codemods.packs.aten.method_calls import (
    Call,
    as_call,
    call_on,
    call_with,
    calls,
    declaration_of,
    is_temporary_tensor,
    library_name,
    tensor_calls,
    variable_in,
    with_parentheses,
)

_BY_INDEX_TYPE = {
    "int": "packed_accessor32",
    "int32_t": "packed_accessor32",
    "int64_t": "packed_accessor64",
}
_ACCESSORS = (
    "accessor",
    "packed_accessor",
    "packed_accessor32",
    "packed_accessor64",
    "generic_packed_accessor",
)
_NAME_USERS = ("template_type", "template_function", "qualified_identifier")
_POINTERS = ("data_ptr", "const_data_ptr", "mutable_data_ptr")
_LONG_LONG = re.compile(r"(const\s+)?(?:signed\s+|(u)nsigned\s+)?long\s+long(?:\s+int)?")
_WRITERS = re.compile(r"(?:std)?(?:::)?mem(?:cpy|move|set)|cudaMem(?:cpy|set)(?:Async)?|fread")


def _data(source: Source, codebase: Codebase) -> Iterator[Site]:
    for call in calls(source, r"data(?=[\s\\]*<)"):
        is_typed = len(call.template_arguments) == 1 and not call.arguments
        if is_typed and (known := call.on_tensor(codebase)) is not False:
            yield call.site(known, call.renamed("data_ptr"))


def _packed_accessors(source: Source, codebase: Codebase) -> Iterator[Site]:
    """The new accessor has the very type of the old one, so kernels need no change."""
    for call, _ in tensor_calls(source, codebase, "packed_accessor"):
        given = call.template_arguments
        if len(given) in (2, 3):
            yield call.site(True, call.renamed("packed_accessor64"))
        elif len(given) == 4 and (name := _BY_INDEX_TYPE.get(given[3].text.removeprefix("std::"))):
            dropped = layout.replace(source, given[2].end, given[3].end, "")
            yield call.site(True, call.renamed(name), dropped)
        else:
            yield call.site(True, call.renamed("generic_packed_accessor"))


def _packed_classes(source: Source, codebase: Codebase) -> Iterator[Site]:
    """A library that defines a class of the old name has no other."""
    for name in source.uses("PackedTensorAccessor"):
        is_used = name.parent is not None and name.parent.kind in _NAME_USERS
        if not is_used or library_name(codebase, name) != name.text:
            continue
        if not any(isinstance(each, Class) for each in codebase.analysis(Index).resolve(name)):
            yield Site(name.start, name.end, Fix((Edit(name.start, name.start, "Generic"),)))


def _temporaries(source: Source, codebase: Codebase) -> Iterator[Site]:
    for call, _ in tensor_calls(source, codebase, *_ACCESSORS):
        receiver = call.receiver
        if receiver and call.operator == "." and is_temporary_tensor(codebase, receiver):
            yield Site(call.name.start, call.node.end, _bound_first(call, receiver))


def _bound_first(call: Call, tensor: Node) -> Fix | None:
    """Name the tensor just before the declaration of its accessor, so that both live as long."""
    source, declaration = tensor.source, declaration_of(call.node)
    block = declaration.parent if declaration else None
    if not (declaration and block and block.kind == "compound_statement"):
        return None
    first, *others = declaration.fields("declarator")
    accessor = first.field("declarator")
    if others or not accessor or not accessor.text.isidentifier() or "static" in declaration.text:
        return None
    name = f"{accessor.text}_tensor"
    while source.offsets(name):
        name += "_"
    binding = layout.insert_before(declaration, [f"auto {name} = {tensor.text};"])
    return Fix((*binding, Edit(tensor.start, tensor.end, name)))


def _long_longs(source: Source, codebase: Codebase) -> Iterator[Site]:
    names = "|".join((*_POINTERS, *_ACCESSORS, "item"))
    for call in calls(source, rf"(?:{names})(?=[\s\\]*<[\w\s\\]*long\s+long)"):
        element = next(iter(call.template_arguments), None)
        match = _LONG_LONG.fullmatch(element.text) if element else None
        if not (element and match) or (known := call.on_tensor(codebase)) is False:
            continue
        name, node = call.name.text, call.node
        if name in _ACCESSORS:
            yield Site(element.start, element.end, advice="change the accessor's users with it")
            continue
        edits = [Edit(element.start, element.end, f"{match[1] or ''}{match[2] or ''}int64_t")]
        if name in _POINTERS and _keeps_pointer_type(node):
            const = "const " if name == "const_data_ptr" and not match[1] else ""
            cast = f"reinterpret_cast<{const}{element.text}*>("
            edits += Edit(node.start, node.start, cast), Edit(node.end, node.end, ")")
        yield call.site(known or name in _POINTERS, *edits)


def _keeps_pointer_type(pointer: Node) -> bool:
    """Whether other code may rely on `long long*`, to which `int64_t*` does not convert."""
    user = with_parentheses(pointer).parent
    if user is None or user.kind in (
        "subscript_expression",
        "pointer_expression",
        "cast_expression",
    ):
        return False
    if (cast := as_call(call_with(pointer))) and cast.name.text == "reinterpret_cast":
        return False
    declaration = declaration_of(pointer)
    declared = declaration.field("type") if declaration else None
    if declared and declared.text == "auto":
        return pointer.source.has(r"\blong\s+long\b[\w\s]*\*")
    is_loose = declared is not None and declared.text.endswith(("void", "int64_t"))
    return not is_loose and user.kind != "expression_statement"


def _storage_data(source: Source, codebase: Codebase) -> Iterator[Site]:
    for storage in calls(source, "storage"):
        call = None if storage.arguments else call_on(storage.node)
        if not call or call.name.text != "data" or call.template_arguments:
            continue
        is_written = _is_written_through(codebase, call.node)
        if is_written and (known := storage.on_tensor(codebase)) is not False:
            yield call.site(known, call.renamed("mutable_data"))


def _is_written_through(codebase: Codebase, pointer: Node) -> bool:
    """Whether a pointer goes where a const one cannot."""
    pointer = with_parentheses(pointer)
    if call := call_with(pointer):
        callee = call.children[0]
        if re.match(r"(?:static|reinterpret)_cast\b", callee.text):
            return "*" in callee.text and not re.search(r"\bconst\b.*\*", callee.text)
        is_first = layout.arguments(call)[0] == pointer
        is_writer = _WRITERS.fullmatch(callee.text) or callee.text.endswith("from_blob")
        return is_first and bool(is_writer)
    wanted = _expected_type(codebase, pointer)
    return wanted is not None and wanted.name == "void" and not wanted.is_const


def _expected_type(codebase: Codebase, value: Node) -> Type | None:
    """The written type that a value is assigned to, or returned as."""
    index, user = codebase.analysis(Index), value.parent
    if user and user.kind == "assignment_expression":
        return codebase.analysis(Types).of(user.children[0])
    target: Declaration | None = None
    if user and user.kind == "return_statement" and not user.enclosing("lambda_expression"):
        target = index.function_at(user)
    elif declaration_of(value):
        target = variable_in(codebase, value.enclosing("init_declarator"))
    return index.declared_type(target) if target else None


RULES = [
    Upgrade(
        name="aten/data",
        summary="`x.data<T>()` is deprecated; write `x.data_ptr<T>()`.",
        status=Status.WARNING,
        triggers=("data",),
        shape=r"(?:\.|->)\s*(?:template\s+)?data\s*<[^;(){}]*>\s*\(\s*\)",
        clues=("data <",),
        find=_data,
        needs="1.3",
        examples=[Example("float* f(at::Tensor x) { return x.data<float>(); }")],
    ),
    Upgrade(
        name="aten/packed_accessor",
        summary="`packed_accessor` is deprecated; write `packed_accessor32`, `packed_accessor64` "
        "or, for another index type, `generic_packed_accessor`.",
        status=Status.WARNING,
        triggers=("packed_accessor",),
        find=_packed_accessors,
        needs="1.3",
        examples=[
            Example("""
template <class I> using Rows = at::GenericPackedTensorAccessor<float, 2, at::DefaultPtrTraits, I>;
void f(at::Tensor x) {
  Rows<int64_t> a = x.packed_accessor<float, 2>();
  Rows<int32_t> b = x.packed_accessor<float, 2, at::DefaultPtrTraits, int32_t>();
  Rows<size_t> c = x.packed_accessor<float, 2, at::DefaultPtrTraits, size_t>();
}""")
        ],
    ),
    Upgrade(
        name="aten/PackedTensorAccessor",
        summary="`PackedTensorAccessor` is deprecated; write `GenericPackedTensorAccessor`.",
        status=Status.WARNING,
        triggers=("PackedTensorAccessor",),
        shape=r"\bPackedTensorAccessor\s*<",
        find=_packed_classes,
        needs="1.3",
        examples=[Example("float f(torch::PackedTensorAccessor<float, 1> a) { return a[0]; }")],
    ),
    Upgrade(
        name="aten/accessor-of-temporary",
        summary="A temporary tensor gives no accessor; bind the tensor to a variable first.",
        triggers=_ACCESSORS,
        shape=r"\bcontiguous\(\)\s*\.\s*\w*accessor\w*",
        find=_temporaries,
        examples=[
            Example("""
float f(at::Tensor x) {
  auto values = x.contiguous().accessor<float, 1>();
  return values[0];
}""")
        ],
    ),
    Upgrade(
        name="aten/long-long",
        summary="On Linux a tensor's elements cannot be read as `long long`, which fails to link; "
        "read them as `int64_t`.",
        status=Status.UNLINKED,
        triggers=(*_POINTERS, *_ACCESSORS, "item"),
        shape=r"\w+\s*<[\w\s]*\blong\s+long\b",
        clues=("long long",),
        find=_long_longs,
        examples=[
            Example("""
long long f(at::Tensor x) {
  long long* all = x.data_ptr<long long>();
  int64_t* same = x.data_ptr<long long>();
  return all[0] + same[0] + x.data_ptr<long long>()[1] + x.item<long long>();
}""")
        ],
    ),
    Upgrade(
        name="aten/storage.data",
        summary="`x.storage().data()` now gives a const pointer; to write, call `mutable_data()`.",
        triggers=("storage",),
        shape=r"(?<!const )\bvoid\s*\*\s*\w+\s*=[^;]*\bstorage\(\)\s*\.\s*data\(\)",
        clues=(r"storage \( \) \. data",),
        find=_storage_data,
        needs="2.1",
        examples=[
            Example("""
float* f(at::Tensor x) {
  void* bytes = x.storage().data();
  return static_cast<float*>(x.storage().data());
}""")
        ],
    ),
]
