"""`aten/cmake-standard`: old standards in CMake projects that use PyTorch."""

import re
from collections.abc import Iterator
from pathlib import Path

from codemods.cmake import Command, commands, is_cmake
from codemods.codebase import Codebase
from codemods.model import Edit, Finding, Fix, Language, Rule, Safety
from codemods.packs.aten.standard.flags import OLD_FLAG, OLD_YEAR, standard
from codemods.releases import Releases

_PROPERTY = re.compile(rf'\b(?:CMAKE_)?(?:CXX|CUDA|HIP)_STANDARD"?\s+"?{OLD_YEAR}')
_TORCH = re.compile(r"\b(?:TORCH_(?:LIBRAR|INCLUDE|PYTHON|CXX)\w+|torch(?:_cpu|_cuda|_python)?\b)")
_FOR_A_FOLDER = ("set", "list", "string", "add_compile_options", "add_definitions")
_DEPENDING = ("target_link_libraries", "target_include_directories")


class _Users:
    """The CMake files and targets of a codebase that use PyTorch."""

    def __init__(self, codebase: Codebase) -> None:
        paths = (path for path in codebase.paths if is_cmake(path))
        self.commands = {path: list(commands(codebase.text(path))) for path in paths}
        self.files = {path for path, each in self.commands.items() if any(map(_brings_torch, each))}
        links = [c.words for each in self.commands.values() for c in each if c.name in _DEPENDING]
        self._targets = {words[0] for words in links if _TORCH.search(" ".join(words[1:]))}
        while more := {w[0] for w in links if self._targets.intersection(w[1:])} - self._targets:
            self._targets |= more

    def is_affected(self, path: Path, command: Command) -> bool:
        """Whether the command sets something for code that includes PyTorch's headers."""
        if command.name in _FOR_A_FOLDER:
            own = (target for each in self.commands[path] for target in each.targets)
            below = any(file.is_relative_to(path.parent) for file in self.files)
            return below or not self._targets.isdisjoint(own)
        everywhere = any(
            each.name in ("include_directories", "link_libraries") and _brings_torch(each)
            for each in self.commands[path]
        )
        return any(everywhere or target in self._targets for target in command.targets)


def _brings_torch(command: Command) -> bool:
    if command.name == "find_package":
        return command.words[:1] in (["Torch"], ["ATen"], ["Caffe2"])
    is_dependency = command.name.endswith(("link_libraries", "include_directories"))
    return is_dependency and bool(_TORCH.search(command.arguments))


class CMakeStandard(Rule):
    """Raises the standard, since CMake would otherwise leave it to the compiler."""

    name = "aten/cmake-standard"
    summary = "PyTorch's headers need C++17 or later; raise the standard that CMake asks for."
    explanation = (
        f"{summary} This covers `CMAKE_CXX_STANDARD`, `CMAKE_CUDA_STANDARD`, the properties of "
        "targets that use PyTorch, and `-std` flags."
    )
    triggers = (
        "std",
        *(f"{p}{lang}_STANDARD" for p in ("", "CMAKE_") for lang in ("CXX", "CUDA", "HIP")),
    )
    language = Language.CMAKE
    is_checked_by_line = False

    def __init__(self, releases: Releases) -> None:
        self._standard = standard(releases)

    def find(self, path: Path, codebase: Codebase) -> Iterator[Finding]:
        """Locate the old standards of one file."""
        users = codebase.shared(_Users)
        for command in users.commands[path]:
            matches = [m for p in (_PROPERTY, OLD_FLAG) for m in p.finditer(command.arguments)]
            removes = command.words[:1] in (["REMOVE_ITEM"], ["REPLACE"], ["REGEX"], ["FIND"])
            if matches and not removes and users.is_affected(path, command):
                for match in matches:
                    start, end = (command.start + offset for offset in match.span())
                    fix = Fix((Edit(end - len(match["year"]), end, self._standard),))
                    yield Finding(self.name, path, start, end, self.summary, Safety.SAFE, fix)
