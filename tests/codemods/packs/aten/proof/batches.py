"""Many small files as one translation unit, and each error traced back to its file."""

import re
from pathlib import Path

from codemods.cpp.source import Source

_MENTION = re.compile(r"^(?:.* from )?example-(\d+)[:(]")
_DIAGNOSTIC = re.compile(r"^\S.*?: (?:fatal |catastrophic )?([Ee]rror|warning)\b")
_FROM_NVCC = re.compile(r"\S+\(\d+\): ")
_INSIDE_PYTORCH = re.compile(r"\bnamespace (?:at|c10|torch)\b[\w:]*\s*\{(?:\s*namespace \w+\s*\{)*")


def headers_of(code):
    """What a file includes."""
    return [each.header for each in Source(Path("example.cu"), code).includes]


def _member(number, code):
    """A file with its includes put before it, whose names and macros the next one does not see."""
    source = Source(Path("example.cu"), code)
    for each in reversed(source.includes):
        code = code[: each.directive.start] + code[each.directive.end :]
    inside = _INSIDE_PYTORCH.search(code)
    at = inside.end() if inside else 0
    macros = {"TORCH_EXTENSION_NAME", *(each.name for each in source.macros.values())}
    for each in source.includes:
        yield f"#if __has_include(<{each.header}>)\n#include <{each.header}>\n#else"
        yield f'#line 1 "example-{number}"\nstatic_assert(false, "there is no {each.header}");'
        yield "#endif"
    yield from (f'#pragma push_macro("{name}")' for name in sorted(macros))
    yield f"#define TORCH_EXTENSION_NAME module_{number}"
    yield f"namespace example_{number} {{" * (not inside)
    yield f'#line 1 "example-{number}"'
    yield f"{code[:at]} namespace example_{number} {{ {code[at:]}" if inside else code
    yield '}\n#line 1 "between"'
    yield from (f'#pragma pop_macro("{name}")' for name in sorted(macros))


def _blamed(lines, index):
    """The example that an error is in, or whose macro or template led to it."""
    notes = []
    for line in lines[index + 1 :]:
        if _DIAGNOSTIC.match(line) or "In instantiation of" in line:
            break
        notes.append(line)
    after = [lines[index], *(line for line in notes if "in expansion of" in line)]
    for line in (*after, *reversed(lines[:index])):
        if match := _MENTION.match(line):
            return int(match[1])
    return None


def errors(compiler, codes):
    """For each file, its first error or None. An error of no file is given to all."""
    if not codes:
        return []
    unit = (line for number, code in enumerate(codes) for line in _member(number, code))
    done = compiler.compile("\n".join(unit) + "\n")
    lines, found = done.stdout.splitlines(), {}
    for index, line in enumerate(lines):
        if (match := _DIAGNOSTIC.match(line)) and match[1] != "warning":
            found.setdefault(_blamed(lines, index), line)
    if done.returncode and not found:
        found[None] = done.stdout
    if None not in found and any(map(_FROM_NVCC.match, found.values())):
        # nvcc stopped before the host compiler, which is the one that reports deprecations.
        rest = [number for number in range(len(codes)) if number not in found]
        found.update(zip(rest, errors(compiler, [codes[n] for n in rest]), strict=True))
    return [found.get(number, found.get(None)) for number in range(len(codes))]
