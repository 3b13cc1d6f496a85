"""Which constructions are rewritten, and into what."""

import pytest

from tests.codemods.refactorings.make_tensor.support import IMPORTS, SITE, Library

REWRITES = {
    SITE: "make_tensor(TensorImpl, 1)",
    "Tensor(intrusive_ptr(SparseImpl()))": "make_tensor(SparseImpl)",
    "Tensor(intrusive_ptr[TensorImpl](TensorImpl(*'ab', k=2)))": (
        "make_tensor(TensorImpl, *'ab', k=2)"
    ),
    "Tensor(impl=intrusive_ptr(target=TensorImpl('é')))": "make_tensor(TensorImpl, 'é')",
    "Tensor(make_intrusive(cls=TensorImpl, a=1))": "make_tensor(TensorImpl, a=1)",
    "Tensor(make_intrusive(a=1, cls=TensorImpl))": "make_tensor(TensorImpl, a=1)",
    "Tensor(make_intrusive(cls=TensorImpl))": "make_tensor(TensorImpl)",
    "Tensor(make_intrusive(TensorImpl, **{'a': 1}))": "make_tensor(TensorImpl, **{'a': 1})",
    "Tensor(intrusive_ptr(TensorImpl(x for x in 'a')))": (
        "make_tensor(TensorImpl, (x for x in 'a'))"
    ),
    f"Tensor(intrusive_ptr(TensorImpl({SITE})))": (
        "make_tensor(TensorImpl, make_tensor(TensorImpl, 1))"
    ),
    f'f"{{{SITE}=}}"': f'f"{SITE}={{make_tensor(TensorImpl, 1)!r}}"',
    "Tensor(\n    make_intrusive(TensorImpl, 1)\n)": "make_tensor(\n    TensorImpl, 1\n)",
    "Tensor(  # a\n    intrusive_ptr(\n        TensorImpl(\n            1,  # b\n"
    "            '''x\n        y''',\n        )\n    )  # c\n)": (
        "make_tensor(  # a\n    TensorImpl,\n    1,  # b\n    '''x\n        y''',  # c\n)"
    ),
    "Tensor(make_intrusive(\n    cls=TensorImpl,  # a\n    k=1,  # b\n))": (
        "make_tensor(\n    TensorImpl,\n    # a\n    k=1,  # b\n)"
    ),
    "Tensor(intrusive_ptr(TensorImpl(  # a\n)))": "make_tensor(  # a\n    TensorImpl,\n)",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_spelling_becomes_a_helper_call(tmp_path, newline):
    def program(imports, calls):
        return (imports + "".join(f"print({each})\n" for each in calls)).replace("\n", newline)

    after = Library(tmp_path, program(IMPORTS, REWRITES)).migrate()
    imports = "from lib import SparseImpl, TensorImpl, make_tensor\n"
    assert after == program(imports, REWRITES.values())


LEFT_ALONE = f"""{IMPORTS}
import torch
from lib.impl import Counted
from reference_runtime import caffe2
import other

class Parameter(Tensor):
    @classmethod
    def new(cls):
        return cls(make_intrusive(TensorImpl))

    def again(self):
        return type(self)(make_intrusive(TensorImpl))

Parameter(make_intrusive(TensorImpl))
Tensor(make_intrusive(TensorImpl), "label")
Tensor(make_intrusive(TensorImpl), label="label")
Tensor(label=make_intrusive(TensorImpl))
Tensor(*make_intrusive(TensorImpl))
Tensor(make_intrusive(Counted))
Tensor(intrusive_ptr(Counted()))
Tensor(make_intrusive(TensorImpl).release())
Tensor(other.make_intrusive(TensorImpl))
other.Tensor(make_intrusive(TensorImpl))
torch.Tensor(make_intrusive(TensorImpl))
caffe2.Tensor(make_intrusive(TensorImpl))

def shadowed(Tensor):
    return {SITE}

def shared():
    p = make_intrusive(TensorImpl)
    return Tensor(p), Tensor(p)

def released():
    p = make_intrusive(TensorImpl)
    return Tensor(p), p.release()

def effect_between():
    p = make_intrusive(TensorImpl, input())
    input()
    return Tensor(p)

def effect_in_the_statement():
    p = make_intrusive(TensorImpl, input())
    return input(), Tensor(p)

def rebound_between(n):
    p = make_intrusive(TensorImpl, n)
    n = 2
    return Tensor(p)

def loop():
    p = make_intrusive(TensorImpl)
    for _ in "ab":
        yield Tensor(p)

def comprehension():
    p = make_intrusive(TensorImpl)
    return [Tensor(p) for _ in "ab"]

def branch(flag):
    p = make_intrusive(TensorImpl)
    return flag and Tensor(p)

def guarded():
    p = make_intrusive(TensorImpl)
    try:
        return Tensor(p)
    except TypeError:
        pass

def closure():
    p = make_intrusive(TensorImpl)
    return lambda: Tensor(p)
"""


def test_everything_else_is_left_alone(tmp_path):
    library = Library(tmp_path, LEFT_ALONE)
    library.append("other.py", "class Tensor: ...\ndef make_intrusive(cls): ...\n")
    assert library.untouched("--unsafe-fixes") == []


def test_a_pointer_variable_is_an_unsafe_fix(tmp_path):
    body = "    p = make_intrusive(  # a\n        TensorImpl, n\n    )  # b\n    k = 2\n"
    main = f"{IMPORTS}def f(n):\n{body}    return Tensor(p), k\nprint(f(1))\n"
    library = Library(tmp_path, main)
    assert [each["fix"] for each in library.untouched()] == ["unsafe"]
    assert (
        "def f(n):\n    # b\n    k = 2\n"
        "    return make_tensor(  # a\n        TensorImpl, n\n    ), k\n"
    ) in library.migrate("--unsafe-fixes")


@pytest.mark.parametrize(("arguments", "safety"), [("cls=1", "manual"), ("**{'a': 1}", "unsafe")])
def test_a_keyword_that_may_collide_is_not_rewritten(tmp_path, arguments, safety):
    library = Library(tmp_path, f"{IMPORTS}Tensor(intrusive_ptr(TensorImpl({arguments})))\n")
    (finding,) = library.untouched()
    assert finding["fix"] == safety
    assert "`cls`" in finding["message"]
