"""The valid inputs that mutation starts from: the fixtures, and the rules' own examples."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from codemods.packs.inputs import program
from codemods.registry import cpp_upgrades, declarations

FIXTURES = Path(__file__).parents[2] / "fixtures"
Files = dict[str, bytes]
_AFTER = re.compile(rb"(?m)^(?:#|//) --- after ---")
_COMMANDS = {"move": ["move-method"], "rename": ["rename-method"], "command": []}


@dataclass(frozen=True)
class Seed:
    """One file, and the options that turn its rules on."""

    name: str
    data: bytes
    options: tuple[str, ...] = ()


@cache
def python_examples() -> list[Seed]:
    """The examples of the Python rules, and the old programs of `fixtures/upgrades`."""
    programs = [
        (program(rule.pack, example.code), f"{rule.pack}={example.written_for}")
        for rule in declarations()
        for example in rule.examples
    ]
    cases = tomllib.loads((FIXTURES / "upgrades/cases.toml").read_text(encoding="utf-8"))["case"]
    programs += [(case["source"], case["written_for"]) for case in cases]
    scripts = [each for each in listed("builds") if each.name.endswith(".py")]
    return [
        *(Seed("case.py", text.encode(), ("--written-for", old)) for text, old in programs),
        *scripts,
    ]


@cache
def cpp_examples() -> list[Seed]:
    """The examples of the C++ rules."""
    return [
        Seed(
            "case.cu" if example.is_cuda else "case.cpp",
            example.file.encode(),
            ("--extend-select", rule.name),
        )
        for rule in cpp_upgrades()
        for example in rule.examples
    ]


@cache
def rule_fixtures(*suffixes: str) -> list[Seed]:
    """The inputs of `fixtures/rules`, which are longer than examples and have many sites."""
    options = ("--written-for", "numpy=1.19,torch=1.4")
    return [
        Seed(f"case{path.suffix}", _AFTER.split(path.read_bytes())[0], options)
        for path in sorted(FIXTURES.glob("rules/*/*"))
        if path.suffix in suffixes
    ]


@cache
def listed(topic: str) -> list[Seed]:
    """Each file of `fixtures/fuzz/TOPIC.txt`."""
    text = (FIXTURES / "fuzz" / f"{topic}.txt").read_text(encoding="utf-8")
    return [Seed(name, body.encode()) for name, body in _sections("file", text)]


@cache
def companion(name: str) -> Files:
    """A small valid project for a mutated file to act on."""
    text = (FIXTURES / "fuzz/companions.txt").read_text(encoding="utf-8")
    return _files(dict(_sections("case", text))[name])


@cache
def refactorings() -> dict[str, list[tuple[Files, tuple[str, ...]]]]:
    """By the name of a command, projects and the whole command line that refactors each."""
    found: dict[str, list[tuple[Files, tuple[str, ...]]]] = {}
    for path in [*sorted(FIXTURES.glob("*_method*/*.txt")), FIXTURES / "fuzz/refactorings.txt"]:
        for _, case in _sections("case", path.read_text(encoding="utf-8")):
            key, words = re.findall(rf"(?m)^# ({'|'.join(_COMMANDS)}): (.*)", case)[0]
            command = (*_COMMANDS[key], *words.split())
            found.setdefault(command[0], []).append((_files(case), command))
    return found


def _files(case: str) -> Files:
    return {name: body.encode() for name, body in _sections("file", case)}


def _sections(label: str, text: str) -> Iterator[tuple[str, str]]:
    """The name and text of each part that starts with a line `# LABEL: NAME`."""
    _, *parts = re.split(rf"(?m)^# {label}: (\S+)\n", text)
    return zip(parts[::2], parts[1::2], strict=True)
