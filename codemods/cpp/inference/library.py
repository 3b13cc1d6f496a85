"""What the templates of the standard library and c10 hold and return."""

from collections.abc import Sequence
from dataclasses import replace

from codemods.cpp.index import Type
from codemods.cpp.index.model import agreed


def words(text: str) -> frozenset[str]:
    """The names in a table that is written as running text."""
    return frozenset(text.split())


def qualified(namespaces: str, names: str) -> tuple[str, ...]:
    """Each of the names in each of the namespaces."""
    return tuple(f"{scope}::{name}" for scope in namespaces.split() for name in names.split())


ATEN = "c10 at torch"
BOOL = Type("bool")
_SIZE = Type("size_t")
_ITERATOR = "std::iterator"
_POINTERS = (
    *qualified("std boost", "unique_ptr shared_ptr"),
    *qualified(ATEN, "intrusive_ptr MaybeOwned ExclusivelyOwned"),
    _ITERATOR,
)
_OPTIONALS = qualified(f"std boost {ATEN}", "optional")
_SEQUENCES = (
    *qualified("std", "vector array deque list initializer_list span set stack queue"),
    *qualified(ATEN, "ArrayRef SmallVector List IListRef"),
)
_MAPS = (*qualified("std", "map unordered_map"), "ska::flat_hash_map")
_TUPLES = qualified("std", "tuple pair")
_MAKERS = {
    **dict.fromkeys(qualified("std c10 c10::guts torch", "make_unique"), "std::unique_ptr"),
    **dict.fromkeys(qualified("std", "make_shared"), "std::shared_ptr"),
    **dict.fromkeys(
        qualified("std", "static_pointer_cast dynamic_pointer_cast"), "std::shared_ptr"
    ),
    **dict.fromkeys(qualified(ATEN, "make_intrusive"), "c10::intrusive_ptr"),
}
_PASSING = qualified("std", "move forward")


def is_class(found: Type) -> bool:
    """Whether a name is one of the classes that this module knows."""
    return found.may_be(*_POINTERS, *_OPTIONALS, *_SEQUENCES, *_MAPS, *_TUPLES, "std::string")


def pointer_to(target: Type | None) -> Type | None:
    """`T*` for `T`."""
    return target and replace(target, pointers=target.pointers + 1)


def held(holder: Type) -> Type | None:
    """What `*` gives for a smart pointer, iterator or optional."""
    return _argument(holder, 0) if holder.may_be(*_POINTERS, *_OPTIONALS) else None


def element(container: Type) -> Type | None:
    """What a range-for gives."""
    if container.may_be(*_MAPS):
        return Type("std::pair", container.arguments[:2])
    return _argument(container, 0) if container.may_be(*_SEQUENCES) else None


def indexed(container: Type) -> Type | None:
    """What `[]` gives."""
    return _argument(container, 1) if container.may_be(*_MAPS) else element(container)


def part(whole: Type | None, position: int) -> Type | None:
    """What `std::get` or a structured binding gives."""
    if whole is None or whole.pointers:
        return None
    return _argument(whole, position) if whole.may_be(*_TUPLES) else element(whole)


def field(owner: Type, name: str) -> Type | None:
    """The type of a data member."""
    names = ("first", "second")
    return part(owner, names.index(name)) if name in names and owner.may_be("std::pair") else None


def method(owner: Type, name: str) -> Type | None:
    """The result of a method."""
    if owner.may_be(*_POINTERS):
        return pointer_to(held(owner)) if name in ("get", "release") else None
    if owner.may_be(*_OPTIONALS):
        return held(owner) if name in ("value", "value_or") else None
    if owner.may_be("std::weak_ptr") and name == "lock":
        return Type("std::shared_ptr", owner.arguments)
    if not owner.may_be(*_SEQUENCES, *_MAPS):
        return None
    iterator = Type(_ITERATOR, (element(owner),))
    return {
        **dict.fromkeys(("at", "get", "front", "back", "top"), indexed(owner)),
        **dict.fromkeys(("begin", "end", "cbegin", "cend", "rbegin", "find"), iterator),
        "data": pointer_to(element(owner)),
        "vec": Type("std::vector", owner.arguments[:1]),
        "slice": owner,
        "size": _SIZE,
        "empty": BOOL,
    }.get(name)


def function(
    name: str, given: Sequence[Type | None], arguments: Sequence[Type | None]
) -> Type | None:
    """The result of a function, from its template arguments and the types of its arguments."""
    if name in _MAKERS:
        return Type(_MAKERS[name], tuple(given[:1]))
    if name in _PASSING:
        return agreed(arguments)
    if name in qualified("std", "make_tuple make_pair"):
        return Type(name.replace("make_", ""), tuple(arguments))
    return None


def _argument(template: Type, position: int) -> Type | None:
    return template.arguments[position] if position < len(template.arguments) else None
