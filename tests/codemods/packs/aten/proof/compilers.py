"""Syntax checks against the installed PyTorch's headers, with deprecations as errors."""

import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from functools import cache, cached_property
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from codemods.cpp.upgrade import PRELUDE

HEADERS_VARIABLE = "CUDA_LIBRARY_HEADERS"
"""Names a folder with the cuBLAS, cuSPARSE and cuSOLVER headers, if the toolkit lacks them."""
_LINE_MARKER = re.compile(r'(?m)^# \d+ "(.*)".*')
_CUDA_TEMPLATES = re.compile(r"/include/(?:cccl|cub|cuda|thrust)/")
"""These libraries share names with PyTorch, such as `ceil_div`."""
_TORCH = Path(find_spec("torch").origin).parent / "include"
_FLAGS = (
    "-std=c++20",
    "-DTORCH_API_INCLUDE_EXTENSION_H",
    f"-I{_TORCH}",
    f"-I{_TORCH / 'torch/csrc/api/include'}",
    f"-I{sysconfig.get_path('include')}",
)


def _run(command, text, name):
    """Run a compiler on a text. Its diagnostics come in English, with its output."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(text, encoding="utf-8")
        return subprocess.run(
            [*map(str, command), name],
            cwd=folder,
            env=os.environ | {"LC_ALL": "C"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )


@cache
def _words(command, header, name):
    _, *parts = _LINE_MARKER.split(_run(command, f"#include <{header}>\n", name).stdout)
    files = zip(parts[::2], parts[1::2], strict=True)
    kept = (text for file, text in files if not _CUDA_TEMPLATES.search(file))
    return frozenset(re.findall(r"\w+", "".join(kept)))


class Gcc:
    """Compiles C++ behind `<torch/extension.h>`, precompiled if there is a folder to keep it in."""

    _COMMAND = ("g++", *_FLAGS, "-Werror=deprecated-declarations", "-fno-diagnostics-show-caret")

    def __init__(self, folder=None):
        self._folder = folder

    @staticmethod
    def lacks():
        """What this machine lacks, if anything."""
        return None if shutil.which("g++") else "g++ is not installed"

    @cached_property
    def _prelude(self):
        release = subprocess.check_output(["g++", "--version"])
        key = sha256(repr((release, version("torch"), self._COMMAND)).encode()).hexdigest()
        header = self._folder / key[:16] / "prelude.h"
        if not header.exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._folder) as staging:
                made = Path(staging, "made")
                made.mkdir()
                (made / header.name).write_text(PRELUDE)
                outputs = "-o", made / "prelude.h.gch"
                done = _run([*self._COMMAND, *outputs, "-x", "c++-header"], PRELUDE, header.name)
                assert done.returncode == 0, done.stdout
                if not header.exists():  # Another process may have been quicker.
                    made.rename(header.parent)
        return header

    def words(self, header):
        """The words of a header and of all that it includes, with the names of their macros."""
        return _words((*self._COMMAND, "-E", "-dD"), header, "one.cpp")

    def compile(self, text):
        """The finished process."""
        prelude = ("-include", self._prelude) if self._folder else ()
        return _run([*self._COMMAND, "-fsyntax-only", *prelude], PRELUDE + text, "all.cpp")


def _nvcc():
    extra = os.environ.get(HEADERS_VARIABLE)
    return (
        *("nvcc", *_FLAGS, "-arch=sm_80", "--expt-relaxed-constexpr"),
        "-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE",  # The CPU wheel lacks that file.
        *([f"-I{Path(extra).resolve()}"] if extra else []),
    )


class Nvcc:
    """Compiles CUDA behind `<torch/extension.h>`."""

    @staticmethod
    @cache
    def lacks():
        """What this machine lacks, if anything."""
        if not shutil.which("nvcc"):
            return "nvcc is not installed"
        text = "".join(f"#include <{each}.h>\n" for each in ("cublas_v2", "cusparse", "cusolverDn"))
        if _run([*_nvcc(), "-E"], text, "libraries.cu").returncode:
            return f"nvcc finds no cuBLAS, cuSPARSE or cuSOLVER headers; set {HEADERS_VARIABLE}"
        return None

    def words(self, header):
        """The words of a header and of all that it includes, with the names of their macros."""
        return _words((*_nvcc(), "-E", "-Xcompiler=-dD"), header, "one.cu")

    def compile(self, text):
        """The finished process."""
        options = "-Werror=deprecated-declarations", "-Xcudafe=--error_limit=100000"
        host = "-Xcompiler=-fsyntax-only,-Werror=deprecated-declarations"
        return _run([*_nvcc(), *options, host, "-c"], PRELUDE + text, "all.cu")
