"""Intrusive reference counting: the counters live in the target, not in the pointer.

A pointer object stands for one C++ handle. Constructing one from another copies it, and Python
dropping it drops its count. Binding a second name to the same pointer object counts nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import total_ordering
from typing import Any, ClassVar, Generic, ParamSpec, Self, TypeVar

from reference_runtime.core.errors import enforce


class IntrusiveTarget:
    """Base of everything that a counted pointer can own. Both counters start at 0."""

    __slots__ = ("__weakref__", "_released", "_strong", "_weak")
    _strong: int
    _weak: int
    _released: bool
    _is_sentinel: ClassVar[bool] = False

    def __new__(cls, *args: object, **kwargs: object) -> Self:
        self = super().__new__(cls)
        self._strong = self._weak = 0
        self._released = False
        return self

    def use_count(self) -> int:
        """Return the number of strong owners."""
        return self._strong

    def weak_use_count(self) -> int:
        """Return the number of weak pointers, plus 1 while there is a strong owner."""
        return self._weak

    def release_resources(self) -> None:
        """Let go of what the target holds. Runs once, when its last strong owner goes."""

    def _retain(self) -> None:
        if self._strong == 0:
            enforce(not self._released, "cannot own a target whose last owner has already gone")
            self._weak += 1
        self._strong += 1

    def _drop(self) -> None:
        self._strong -= 1
        if self._strong == 0:
            self._weak -= 1
            self._released = True
            self.release_resources()


T = TypeVar("T", bound=IntrusiveTarget)
P = ParamSpec("P")


@total_ordering
class _Pointer(Generic[T]):
    """What strong and weak pointers share: the null sentinel, the counts and identity."""

    __slots__ = ("_target",)
    _target: Any
    _null: ClassVar[IntrusiveTarget | None] = None

    def __new__(cls, *args: object, **kwargs: object) -> Self:
        return cls._wrap(None)

    @classmethod
    def _wrap(cls, target: IntrusiveTarget | None) -> Self:
        """Make a pointer without changing a counter."""
        pointer = object.__new__(cls)
        set_target(pointer, cls._null if _is_null(target) else target)
        return pointer

    def use_count(self) -> int:
        """Return the target's strong count, or 0 if null."""
        return 0 if self._target is self._null else int(self._target._strong)

    def weak_use_count(self) -> int:
        """Return the target's weak count, or 0 if null."""
        return 0 if self._target is self._null else int(self._target._weak)

    def release(self) -> T | None:
        """Return the target and become null, changing no counter. One `reclaim` is then owed."""
        target: T | None = self._target
        set_target(self, self._null)
        return target

    def move(self) -> Self:
        """Hand the count to a new pointer and become null, like `std::move`."""
        return self._wrap(self.release())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Pointer) and self._target is other._target

    def __lt__(self, other: _Pointer[T]) -> bool:
        return id(self._target) < id(other._target)

    def __hash__(self) -> int:
        return id(self._target)

    def __repr__(self) -> str:
        target = "null" if self._target is self._null else type(self._target).__name__
        return f"<{type(self).__name__} to {target}, use_count={self.use_count()}>"

    def __reduce__(self) -> str:
        raise TypeError("a counted pointer cannot be pickled or deep-copied")


set_target: Callable[[object, object], None] = vars(_Pointer)["_target"].__set__
"""Write a pointer's own slot, which plain assignment would forward to the target."""


def _is_null(target: IntrusiveTarget | None) -> bool:
    return target is None or target._is_sentinel


class intrusive_ptr(_Pointer[T]):
    """A strong pointer. Attributes that it lacks are read and written on the target, like `->`.

    `intrusive_ptr(target)` becomes an owner of `target`, `intrusive_ptr(pointer)` copies a
    pointer, and `intrusive_ptr()` is null.
    """

    __slots__ = ()

    def __init__(self, source: intrusive_ptr[T] | T | None = None) -> None:
        target = source._target if isinstance(source, intrusive_ptr) else source
        if target is not None and not isinstance(target, IntrusiveTarget):
            raise TypeError(f"{type(target).__name__} does not derive from IntrusiveTarget")
        if target is not None and not target._is_sentinel:
            target._retain()
            set_target(self, target)

    @classmethod
    def reclaim(cls, target: T | None) -> Self:
        """Take back the count that `release` gave out."""
        if target is not None and not target._is_sentinel:
            enforce(target._strong > 0, "reclaim needs a target that came from release()")
        return cls._wrap(target)

    def get(self) -> T:
        """Return the target without counting it: the sentinel, or None, if null."""
        target: T = self._target
        return target

    def defined(self) -> bool:
        """Return whether there is a target."""
        return self._target is not self._null

    def unique(self) -> bool:
        """Return whether this is the target's only strong owner."""
        return self.use_count() == 1

    def reset(self) -> None:
        """Drop the count and become null."""
        target = self._target
        if target is not self._null:
            set_target(self, self._null)
            target._drop()

    def assign(self, other: intrusive_ptr[T]) -> None:
        """Point at the target of `other`, like C++ copy assignment."""
        copy = type(self)(other)
        self.reset()
        set_target(self, copy.release())

    __bool__ = defined
    __del__ = reset

    def __copy__(self) -> Self:
        return type(self)(self)

    def __getattr__(self, name: str) -> Any:
        if self._target is None:
            raise AttributeError(f"cannot read {name!r} through a null pointer")
        return getattr(self._target, name)

    def __setattr__(self, name: str, value: object) -> None:
        if not self.defined():
            raise AttributeError(f"cannot set {name!r} through a null pointer")
        setattr(self._target, name, value)


class weak_intrusive_ptr(_Pointer[T]):
    """A pointer that can tell whether its target still has an owner, without being one."""

    __slots__ = ()
    _strong_type: ClassVar[type[intrusive_ptr[Any]]] = intrusive_ptr

    def __init__(self, source: intrusive_ptr[T] | weak_intrusive_ptr[T]) -> None:
        if not _is_null(source._target):
            self._target = source._target
            self._target._weak += 1

    @classmethod
    def reclaim(cls, target: T | None) -> Self:
        """Take back the weak count that `release` gave out."""
        if target is not None and not target._is_sentinel:
            owed = target._weak - (target._strong > 0)
            enforce(owed > 0, "reclaim needs a target that came from a weak pointer's release()")
        return cls._wrap(target)

    def expired(self) -> bool:
        """Return whether the target has no strong owner."""
        return self.use_count() == 0

    def lock(self) -> intrusive_ptr[T]:
        """Return a new strong pointer, which is null once expired."""
        return self._strong_type(None if self.expired() else self._target)

    def reset(self) -> None:
        """Drop the weak count and become null."""
        if self._target is not self._null:
            self._target._weak -= 1
            self._target = self._null

    __del__ = reset

    def __copy__(self) -> Self:
        return type(self)(self)


def make_intrusive(cls: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> intrusive_ptr[T]:
    """Build `cls(*args, **kwargs)` and return its only strong pointer."""
    return intrusive_ptr(cls(*args, **kwargs))
