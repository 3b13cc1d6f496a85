"""Finding, adding and importing the helper."""

import pytest

from migrate.errors import UserError
from tests.codemods.refactorings.make_tensor.support import HELPER, IMPORTS, SITE, Library
from tests.commands import invoke

MAIN = f"{IMPORTS}print({SITE})\n"
INNER_IMPORTS = (
    "from .handle import Tensor\nfrom .impl import TensorImpl\n"
    "from .pointers import make_intrusive\n"
)


@pytest.mark.parametrize(
    ("imports", "handle", "callee"),
    [
        ("import lib as L", "L.Tensor", "L.make_tensor"),
        ("import lib.handle", "lib.handle.Tensor", "lib.handle.make_tensor"),
        ("from lib import SparseTensor as S", "S", "make_tensor"),
        ("from lib import *", "Tensor", "make_tensor"),
        ("from lib import Tensor\nmake_tensor = 3", "Tensor", "make_tensor_from_impl"),
        ("if 1:\n    from lib import Tensor", "Tensor", "make_tensor"),
    ],
)
def test_the_helper_is_spelled_like_the_handle(tmp_path, imports, handle, callee):
    main = f"from lib import TensorImpl as I, make_intrusive as new\n{imports}\n"
    after = Library(tmp_path, f"{main}print({handle}(new(I, 1)))\n").migrate()
    assert f"print({callee}(I, 1))" in after
    assert "new" not in after


def test_a_missing_helper_is_added_once_with_exports_and_stubs(tmp_path):
    method = f"\ndef one():\n    from .impl import TensorImpl\n    return {SITE}\n"
    method = "from .pointers import make_intrusive\n" + method
    library = Library(tmp_path, f"{MAIN}import lib\nprint(lib.handle.one())\n", handle=method)
    library.append("lib/handle.pyi", "class Tensor: ...\n")
    library.append("lib/__init__.pyi", "from .handle import Tensor as Tensor\n")
    library.migrate()
    assert library["lib/handle.py"].count("def make_tensor(cls, /, *args, **kwargs):") == 1
    assert "return make_tensor(TensorImpl, 1)" in library["lib/handle.py"]
    assert '"make_intrusive", "make_tensor"]' in library["lib/__init__.py"]
    assert "**kwargs: Any) -> Tensor: ..." in library["lib/handle.pyi"]
    assert "make_tensor as make_tensor" in library["lib/__init__.pyi"]


def test_an_existing_helper_is_used_wherever_it_is(tmp_path):
    unrelated = f"{INNER_IMPORTS}def make_tensor():\n    return {SITE}\n"
    main = f"{MAIN}from lib.testing import make_tensor\nprint(make_tensor())\n"
    library = Library(tmp_path, main, build=INNER_IMPORTS + HELPER, testing=unrelated)
    library.migrate()
    assert library["lib/build.py"] == INNER_IMPORTS + HELPER
    assert "make_tensor" not in library["lib/handle.py"]
    assert "from .build import make_tensor as make_tensor_from_impl" in library["lib/testing.py"]


def test_an_import_that_would_close_a_cycle_goes_in_the_function(tmp_path):
    ops = f"{INNER_IMPORTS}def one():\n    return {SITE}\n"
    build = f"{INNER_IMPORTS}from .ops import one\n{HELPER}"
    main = "from lib.ops import one\nprint(one())\n"
    library = Library(tmp_path, main, ops=ops, build=build)
    library.migrate()
    assert "def one():\n    from .build import make_tensor\n" in library["lib/ops.py"]


def test_a_star_import_does_not_start_hiding_a_namesake(tmp_path):
    main = f"def make_tensor(): return 7\nfrom lib import *\nprint(make_tensor(), {SITE})\n"
    assert "make_tensor_from_impl(TensorImpl, 1)" in Library(tmp_path, main).migrate()


def test_a_cycle_that_is_entered_on_import_is_a_manual_finding(tmp_path):
    ops = f"{INNER_IMPORTS}def one():\n    return {SITE}\n"
    build = f"{INNER_IMPORTS}from .ops import one\nONE = one()\n{HELPER}"
    (finding,) = Library(tmp_path, "", ops=ops, build=build).untouched()
    assert "import cycle" in finding["message"]


def test_a_second_class_of_the_handles_name_is_left_alone(tmp_path):
    other = "class Tensor:\n    def __init__(self, p: 'intrusive_ptr'): ...\n"
    main = f"{IMPORTS}from lib import other\nother.{SITE}\n"
    library = Library(tmp_path, main, build=INNER_IMPORTS + HELPER, other=other)
    assert library.untouched() == []


def test_the_factory_is_imported_late_if_it_needs_the_handle(tmp_path):
    library = Library(tmp_path, MAIN, pointers="from . import handle\n")
    library.migrate()
    assert "\n    from .pointers import make_intrusive\n" in library["lib/handle.py"]


def test_a_parameter_of_the_helpers_name_keeps_its_value(tmp_path):
    function = f"def f(make_tensor):\n    from lib import Tensor\n    return make_tensor, {SITE}\n"
    after = Library(tmp_path, f"{MAIN}{function}print(f(7))\n").migrate()
    assert "return make_tensor, make_tensor_from_impl(TensorImpl, 1)" in after


def test_imports_that_other_files_take_stay(tmp_path):
    main = "from lib.ops import ONE, make_intrusive\nprint(ONE)\n"
    library = Library(tmp_path, main, ops=f"{INNER_IMPORTS}ONE = {SITE}\n")
    library.migrate()
    assert "import make_intrusive" in library["lib/ops.py"]
    assert "import Tensor," not in library["lib/ops.py"]


@pytest.mark.parametrize(
    ("files", "path", "advice"),
    [
        ({"handle": "def make_tensor(data): ...\n"}, "", "already means something else"),
        ({}, "main.py", "outside the given paths"),
        ({"build": f"{INNER_IMPORTS}X = {SITE}\n{HELPER}"}, "lib/build.py", "move that definition"),
    ],
)
def test_an_obstacle_is_a_manual_finding(tmp_path, files, path, advice):
    (finding,) = Library(tmp_path, MAIN, **files).untouched(path=path)
    assert finding["fix"] == "manual"
    assert advice in finding["message"]


def test_the_names_are_configurable(tmp_path):
    library = Library(tmp_path, MAIN)
    for name, text in library.texts().items():
        (tmp_path / name).write_text(text.replace("Tensor", "Array").replace("make_intr", "new_"))
    names = 'handle = "lib.Array"\nimpl = "ArrayImpl"\nhelper = "build"\nfactory = "new_usive"\n'
    library.append("tensor-migrate.toml", f"[make-tensor]\n{names}")
    assert "print(build(ArrayImpl, 1))" in library.migrate()


@pytest.mark.parametrize("setting", ['handel = "T"', "handle = 3", 'handle = "a b"'])
def test_bad_settings_are_explained(tmp_path, setting):
    Library(tmp_path, MAIN).append("tensor-migrate.toml", f"[make-tensor]\n{setting}\n")
    with pytest.raises(UserError, match=r"toml: make-tensor: .*`handle`"):
        invoke("check", tmp_path)


def test_a_program_on_the_reference_runtime(tmp_path):
    main = """\
import reference_runtime as rt
from reference_runtime import Storage, Tensor, TensorImpl, caffe2, make_intrusive, torch

storage = Storage(torch.float32, 6)
for t in (
    Tensor(make_intrusive(TensorImpl, storage, [2, 3])),
    rt.Tensor(impl=rt.intrusive_ptr(source=rt.TensorImpl(storage, [6]))),
    caffe2.Tensor(make_intrusive(TensorImpl, storage, [6])),
):
    print(type(t), t.use_count(), t.numel())
"""
    after = Library(tmp_path, main).migrate()
    assert "    make_tensor(TensorImpl, storage, [2, 3])," in after
    assert "    rt.make_tensor(rt.TensorImpl, storage, [6])," in after
    assert "caffe2.Tensor(make_intrusive(" in after
