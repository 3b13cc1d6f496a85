"""Rewrite the body of a method so that it means the same in the handle."""

from __future__ import annotations

import re
from functools import partial

from codemods import edits
from codemods.cpp import layout
from codemods.cpp.index import Declaration, Function, Variable
from codemods.cpp.index.syntax import whole_name
from codemods.cpp.nodes import Node
from codemods.model import Edit
from codemods.refactorings.cpp import declarations, macros, overloads, syntax
from codemods.refactorings.cpp.move_method import constructors, fields, names
from codemods.refactorings.cpp.move_method.calls import returns_alike
from codemods.refactorings.cpp.move_method.move import Method, Move
from codemods.refactorings.cpp.move_method.names import Speller
from codemods.refactorings.cpp.move_method.parameters import Parameters
from codemods.refactorings.cpp.move_method.this import This
from codemods.refactorings.cpp.move_method.usage import Need, is_scalar

_CLASSES = ("class_specifier", "struct_specifier", "union_specifier")
_SHARING = ("shared_from_this", "weak_from_this")


class Body:
    """One definition on its way to one place."""

    def __init__(self, move: Move, method: Method, body: Node, places: list[Node]) -> None:
        self._move = move
        self._method = method
        self._body = body
        self._changes = move.changes
        self._parameters = parameters = Parameters(move, method)
        self._speller = Speller(move, places, move.handle.qualified_name, parameters.taken)
        impl = self._speller.of_class(move.impl)
        self._this = This(move, method, impl, parameters.words, parameters.fresh("self"))
        self._fields = fields.Fields(move)
        self._brought_in = set(re.findall(r"\busing\s[\w:\s]*::\s*(\w+)\s*;", syntax.code(body)))
        self._used: set[str] = set()
        self._directives: dict[str, None] = {}

    def rewritten(self) -> str:
        """The text from brace to brace, at its old indentation."""
        move, body = self._move, self._body
        for word in names.first_names(body):
            if not move.is_claimed(word):
                self._word(word)
        for node in body.descendants():
            if move.is_claimed(node):
                self._check_claimed(node)
            elif self._is_own_this(node):
                self._explicit_this(node)
            elif node.kind == "field_expression":
                self._access(node)
        self._check_unparsed()
        self._this.settle_captures()
        self._fields.rewrite()
        self._convert_results()
        lines = [*self._directives, *self._parameters.prologue(self._used, self._respelled)]
        text = self._changes.take(body.source, body.start, body.end - 1) + "}"
        return self._with_prologue(text, lines) if lines else text

    def _is_own_this(self, node: Node) -> bool:
        """Whether a node is `this`, and not that of a class inside the body."""
        cls = node.enclosing(*_CLASSES) if node.kind == "this" else self._body
        return cls is None or not syntax.holds(self._body, cls)

    def _is_local(self, found: list[Declaration]) -> bool:
        return any(
            syntax.holds(self._method.definition.outer, each.name_node) for each in found
        ) and not any(each.owner is self._move.impl for each in found)

    def _word(self, word: Node) -> None:
        move, index = self._move, self._move.index
        if index.files.macros(word.text, word.source.path):
            self._check_hidden(word, macros.hidden_names(index, word))
            return
        found, whole = index.resolve(word), whole_name(word)
        if word.text in self._brought_in:
            return
        if self._is_local(found):
            self._used.add(word.text)
            self._changes.replace(word, self._parameters.local_name(word.text))
            return
        members = found if names.is_unqualified(word) else index.resolve(whole)
        is_address = (
            not names.is_unqualified(word) and syntax.operator(whole.parent or whole) == "&"
        )
        is_own = any(e.owner in move.lineage and not declarations.is_static(e) for e in members)
        if (is_own and not is_address) or (not found and word.text in _SHARING):
            self._implicit_member(word, whole, members)
        elif not found:
            self._foreign(word)
        elif self._is_usable(whole, members, partial(self._static_scope, members)):
            self._changes.replace(word, self._speller.spell(word))
            if closed := constructors.closed_one(move, whole):
                refuse_closed(move, whole, closed)

    def _static_scope(self, members: list[Declaration], const: bool) -> str:
        return f"{self._speller.of_class(members[0].owner or self._move.impl)}::"

    def _implicit_member(self, word: Node, whole: Node, members: list[Declaration]) -> None:
        if macros.wants_a_word(self._move.index, whole):
            reason = (
                f"A macro takes `{word.text}` as a bare word, which cannot go through the pointer"
            )
            self._changes.refuse(word, reason, "Write out what the macro does")
        elif self._is_usable(whole, members, lambda const: self._this.member(whole, const=const)):
            first = word.text if names.is_unqualified(word) else self._speller.spell(word)
            receiver = self._this.member(whole, const=self._tells_const(whole, members))
            self._changes.replace(word, receiver + first)

    def _foreign(self, word: Node) -> None:
        """A name that the project does not declare."""
        move, spelled = self._move, self._speller.spell(word)
        self._changes.replace(word, spelled)
        if spelled != word.text or not names.is_unqualified(word):
            return
        for each in self._speller.lost_namespaces(word):
            self._directives[f"using namespace {each};"] = None
        bases = (base for cls in move.lineage for base in move.index.bases(cls))
        unseen = [each for each in bases if each is None or each.definition is None]
        is_known = all(
            e and re.search("shared_from_this|ptr_target|copyable", e.name) for e in unseen
        )
        is_data = word.kind == "identifier" and not word.text.isupper() and word.text[:2] != "__"
        if is_data and not is_known:
            doubt = f"`{word.text}` may be a member of a base class outside the given paths"
            self._changes.assume(word.source, word, doubt, "it is not")

    def _explicit_this(self, node: Node) -> None:
        parent, changes = syntax.bracketed(node).parent, self._changes
        if parent is None or parent.kind == "field_expression":
            return
        is_copied = node.source.code[: node.start].rstrip().endswith("*")
        if parent.kind == "delete_expression" or (
            parent.kind.startswith("lambda_capture_s") and is_copied
        ):
            reason = "This copies or deletes the implementation itself"
            changes.refuse(parent, reason, "Keep this part in a method of the implementation")
        elif parent.kind == "lambda_capture_specifier":
            return
        elif parent.kind == "pointer_expression":
            changes.replace(parent, self._this.object(node, const=True))
        else:
            is_compared = parent.kind == "binary_expression"
            changes.replace(node, self._this.pointer(node, const=not is_compared))

    def _access(self, access: Node) -> None:
        """`x.m` or `p->m`: `this` becomes the pointer, and `m` has to be open to the handle."""
        move, name = self._move, syntax.last_name(access)
        receiver, use = access.field("argument"), move.types.member_use(name)
        if receiver is None or move.is_claimed(name):
            return
        members = list(use.members) if use else []
        if self._is_own_this(syntax.unbracketed(receiver)):
            if self._is_usable(
                access, members, lambda const: self._this.member(access, const=const)
            ):
                text = self._this.member(access, const=self._tells_const(access, members))
                end = (access.field("field") or name).start
                self._changes.edit(access.source, Edit(access.start, end, text))
        elif use and use.receiver:
            self._is_usable(access, members, None, use.receiver.is_const)
        elif any(not move.is_open(each) for each in move.index.members(move.impl, name.text)):
            doubt = f"The class whose `{name.text}` this uses is unknown"
            self._changes.assume(name.source, access, doubt, f"it is not `{move.impl.name}`")

    def _is_usable(
        self,
        site: Node,
        members: list[Declaration],
        receiver: fields.Receiver | None,
        is_const: bool | None = None,
    ) -> bool:
        """Whether the handle may name a member. If not, go through an accessor or refuse."""
        move = self._move
        functions = [each for each in members if isinstance(each, Function)]
        reached = overloads.viable(move.types, syntax.call_of(site), functions) or members
        closed = next((each for each in reached if not move.is_open(each)), None)
        if closed is None or self._is_local([closed]):
            return True
        if isinstance(closed, Variable) and closed.node.kind != "enumerator":
            was_const = self._this.was_const and not declarations.is_static(closed)
            const = was_const if is_const is None else is_const
            self._fields.add(fields.Access(closed, site, syntax.last_name(site), const, receiver))
        else:
            refuse_closed(move, site, closed)
        return False

    def _tells_const(self, site: Node, members: list[Declaration]) -> bool:
        """Whether using a member may come out differently on a const object."""
        if members and isinstance(members[0], Variable):
            is_borrowed = fields.need_of(self._move, members[0], site) is Need.BORROW
            return is_borrowed and not members[0].has("mutable")
        call = syntax.call_of(site)
        given = len(layout.arguments(call)) if call else 0
        return not members or any(
            isinstance(each, Function)
            and each.accepts(given)
            and not (each.is_const or declarations.is_static(each))
            for each in members
        )

    def _check_claimed(self, node: Node) -> None:
        """A moved method that this one calls needs the handle, which a lambda may outlive."""
        if node.text in self._move.names and not node.children and self._this.lasting_lambda(node):
            reason = (
                f"This lambda calls `{node.text}`, and may outlive the handle that it would need"
            )
            self._changes.refuse(node, reason, "Call it outside the lambda")

    def _check_hidden(self, site: Node, words: set[str]) -> None:
        """Names inside a macro cannot be rewritten, so they must keep their meaning."""
        move = self._move
        for word in sorted(words):
            if move.index.files.macros(word, site.source.path):
                continue
            if word == "this" and macros.only_passes_this(move.index, site):
                doubt = f"`{site.text}` passes `this` to a function, and it would be the handle"
                way = "Pass it to the macro as an argument"
                self._changes.assume(site.source, site, doubt, "either address will do", way)
                continue
            if not self._keeps(word, site):
                reason = (
                    f"A macro here names `{word}`, which would mean something else in the handle"
                )
                self._changes.refuse(
                    site, reason, "Pass it to the macro as an argument, or qualify it"
                )

    def _check_unparsed(self) -> None:
        """Nor can names that the parser does not see, such as the arguments of a loop macro."""
        body, source, index = self._body, self._body.source, self._move.index
        for word, place in names.unparsed_words(body):
            for each in sorted({word, *macros.names_in(index, word, source.path)}):
                if not index.files.macros(each, source.path) and not self._keeps(each, place):
                    reason = (
                        f"After this, a macro, a pragma or an `#if` branch names `{each}` "
                        "where it cannot be rewritten"
                    )
                    self._changes.refuse(place, reason, "Give it to a local variable first")

    def _keeps(self, word: str, place: Node) -> bool:
        """Whether a word that stays as it is means the same in the handle."""
        found = self._move.index.lookup(word, place)
        if self._is_local(found):
            self._used.add(word)
            return self._parameters.local_name(word) == word
        is_moved = bool(found) and all(map(self._move.moved, found))
        return is_moved or (word != "this" and self._speller.keeps(word, found))

    def _convert_results(self) -> None:
        """A forwarder of another return type converted from the old one."""
        method, definition = self._method, self._method.definition
        written = definition.node.field("type")
        if returns_alike(self._move, method) or "&" in declarations.return_type(definition):
            return
        for each in self._body.descendants():
            if each.kind != "return_statement" or each.enclosing("lambda_expression"):
                continue
            for value in each.children:
                old = self._move.index.declared_type(definition)
                if overloads.is_same(self._move.types.of(value), old):
                    continue
                if written is None or old is None or old.pointers or not is_scalar(old):
                    reason = (
                        f"The forwarder of `{method.name}` converts this result to another type"
                    )
                    self._changes.refuse(value, reason, "Make the two return types agree first")
                    continue
                kind = edits.apply(
                    written.source.text, self._respelled(written), written.start, written.end
                )
                self._changes.replace(
                    value, f"static_cast<{kind}>({self._changes.take_node(value)})"
                )

    def _respelled(self, node: Node) -> list[Edit]:
        """The edits for a part of the old signature that is written into the body."""
        found = []
        for word in names.first_names(node):
            is_local = self._is_local(self._move.index.resolve(word))
            for each in () if is_local else self._move.index.resolve(whole_name(word))[:1]:
                if not self._move.is_open(each):
                    refuse_closed(self._move, word, each)
            text = self._parameters.local_name(word.text) if is_local else self._speller.spell(word)
            found.append(Edit(word.start, word.end, text))
        return found

    def _with_prologue(self, text: str, lines: list[str]) -> str:
        body, source = self._body, self._body.source
        first = body.children[0].start if body.children else body.start
        gap = " "
        if source.lines.start(first) > body.start:
            gap = source.lines.newline(first) + layout.indentation(source, first)
        rest = f" {text} }}" if body.kind == "try_statement" else text[1:]
        return "{" + "".join(gap + each for each in lines) + rest


def refuse_closed(move: Move, site: Node, member: Declaration) -> None:
    """Refuse because the handle may not name a method, a type or a constant."""
    state = "inherited privately" if member.access == "public" else member.access
    name = f"`{member.qualified_name}`"
    if isinstance(member, Function) and member.owner and member.name == member.owner.name:
        name = f"The constructor `{declarations.label(member)}`"
    reason = f"{name} is {state}, so `{move.handle.name}` cannot use it"
    way = f"Make it public, or make `{move.handle.name}` a friend"
    if member in move.impl.methods and member.name != move.impl.name:
        way = f"Move it in the same command, make it public, or make `{move.handle.name}` a friend"
    move.changes.refuse(site, reason, way)
