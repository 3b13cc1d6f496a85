"""Make the uses of macros readable, judging by their spelling and place alone.

A use that is a call stays a call. One that decorates a declaration is blanked, or
`struct X_API Foo {}` would parse as a function.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from codemods.cpp.canvas import Canvas, Place

_MACRO = re.compile(
    rb"(?=[A-Z_])\b(?:_*[A-Z][A-Z0-9_]{2,}|[A-Z][A-Z0-9]+_\w+|Py(?:_|API_)[A-Z_]+"
    rb"|__(?!(?:global|device|host|shared|constant|managed|restrict|asm|volatile)__)[a-z_]+__)\b"
)
_PRIMITIVE = (
    rb"(?:void|bool|char|short|int|long|float|double|unsigned|signed|auto|s?size_t|ptrdiff_t"
    rb"|u?int(?:\d+|ptr)_t|char\d+_t)\b"
)
_SPECIFIER = (
    rb"(?:const|volatile|static|inline|extern|constexpr|virtual|friend|mutable|thread_local"
    rb"|typename|typedef|register|__\w+)\b"
)
_NOT_A_NAME = rb"(?:const|volatile|final|override|noexcept|try|and|or|xor|not|else|asm|__\w+__)\b"
_NAME = rb"(?!%s)[A-Za-z_]" % _NOT_A_NAME
_ANGLES = rb"<(?:[^<>;{}]++|" * 4 + rb"(?!)" + rb")*+>" * 4
"""Template arguments, up to four levels deep."""
_DECLARATION = re.compile(
    rb"""(?:\s*+%s)*+\s*+(?:
        %s|~\w+\s*\(|\[\[
        |(?:class|struct|union|enum|template|namespace|using|explicit|decltype|static_assert
            |for|if|while|do|switch|return|try|public|protected|private)\b
        |(?!operator\b)(?:::)?[A-Za-z_]\w*+(?:\s*+::\s*+\w++|\s*+%s)*+
            (?:[\s*&]++(?:const\b)?|(?<=>))++%s
    )"""
    % (_SPECIFIER, _PRIMITIVE, _ANGLES, _NAME),
    re.VERBOSE,
)
_NO_TYPE = re.compile(
    _SPECIFIER + rb"|(?:return|else|case|new|delete|throw|do|goto|operator|sizeof|using|class"
    rb"|struct|union|enum|namespace|explicit|public|protected|private|and|or|not)\b"
)
_CLASS_NAME = re.compile(rb"\s*+(?:\w+\s++)*?(?!final\b)\w+\s*+(?:final\b|[:<{])")
_TYPE_OR_SIGN = re.compile(
    rb"(?:%s|const\b|struct\b|typename\b)[^(){}]*|[\w\s:<>]+[*&\s]*[*&]|[-+*/%%&|^<>=!~]+"
    rb"|(?!(?:new|not|sizeof|throw|return)\b)[\w:]+(?:<[\w:\s]*>)?\s+\w+"
    rb"|(?:class|struct|static|inline|virtual|delete|default)"
    rb"|\(\s*\)|[\w:]+\s*\(\*\)\s*\([^()]*\)" % _PRIMITIVE
)
_FUNCTION = re.compile(rb"\s*+(?:(\w++)::)?(\w++)\s*+\(")
_LOOP = re.compile(rb"LOOP|FOR_?EACH")
_STARTERS = (b"", b";", b"{", b"}", b":", b"else", b"do")


@dataclass(frozen=True, slots=True)
class _Use:
    name: bytes
    start: int
    opener: int | None
    """Where its arguments start."""
    end: int
    place: Place
    previous: bytes
    following: bytes
    ends_line: bool

    @property
    def starts_statement(self) -> bool:
        is_body = self.previous == b")" and self.place is Place.BLOCK and self.opener is not None
        is_item = self.previous == b"," and self.place is Place.LIST
        is_first = self.previous in _STARTERS or is_body or is_item
        return is_first and self.place is not Place.PARENTHESES


def mask_macro_uses(canvas: Canvas) -> list[int]:
    """Rewrite each use that the grammar would misread. Returns where semicolons were added."""
    added = []
    for match in _MACRO.finditer(canvas.data):
        use = _read(canvas, match)
        if use.opener is not None and use.starts_statement and _is_unterminated(canvas, use):
            if _is_loop(use):
                _as_loop(canvas, use)
            elif use.place in (Place.CLASS, Place.LIST):
                canvas.write(use.start, use.end)
            elif canvas.data[use.end : use.end + 1].isspace():
                _mask_arguments(canvas, use)
                canvas.write(use.end, use.end + 1, b";")
                added.append(use.end)
        elif _is_decoration(canvas, use):
            canvas.write(use.start, use.end)
        elif use.opener is not None:
            _mask_call(canvas, use)
    return added


def _read(canvas: Canvas, match: re.Match[bytes]) -> _Use:
    start, end = match.span()
    following, at = canvas.after(end)
    opener = at if following == b"(" and at in canvas.closers else None
    if opener is not None:
        end = canvas.closers[opener]
        following, at = canvas.after(end)
    ends_line = not following or canvas.data.find(b"\n", end, at) >= 0
    place, previous = canvas.place(start), canvas.before(start)[0]
    return _Use(bytes(match[0]), start, opener, end, place, previous, following, ends_line)


def _is_unterminated(canvas: Canvas, use: _Use) -> bool:
    """Whether a call that starts a statement is followed by another statement, or by none."""
    if use.following == b"}":
        return use.place is not Place.LIST or b"enum " in canvas.head(canvas.opener(use.start))
    if use.following == b"{":
        return use.place is Place.BLOCK
    if use.previous == b":" and use.place is Place.NAMESPACE:
        return False
    is_new = re.fullmatch(rb"(?!%s)\w*|~|::|\[" % _NOT_A_NAME, use.following)
    is_macro = _MACRO.fullmatch(use.following) or use.following == b"else"
    may_share_line = _is_loop(use) or use.place is Place.LIST
    return bool(is_macro or (is_new and (use.ends_line or may_share_line)))


def _is_loop(use: _Use) -> bool:
    return use.place is Place.BLOCK and (use.following == b"{" or bool(_LOOP.search(use.name)))


def _as_loop(canvas: Canvas, use: _Use) -> None:
    """Read `KERNEL_LOOP(i, n) {` as `while (i, n) {`."""
    assert use.opener is not None
    if len(use.name) < len(b"while") or not canvas.data[use.opener + 1 : use.end - 1].strip():
        canvas.write(use.start, use.end)
    else:
        _mask_arguments(canvas, use)
        canvas.write(use.start, use.opener, b"while")


def _is_decoration(canvas: Canvas, use: _Use) -> bool:
    """Whether it stands before, within or after the head of a declaration."""
    if use.previous in (b"class", b"struct", b"union", b"enum"):
        return bool(_CLASS_NAME.match(canvas.data, use.end)) and use.following != b"final"
    if use.place is Place.LIST:
        return False
    if _follows_type(use):
        return True
    if _DECLARATION.match(canvas.data, use.end):
        return use.following != b"[" or use.starts_statement
    return b"_" in use.name and (
        _precedes_constructor(canvas, use) or _stands_alone(use) or _follows_parameters(canvas, use)
    )


def _follows_type(use: _Use) -> bool:
    """Whether it is like the middle word of `float* RESTRICT p` or `int MY_API *f()`."""
    is_type = use.previous[:1].isalpha() and not _NO_TYPE.match(use.previous)
    if re.match(_NAME, use.following):
        return is_type or use.previous in (b"*", b"&")
    return is_type and use.following == b"*" and use.name.endswith(b"_API")


def _stands_alone(use: _Use) -> bool:
    """Whether it is like `END_NAMESPACE`, on a line of its own."""
    if not (use.starts_statement and use.ends_line) or use.opener is not None:
        return False
    if use.following in (b"}", b""):
        return use.place is Place.BLOCK or use.previous in (b";", b"}")
    return use.following[:1].isalpha() and (use.place is Place.BLOCK or use.following.isupper())


def _precedes_constructor(canvas: Canvas, use: _Use) -> bool:
    name = _FUNCTION.match(canvas.data, use.end)
    if not name or name[1] or use.place is not Place.CLASS:
        return bool(name and name[1] == name[2])
    return _is_in_class(canvas, use, name[2])


def _is_in_class(canvas: Canvas, use: _Use, name: bytes) -> bool:
    return name in re.findall(rb"\b(?:class|struct) (\w+)", canvas.head(canvas.opener(use.start)))


def _follows_parameters(canvas: Canvas, use: _Use) -> bool:
    """Whether it is like the last word of `int f() const MY_NOEXCEPT;`."""
    if use.place not in (Place.CLASS, Place.NAMESPACE):
        return False
    if use.previous not in (b")", b"const", b"noexcept", b"override", b"final"):
        return False
    head = canvas.head(use.start)
    return bool(re.search(rb"\)[a-z ]*$", head)) and not re.search(rb"= ?\([^()]*\)$|->", head)


def _mask_call(canvas: Canvas, use: _Use) -> None:
    """A member like `OPTION(int, size) = 1;` goes. Elsewhere the arguments become expressions."""
    if use.place is Place.CLASS and use.starts_statement:
        if use.following in (b";", b"=") and b"_" in use.name:
            _, end = next(canvas.pieces(use.end, len(canvas.data)))
            is_plain = re.fullmatch(rb"\w+\s*\(\s*\w*\s*\)\s*", canvas.data[use.start : end])
            if not (is_plain or _is_in_class(canvas, use, use.name)):
                canvas.write(use.start, end)
    elif use.following not in (b"{", b":") and (
        use.place in (Place.BLOCK, Place.PARENTHESES) or use.starts_statement
    ):
        _mask_arguments(canvas, use)


def _mask_arguments(canvas: Canvas, use: _Use) -> None:
    """Turn types and operators into names, and drop empty arguments."""
    assert use.opener is not None
    for start, end in canvas.pieces(use.opener + 1, use.end - 1):
        text = canvas.data[start : min(end, start + 200)]
        argument = text.strip()
        if not argument and len(text) == end - start:
            comma = end if canvas.data[end] == ord(",") else canvas.before(start)[1]
            if canvas.data[comma] == ord(","):
                canvas.write(comma, comma + 1)
        elif len(text) < 200 and _TYPE_OR_SIGN.fullmatch(argument):
            start += text.index(argument)
            if argument.count(b"<") == argument.count(b">") or not argument[:1].isalpha():
                canvas.write(start, start + len(argument), fill=b"_")
