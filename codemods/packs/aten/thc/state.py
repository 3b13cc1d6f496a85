"""Rewrite the calls that take a `THCState`, and remove the variables that this leaves unused."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from operator import attrgetter

from codemods.codebase import Codebase
from codemods.cpp import layout
from codemods.cpp.index import Index
from codemods.cpp.source import Source
from codemods.cpp.upgrade import Example, Site, Status, Upgrade
from codemods.edits import in_order
from codemods.model import Edit, Fix
from codemods.packs.aten.names import project
from codemods.packs.aten.names.words import NEEDS_NO_PARSE, Word, words
from codemods.packs.aten.thc import calls
from codemods.packs.aten.thc.calls import GET_STATE, INITIALISE

_VARIABLE = re.compile(
    r"(?:\b(?:extern(?:\s*\"\s*\")?|static|const|struct)\s+)*"
    r"\b(?:(?P<type>THCState)\s*\*|auto\b\s*[*&]?)\s*(?:const\s+)?(?P<name>\w+)\s*"
    rf"(?:=\s*(?:(?P<value>{GET_STATE})|NULL|nullptr|0)\s*)?;"
)
_ASSIGNMENT = re.compile(rf"\w+\s*=\s*(?P<value>{GET_STATE})\s*;")
_HAS_LAZY_INIT_DEVICE = "2.6"
_START = attrgetter("start")
_GETTERS = "lazyInitCUDA|getTHCState|thc_state"


def _find(source: Source, codebase: Codebase) -> Iterator[Site]:
    """The fixable sites of a file share one fix, so that no part of it is applied alone."""
    found = list(calls.rewrites(source, codebase))
    sites = [each.site for each in found]
    settled = [each.state for each in found if each.state]
    types = list(project.foreign_words(source, codebase, "THCState"))
    starts = {each.start for each in types}
    for match in _VARIABLE.finditer(source.code):
        declaration = Word(source, *match.span())
        if match.start("type") in starts if match["type"] else match["value"]:
            site, assignments = _variable(declaration, match, codebase)
            sites.append(site)
            settled += [declaration, *assignments]
    sites += _other_mentions(source, types, settled)
    sites = [each for each in sites if project.is_compiled(source, each.start)]
    fixes = [each.fix for each in sites if each.fix]
    shared = Fix(
        tuple(_apart(edit for each in fixes for edit in each.edits)),
        tuple(dict.fromkeys(header for each in fixes for header in each.imports)),
    )
    needs = _HAS_LAZY_INIT_DEVICE if any(INITIALISE in each.text for each in shared.edits) else None
    return (replace(each, fix=shared, needs=needs) if each.fix else each for each in sites)


def _apart(edits: Iterable[Edit]) -> Iterator[Edit]:
    """Two removals on one line both take the blanks between them; the first one gets those."""
    end = 0
    for edit in in_order(edits):
        yield replace(edit, start=end) if edit.start < end <= edit.end and not edit.text else edit
        end = max(end, edit.end)


class _KeptUses:
    """The mentions of a variable's name that the rewritten calls do not drop."""

    def __init__(self, codebase: Codebase) -> None:
        self._known: dict[tuple[Source, str], tuple[list[Word], list[Word]]] = {}
        self._dropped = cache(lambda source: {x.state for x in calls.rewrites(source, codebase)})

    def of(self, source: Source, name: str, region: Word | None) -> list[Word]:
        """Those of a file, in order. With a region, only those in it or in macros."""
        if (source, name) not in self._known:
            kept = [
                each
                for each in words(source, name)
                if each not in self._dropped(source) and project.is_compiled(source, each.start)
            ]
            self._known[source, name] = kept, [each for each in kept if each.macro]
        kept, in_macros = self._known[source, name]
        if region is None or region.source is not source:
            return in_macros if region else kept
        first, last = (bisect_left(kept, at, key=_START) for at in (region.start, region.end))
        return sorted({*in_macros, *kept[first:last]}, key=_START)


def _variable(
    declaration: Word, match: re.Match[str], codebase: Codebase
) -> tuple[Site, list[Word]]:
    """The site of a state variable, and the assignments that go with it."""
    source, name = declaration.source, Word(declaration.source, *match.span("name"))
    node = name.node
    scope = node.enclosing("compound_statement", "field_declaration_list") if node else None
    if node is None or name.macro or (scope and scope.kind == "field_declaration_list"):
        return declaration.manual("delete it once nothing uses it"), []
    region = Word(source, name.end, scope.end) if scope else None
    assignments, edits = [], [_without(declaration, match["value"], name, is_local=bool(scope))]
    for use in _remaining_uses(name, region, codebase):
        assigned = _ASSIGNMENT.match(source.code, use.start) if use.source is source else None
        if not assigned:
            advice = f"delete it once the code in {use.source.path.name} that uses it is ported"
            return declaration.manual(advice), []
        assignments.append(Word(source, *assigned.span()))
        edits.append(_without(assignments[-1], assigned["value"], name, is_local=True))
    return declaration.fixed(*edits), assignments


def _without(statement: Word, value: str | None, name: Word, *, is_local: bool) -> Edit:
    """Remove a declaration or assignment, but keep its initialisation of CUDA."""
    source = statement.source
    if value and "lazyInitCUDA" in value:
        flag = f"[[maybe_unused]] static const bool {name.text}_is_ready = ({INITIALISE}, true);"
        kept = f"{INITIALISE};" if is_local else flag
        return layout.replace(source, statement.start, statement.end, kept)
    if is_local and not statement.before.endswith((";", "{", "}")):
        return statement.replaced("{}")
    return layout.remove(source, statement.start, statement.end)


def _remaining_uses(name: Word, region: Word | None, codebase: Codebase) -> Iterator[Word]:
    """The uses of a variable that the rewritten calls do not drop. A global has no region."""
    home = name.source
    for source in project.seen(home, codebase) if region else project.compiled_with(home, codebase):
        for use in codebase.analysis(_KeptUses).of(source, name.text, region):
            if use != name and _may_refer(use, name, region, codebase):
                yield use


def _may_refer(use: Word, name: Word, region: Word | None, codebase: Codebase) -> bool:
    if use.is_member or re.search(r"\bTHCState\s*\*\Z", use.before):
        return False
    if use.macro and region and not region.source.offsets(use.macro.name, region.start, region.end):
        return False
    node = use.node
    found = codebase.analysis(Index).lookup(use.qualified.code, node) if node else []
    places = [Word(each.node.source, each.name_node.start, each.name_node.end) for each in found]
    is_redeclared = not region and any(
        each.node.kind == "declaration"
        and "THCState" in each.node.text
        and not each.node.enclosing("compound_statement")
        for each in found
    )
    return not found or name in places or is_redeclared


def _other_mentions(source: Source, types: list[Word], settled: list[Word]) -> Iterator[Site]:
    """Parameters, casts and the like, and a state that is fetched for something else."""
    covered = {at for each in settled for at in range(each.start, each.end)}
    getters = (each for each in words(source, _GETTERS) if _is_state_taken(each))
    for word in (*types, *getters):
        if word.start not in covered:
            is_parameter = word.text == "THCState" and word.before.endswith(("(", ","))
            yield word.manual(
                "remove the parameter from the function, its declarations and its callers"
                if is_parameter
                else "there is no state object any more: port the code that takes it"
            )


def _context_call(word: Word) -> Word | None:
    """The whole of `at::globalContext().word()`."""
    start = max(word.start - 80, 0)
    found = re.compile(GET_STATE).finditer(word.source.code, start, word.end + 20)
    spans = (each.span() for each in found if each.start() <= word.start < each.end())
    return next((Word(word.source, *span) for span in spans), None)


def _is_state_taken(word: Word) -> bool:
    whole = _context_call(word)
    return whole is not None and (word.text != "lazyInitCUDA" or not whole.is_statement)


def _bare_initialisations(source: Source, _: Codebase) -> Iterator[Site]:
    for word in words(source, "lazyInitCUDA"):
        if word.call and _context_call(word) and not _is_state_taken(word):
            yield word.fixed(word.call.replaced("lazyInitDevice(at::kCUDA)"))


RULES = [
    Upgrade(
        name="aten/THCState",
        summary="`THCState` was removed; streams, handles and memory need no state object",
        triggers=("THCState", *_GETTERS.split("|"), *calls.NAMES),
        shape=NEEDS_NO_PARSE,
        find=_find,
        needs="1.4",
        examples=[
            Example(
                "#include <THC/THC.h>\n"
                "extern THCState *state;\n"
                "void scratch(size_t n) {\n"
                "  THCState *local = at::globalContext().lazyInitCUDA();\n"
                "  char* p = (char*) THCudaMalloc(local, n);\n"
                "  auto stream = THCState_getCurrentStream(state);\n"
                "  static_assert(std::is_same_v<decltype(stream), cudaStream_t>);\n"
                "  cudaStream_t other = THCState_getCurrentStreamOnDevice(state, 0);\n"
                "  cublasSetStream(THCState_getCurrentBlasHandle(state), other);\n"
                "  cusparseSetStream(THCState_getCurrentSparseHandle(state), other);\n"
                "  cudaMemsetAsync(p, THCState_getCurrentDeviceProperties(state)->major, n);\n"
                "  THCudaFree(local, p);\n"
                "}\n",
                is_cuda=True,
            ),
            Example("THCState *state = at::globalContext().lazyInitCUDA();\n"),
        ],
    ),
    Upgrade(
        name="aten/lazyInitCUDA",
        summary="`lazyInitCUDA()` warns when it runs; use `lazyInitDevice(at::kCUDA)`",
        status=Status.FINE,
        triggers=("lazyInitCUDA",),
        shape=NEEDS_NO_PARSE,
        find=_bare_initialisations,
        needs=_HAS_LAZY_INIT_DEVICE,
        examples=[Example("void start() { at::globalContext().lazyInitCUDA(); }\n")],
    ),
]
