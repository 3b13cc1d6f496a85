"""Rename each `receiver.old` that is the method."""

from __future__ import annotations

import ast
import re

from codemods.python.module import Module
from codemods.refactorings.rename_method.receivers import Reach, Receivers
from codemods.refactorings.rename_method.rename import Rename


class Uses:
    """Each use is rewritten, shown to be of a namesake, or blocks the renaming."""

    def __init__(self, rename: Rename) -> None:
        self._rename = rename
        self.receivers = Receivers(rename)

    def rewrite(self) -> None:
        """Go through the attributes and class patterns of all the given files."""
        rename = self._rename
        spellings = dict.fromkeys((rename.old, rename.old_written))
        for module in rename.inference.project.mentioning(*spellings):
            for site in (node for each in spellings for node in module.attributes.get(each, ())):
                if rename.is_old(module, site, site.attr) and self.is_ours(
                    module, site, site.value
                ):
                    end = module.end(site)
                    rename.respell(module, site, end - len(site.attr), end)
            for pattern in module.nodes(ast.MatchClass):
                if rename.old in pattern.kwd_attrs and self.is_ours(module, pattern, pattern.cls):
                    self._pattern(module, pattern)
        if not rename.is_done:
            self._check_new_name()

    def is_ours(self, module: Module, site: ast.AST, receiver: ast.expr | None) -> bool:
        """Whether a site is to be renamed. If that is uncertain, it is reported."""
        rename, reach = self._rename, self.receivers.of(module, receiver)
        shown = f"`{module.brief(receiver)}`" if receiver else "the receiver"
        if Reach.METHOD | Reach.NAMESAKE in reach:
            reason = f"`{rename.old}` on {shown} may be that of `{rename.cls.name}` or another"
            way = "Tell them apart with `isinstance`, or give the classes a base that declares it"
            rename.changes.block(module, site, reason, way)
        elif Reach.UNKNOWN in reach:
            rival = self.receivers.rival
            doubt = f"The type of {shown} is unknown, and {rival} has `{rename.old}` too"
            is_likely = Reach.METHOD in reach
            if is_likely:
                rename.changes.assume(module, site, doubt, f"it is a `{rename.cls.name}`")
            else:
                rename.doubt(module, site, doubt, f"it is no `{rename.cls.name}`")
        return Reach.METHOD in reach

    def _pattern(self, module: Module, pattern: ast.MatchClass) -> None:
        """The keyword has no node, but is the last such word before its value."""
        old = self._rename.old
        value = pattern.kwd_patterns[pattern.kwd_attrs.index(old)]
        words = re.compile(rf"#.*|\b({old})\b")
        found = words.finditer(module.text, module.start(pattern), module.start(value))
        self._rename.respell(module, pattern, *[each for each in found if each[1]][-1].span())

    def _check_new_name(self) -> None:
        """An attribute that other code sets on an instance would hide the method."""
        rename = self._rename
        for module in rename.inference.project.matching(rename.new, rf"\.\s*{rename.new}\b"):
            for site in module.attributes.get(rename.new, ()):
                is_set = isinstance(site.ctx, ast.Store)
                if is_set and Reach.METHOD in self.receivers.inferred(module, site.value):
                    around = rename.inference.classes.around(module, site)
                    if not around or site not in around.members.get(rename.new, ()):
                        reason = f"`{module.code(site)}` is set here, and would hide the method"
                        rename.changes.block(module, site, reason, "Choose another name")
