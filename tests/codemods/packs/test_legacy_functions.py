"""Old-style autograd functions change together with all their call sites, or not at all."""

import runpy
import sys

import pytest

from tests.commands import report

CLIP = """\
from torch.autograd import Function

class Clip(Function):
    def forward(self, x):
        self.inside = x.abs() < 1
        return x.clamp(-1, 1)

    def backward(self, grad):
        return grad * self.inside
"""
USER = """\
import torch
import clipping
from clipping import Clip as Cut

class Net:
    def __init__(self):
        self.cut = Cut()

    def run(self, x):
        again = clipping.Clip()
        return self.cut(x) + 2 * again(x) + 4 * Cut()(x)

x = torch.tensor([-3.0, 0.5], requires_grad=True)
out = Net().run(x)
out.sum().backward()
"""


def migrate(folder, definition, user):
    (folder / "clipping.py").write_text(definition)
    (folder / "user.py").write_text(user)
    return report("run", folder, "--select", "torch/legacy-function")


def test_call_sites_in_other_files_run_afterwards(tmp_path, monkeypatch):
    pytest.importorskip("torch")
    assert migrate(tmp_path, CLIP, USER)[0] == 0
    monkeypatch.syspath_prepend(tmp_path)
    names = runpy.run_path(str(tmp_path / "user.py"))
    del sys.modules["clipping"]
    assert (names["out"].tolist(), names["x"].grad.tolist()) == ([-7.0, 3.5], [0.0, 7.0])


@pytest.mark.parametrize(
    ("definition", "user", "reason"),
    [
        (CLIP + "    def __init__(self, top=1):\n        self.top = top\n", USER, "keeps `top`"),
        (CLIP.replace("< 1", "< self.top") + "    top = 1\n", USER, "reads `self.top`"),
        (CLIP.replace("self.inside =", "self.inside &="), USER, "reads `self.inside`"),
        (CLIP.replace("x.clamp(-1, 1)", "cut(self, x)"), USER, "hands `self` on"),
        (CLIP, USER + "Net().cut.inside\n", "user.py:7 does more with an instance"),
        (CLIP, USER + "print(Cut().forward(x))\n", "user.py:16 does more with an instance"),
        (CLIP, USER + "makers = [Cut]\n", "user.py:16 hands the class on"),
        (CLIP, USER + "class Soft(Cut): ...\n", "`Soft` derives from it"),
    ],
)
def test_an_obstacle_is_named_and_nothing_changes(tmp_path, definition, user, reason):
    (finding,) = migrate(tmp_path, definition, user)[1]["findings"]
    assert finding["fix"] == "manual"
    assert reason in finding["message"]
    assert (tmp_path / "clipping.py").read_text() == definition
    assert (tmp_path / "user.py").read_text() == user


def test_a_class_that_is_only_applied_works_as_it_is(tmp_path):
    assert (
        migrate(tmp_path, CLIP, "from clipping import Clip\nclip = Clip.apply\n")[1]["findings"]
        == []
    )


def test_an_instance_of_a_class_that_is_already_static_gives_way_to_the_class(tmp_path):
    static = CLIP.replace("    def ", "    @staticmethod\n    def ").replace("self", "ctx")
    status, _ = migrate(tmp_path, static, "from clipping import Clip\nclip = Clip().apply\n")
    assert (status, (tmp_path / "clipping.py").read_text()) == (0, static)
    assert (tmp_path / "user.py").read_text() == "from clipping import Clip\nclip = Clip.apply\n"
