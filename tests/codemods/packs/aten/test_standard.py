"""Old C++ standards in `setup.py` and CMake files."""

import pytest

from tests.commands import report
from tests.projects import write

HEAD = """\
from setuptools import Extension
from torch.utils import cpp_extension
from torch.utils.cpp_extension import CppExtension, CUDAExtension
"""
USE = "\nCUDAExtension('a', ['a.cu'], extra_compile_args=flags)\n"


def migrate(folder, name, text, *options):
    """The file after `run`, and the lines of the findings that are left."""
    (folder / name).write_bytes(text.encode())
    _, found = report("run", folder, "--select", "aten", *options)
    assert not found["errors"]
    left = [each["line"] for each in found["findings"] if not each["applied"]]
    return (folder / name).read_bytes().decode(), left


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("flags = ['-std=c++11']", "flags = []"),
        ("flags = ['-std=c++14', '-O3']", "flags = ['-O3']"),
        ("flags = ['-g', '-std=gnu++14', '-O3']", "flags = ['-g', '-O3']"),
        ("flags = ['-g', '/std:c++14']", "flags = ['-g']"),
        ("flags = ['-std=c++11', '-std=c++14']", "flags = []"),
        ("flags = ('-g', '-std=c++14')", "flags = ('-g',)"),
        ("flags = ('-std=c++14', '-g')", "flags = ('-g',)"),
        ("flags = [\n    '-g',\n    '-std=c++14',\n]", "flags = [\n    '-g',\n]"),
        ("flags = [\n    '-std=c++14',  # why\n    '-g',\n]", "flags = [\n    # why\n    '-g',\n]"),
        ("flags = ['-g',\n         '-std=c++14']", "flags = ['-g']"),
        ("flags = ['-std=c++14',\n         '-g']", "flags = ['-g']"),
        ("flags = ['-g', '-std=c++14',\n         '-w']", "flags = ['-g',\n         '-w']"),
        ("flags = ['-g', '--std', 'c++14']", "flags = ['-g']"),
        ("flags = ['-Xcompiler', '-std=c++14', '-g']", "flags = ['-g']"),
        ("flags = ['-Xcompiler=-std=c++14']", "flags = ['-Xcompiler=-std=c++20']"),
        ("flags = '-O3 -std=c++11 -g'.split()", "flags = '-O3 -g'.split()"),
        (
            "flags = {'cxx': ['-std=c++11'], 'nvcc': ['--std=c++11', '-O3']}",
            "flags = {'cxx': [], 'nvcc': ['-O3']}",
        ),
        ("flags = {}\nflags['cxx'] = ['-std=c++14']", "flags = {}\nflags['cxx'] = []"),
        ("flags = {'cxx': []}\nflags['cxx'].append('-std=c++14')", "flags = {'cxx': []}"),
        ("flags = []\nflags += ['-std=c++14']\nflags.extend(['-std=c++11'])", "flags = []"),
        (
            "flags = []\nif WINDOWS:\n    flags += ['/std:c++14']\nelse:\n"
            "    flags += ['-std=c++14', '-g']",
            "flags = []\nif WINDOWS:\n    pass\nelse:\n    flags += ['-g']",
        ),
        ("flags = ['-g', '/std:c++14' if WINDOWS else '-std=c++14']", "flags = ['-g']"),
        ("base = ['-std=c++14']\nflags = [*base] + more", "base = []\nflags = [*base] + more"),
        ("std = '-std=c++14'\nflags = [std]", "std = '-std=c++20'\nflags = [std]"),
        (
            "def common():\n    return ['-std=c++14']\nflags = common()",
            "def common():\n    return []\nflags = common()",
        ),
        (
            "def make(args):\n    return CppExtension('b', [], extra_compile_args=args)\n"
            "make(['-std=c++14'])",
            "def make(args):\n    return CppExtension('b', [], extra_compile_args=args)\nmake([])",
        ),
        (
            "kind = CUDAExtension if GPU else CppExtension\nkind('b', [], x=['-std=c++14'])",
            "kind = CUDAExtension if GPU else CppExtension\nkind('b', [], x=[])",
        ),
        (
            "cpp_extension.load('b', [], extra_cflags=['-std=c++14'])",
            "cpp_extension.load('b', [], extra_cflags=[])",
        ),
        (
            "Extension('b', include_dirs=cpp_extension.include_paths(), x=['-std=c++14'])",
            "Extension('b', include_dirs=cpp_extension.include_paths(), x=[])",
        ),
    ],
)
def test_an_old_flag_of_a_torch_extension_goes(tmp_path, old, new, newline):
    before, after = ((HEAD + text + USE).replace("\n", newline) for text in (old, new))
    assert migrate(tmp_path, "setup.py", before) == (after, [])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("flags = ['-std=c++17']  # was -std=c++11", []),
        ("Extension('b', [], extra_compile_args=['-std=c++11'])", []),
        ("own = ['-std=c++11']\nExtension('b', [], extra_compile_args=own)", []),
        ("subprocess.run(['g++', '-std=c++11'])", []),
        ("flags = ['-std=c++11']\nExtension('b', [], extra_compile_args=flags)", [4]),
        ("flags = ['-std=c++11']\nflags.remove('-std=c++11')", [4]),
        ("os.environ['CXXFLAGS'] = '-std=c++11'", [4]),
    ],
)
def test_other_flags_stay(tmp_path, text, left):
    assert migrate(tmp_path, "setup.py", HEAD + text + USE) == (HEAD + text + USE, left)


PROJECT = """\
# set(CMAKE_CXX_STANDARD 11)
find_package(Torch REQUIRED)
SET(CMAKE_CXX_STANDARD {0})
set(CMAKE_CUDA_STANDARD "{0}" CACHE STRING "a ) and a #")
set(CMAKE_CXX_FLAGS "${{CMAKE_CXX_FLAGS}} -std=c++{0}")
set(CMAKE_C_STANDARD 11)
target_link_libraries(ops PUBLIC "${{TORCH_LIBRARIES}}")
target_link_libraries(app ops)
set_property(TARGET ops PROPERTY CXX_STANDARD {0})
set_target_properties(app PROPERTIES
  CUDA_STANDARD {0})
set_property(TARGET plain PROPERTY CXX_STANDARD 11)
target_compile_options(plain PRIVATE -std=c++11)
"""


@pytest.mark.parametrize(("options", "raised"), [((), 20), (("--target", "torch=2.4"), 17)])
def test_cmake_asks_for_a_newer_standard_where_torch_is_used(tmp_path, options, raised):
    found = migrate(tmp_path, "CMakeLists.txt", PROJECT.format(14), *options)
    assert found == (PROJECT.format(raised), [])


def test_a_cmake_variable_counts_for_the_folders_below_it(tmp_path):
    setting = "set(CMAKE_CXX_STANDARD 14)\n"
    write(tmp_path, f"# file: plain/CMakeLists.txt\n{setting}")
    assert migrate(tmp_path, "CMakeLists.txt", setting) == (setting, [])
    write(tmp_path, "# file: ops/CMakeLists.txt\nfind_package(Torch)\n")
    assert migrate(tmp_path, "CMakeLists.txt", setting) == (setting.replace("14", "20"), [])
    assert (tmp_path / "plain/CMakeLists.txt").read_text() == setting
