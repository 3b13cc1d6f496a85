"""What the rule knows of the reference runtime, whose source is no part of the user's project."""

from __future__ import annotations

from codemods.python.project import Symbol
from codemods.refactorings.make_tensor.names import plain

PACKAGE = "reference_runtime"
HANDLE = Symbol(f"{PACKAGE}.Tensor")
IMPL = Symbol(f"{PACKAGE}.TensorImpl")
HELPER = Symbol(f"{PACKAGE}.make_tensor")
FACTORY = Symbol(f"{PACKAGE}.make_intrusive")
POINTER = Symbol(f"{PACKAGE}.intrusive_ptr")

FIRST_KEYWORDS = {HANDLE: "impl", POINTER: "source"}
"""The first parameters that can be passed by keyword."""

_OTHER_HOMES = {
    HANDLE: ("core.tensor", "torch"),
    IMPL: ("core.tensor_impl",),
    HELPER: ("core.tensor",),
    FACTORY: ("core.pointers",),
    POINTER: ("core.pointers",),
}
_BY_NAME = {symbol.name: symbol for symbol in _OTHER_HOMES} | {
    f"{PACKAGE}.{home}.{plain(symbol.name)}": symbol
    for symbol, homes in _OTHER_HOMES.items()
    for home in homes
}


def canonical(symbol: Symbol) -> Symbol:
    """One symbol for all the public names of something in the runtime; any other as it is."""
    return _BY_NAME.get(symbol.name, symbol)


def owns(symbol: Symbol) -> bool:
    """Whether the symbol lies in the runtime."""
    return symbol.name.partition(".")[0] == PACKAGE
