"""Overwrite what the grammar cannot read, keeping every offset."""

import re
from collections.abc import Callable, Collection, Iterable

from codemods.cpp.canvas import Canvas, Place
from codemods.cpp.macro_uses import mask_macro_uses

_ATTRIBUTES = (
    r"[A-Z][A-Z0-9_]*_(?:API|EXPORT|IMPORT|HIDDEN|INLINE|HOST_DEVICE|NOINLINE)\b(?=\s*+[\w~:\[])"
    r"|C10_(?:HOST|DEVICE|NODISCARD|UNUSED|RESTRICT|DEPRECATED|NORETURN)|_Complex|PyObject_(?:VAR_)?HEAD"
)
_ATTRIBUTE_CALLS = (
    r"C10_DEPRECATED_MESSAGE|C10_LAUNCH_BOUNDS_\d|__launch_bounds__|__align__|__attribute__"
    r"|__declspec|_Pragma|__pragma|C10_(?:CLANG_)?DIAGNOSTIC_\w+"
)
_ATTRIBUTE = re.compile(
    rf"\b(?=[A-Z_])(?:(?:{_ATTRIBUTES})\b|(?:{_ATTRIBUTE_CALLS})\s*(\())".encode()
)
_ONLY_ATTRIBUTES = re.compile(
    rf"""(?:[\s\\]++|\[\[[^\]]*\]\]|(?:{_ATTRIBUTE_CALLS})\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)
    |(?:inline|__(?:host|device|forceinline|inline|restrict)(?:__)?|{_ATTRIBUTES})\b)*+""",
    re.VERBOSE,
)


def blanked(code: str, ranges: Iterable[tuple[int, int]]) -> str:
    """The code with spaces in the ranges, which are in the order of their starts."""
    parts: list[str] = []
    copied = 0
    for start, end in ranges:
        if end > copied:
            parts += code[copied:start], " " * (end - max(start, copied))
            copied = end
    return "".join([*parts, code[copied:]])


def is_attribute(body: str) -> bool:
    """Whether a macro with this body only decorates declarations, or stands for nothing."""
    return _ONLY_ATTRIBUTES.fullmatch(body) is not None


def as_plain_code(body: str) -> str:
    """A macro's body without continuations, stringising and pasting."""
    body = re.sub(r"\\(?=\r?\n)", " ", body)
    body = re.sub(r"(?<=\w)\s*+##\s*+(?=\w)", lambda match: "_" * len(match[0]), body)
    body = re.sub(r"(?<!#)#[ \t]*\w+", lambda match: f'"{" " * (len(match[0]) - 2)}"', body)
    return body.replace("#", " ")


def masked(code: str, attributes: Collection[str] = ()) -> tuple[str, list[int]]:
    """Code that the grammar reads as a compiler would, and where semicolons were added.

    `attributes` are the macros that are known to be nothing else.
    """
    if used := [each for each in attributes if each in code]:
        known = rf"\b(?:{'|'.join(used)})\b"
        code = re.sub(known, lambda match: " " * len(match[0]), code)
    canvas = Canvas(code)
    for match in _ATTRIBUTE.finditer(canvas.data):
        end = canvas.closers.get(match.start(1), match.start()) if match[1] else match.end()
        canvas.write(match.start(), end)
    added = mask_macro_uses(canvas)
    for pattern, repair in _GAPS:
        for match in pattern.finditer(canvas.data):
            repair(canvas, match)
    return canvas.data.decode(), added


def _blank(canvas: Canvas, match: re.Match[bytes]) -> None:
    canvas.write(*match.span(1))


def _name(canvas: Canvas, match: re.Match[bytes]) -> None:
    canvas.write(*match.span(1), fill=b"_")


def _member_pointer(canvas: Canvas, match: re.Match[bytes]) -> None:
    canvas.write(*match.span(), b".*")


def _join_chevrons(canvas: Canvas, match: re.Match[bytes]) -> None:
    canvas.write(*match.span(1), b"<<<")
    canvas.write(*match.span(2), b">>>".rjust(len(match[2])))


def _braced_default(canvas: Canvas, match: re.Match[bytes]) -> None:
    brace = match.end() - 1
    if canvas.place(brace) is Place.PARENTHESES and brace in canvas.closers:
        canvas.write(brace, canvas.closers[brace], fill=b"_")


def _deleted_template(canvas: Canvas, match: re.Match[bytes]) -> None:
    at = match.start()
    if canvas.place(at) is not Place.CLASS or re.search(rb"\btemplate ?<", canvas.head(at)):
        canvas.write(*match.span())


def _nested_template(canvas: Canvas, match: re.Match[bytes]) -> None:
    if b"<<<" not in canvas.head(match.end()):
        _blank(canvas, match)


_GAPS: tuple[tuple[re.Pattern[bytes], Callable[[Canvas, re.Match[bytes]], None]], ...] = tuple(
    (re.compile(pattern), repair)
    for pattern, repair in (
        (
            rb"(<\s*<\s*<)(?!<)[^;{}]{1,1000}?(>\s*>\s*>)\s*\(",
            _join_chevrons,
        ),  # kernel<< <a, b>> >()
        (rb"=\s*+\{", _braced_default),  # void f(Options o = {})
        (rb"=\s*+delete(?=\s*;)", _deleted_template),
        (rb"(<[^<>;(){}]*+>)>>(?=\s*\()", _nested_template),  # f<A<B<C>>>() is not a launch
        (rb"[*&]( )=\s*(?:nullptr|0|NULL)\s*[,>)]", _name),  # template <enable_if_t<B>* = nullptr>
        (rb"using\s++(typename)\b", _blank),
        (rb"(typename)\s[\w:<>]*+(?<!\s)[({]", _blank),  # return typename T::type();
        (rb"(decltype\(\w+\))\{", _name),
        (rb"\]((?:\s*+(?:__host__|__device__|[A-Z0-9]+_(?:LAMBDA|DEVICE))\b)++)", _blank),
        (rb"(->\*)", _member_pointer),
        (rb"(inline)\s++friend\b", _blank),
        (rb"(__(?:device|host)__)(?=\s++(?:__device__\s++)?friend\b)", _blank),
        (rb"\(\s*+((?:\w++::)++)\*", _blank),  # int (Class::*method)()
    )
)
"""Valid code that the grammar lacks, and how each form is overwritten."""
