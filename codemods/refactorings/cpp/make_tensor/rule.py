"""The rule: for each site, what its fix promises and what it consists of."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from codemods.codebase import Codebase
from codemods.cpp.index import Index
from codemods.cpp.source import Sources
from codemods.model import Finding, Fix, Language, Rule, Safety
from codemods.refactorings.cpp.make_tensor import access
from codemods.refactorings.cpp.make_tensor.allocations import allocations
from codemods.refactorings.cpp.make_tensor.call_text import rewrite
from codemods.refactorings.cpp.make_tensor.forwarding import assumptions
from codemods.refactorings.cpp.make_tensor.handles import Handle, Handles
from codemods.refactorings.cpp.make_tensor.helper import Helper, helper_for
from codemods.refactorings.cpp.make_tensor.meanings import ObstacleError
from codemods.refactorings.cpp.make_tensor.sites import Site, site_of
from codemods.refactorings.make_tensor.names import MakeTensorNames, plain
from codemods.refactorings.make_tensor.rule import MakeTensor

_EXPLANATION = """\
In C++ and CUDA, rewrites `{handle}({factory}<Impl>(...))` and \
`{handle}({pointer}<Impl>(new Impl(...)))` to `{helper}<Impl>(...)`, qualified for its place. \
Declarations, member initialisers and returns count too. If the library has no such helper, \
one is added after the handle's class.

Arguments of `new` that cannot be forwarded are manual, as are sites that come before the helper. \
Released pointers, other null types and other classes of handle are left alone."""

_SHAPE = r"{handle}(?<!\w{handle})(?:\s+\w+)?\s*[({{]\s*[\w:]*\b{factory}\s*<"


class CppMakeTensor(Rule):
    """Replaces hand-made constructions of a handle with calls of the helper."""

    name = MakeTensor.name
    language = Language.CPP
    is_checked_by_line = False

    def __init__(self, names: MakeTensorNames) -> None:
        self._names = names
        self.summary = MakeTensor(names).summary
        self.explanation = _EXPLANATION.format_map({k: plain(v) for k, v in vars(names).items()})
        self.triggers = (plain(names.factory), "make", "new")
        self.clues = (plain(names.factory), r"make \(", r"\( new\b", r"\{ new\b")
        self.shape = _SHAPE.format(handle=plain(names.handle), factory=plain(names.factory))

    def find(self, path: Path, codebase: Codebase) -> Iterator[Finding]:
        """Locate the constructions of one file."""
        index = codebase.analysis(Index)
        handles = Handles(index, self._names)
        starts = set()  # The branches of an `#if` may share one construction.
        for made in allocations(index, self._names, codebase.analysis(Sources)[path]):
            site = site_of(index, made)
            handle = handles.of(site.built) if site else None
            if site and handle and handles.takes(handle, made) and site.span[0] not in starts:
                starts.add(site.span[0])
                function = index.function_at(made.maker)
                is_in_helper = function and function.name == plain(self._names.helper)
                if not is_in_helper and (finding := self._finding(handles, handle, site)):
                    yield finding

    def _finding(self, handles: Handles, handle: Handle, site: Site) -> Finding | None:
        place = site.allocation.maker
        where = self.name, place.source.path, *site.span
        message = f"`{plain(self._names.helper)}` builds this handle in one call"
        try:
            helper = helper_for(handles, handle, place)
            if helper is None:
                return None
            assumed = list(dict.fromkeys(assumptions(handles, handle, site.allocation)))
            fix = _fix(handles.index, site, helper)
        except ObstacleError as obstacle:
            return Finding(*where, f"{message}, but {obstacle}")
        if assumed:
            message = f"{message}, assuming that {' and that '.join(assumed)}"
        return Finding(*where, message, Safety.UNSAFE if assumed else Safety.SAFE, fix)


def _fix(index: Index, site: Site, helper: Helper) -> Fix:
    place, declared = site.allocation.maker, helper.after
    imports = access.includes_for(index, helper.name, declared, place) if declared else ()
    callee = access.spelling(index, helper.name, place, is_in_project=declared is not None)
    return Fix(rewrite(index, site, callee), imports, support=helper.support)
