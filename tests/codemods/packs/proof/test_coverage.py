"""A rule has examples, unless its kind computes nothing or it is excused here."""

import re

from codemods.packs.torch.by_hand import ByHand
from codemods.python.upgrades import Calls, Renamed
from codemods.registry import declarations

_NAME_OR_CONSTANT = re.compile(r'-?[\w.]+|"\w*"')
_EXCUSES = {
    "it only reports": """
        numpy/RandomState.random_integers numpy/__array_prepare__ numpy/getattr numpy/patch
        torch/Optimizer torch/angle torch/clamp-crossed torch/getattr torch/load torch/names
        torch/patch torch/pstrf torch/reinforce torch/scheduler.get_lr torch/scheduler.step
    """,
    "it only changes a name or an import": """
        cupy/prof numpy/compat numpy/dual numpy/fft.helper numpy/linalg.lapack_lite
        numpy/linalg.linalg numpy/testing.utils torch/_six torch/saved_variables
    """,
    "no recorded release runs the old form": """
        cupy/ndarray.scatter_add cupy/ndarray.scatter_max cupy/ndarray.scatter_min
        cupy/ndarray.toDlpack torch/async torch/data torch/has_mps
    """,
    "the old form downloads weights": "torch/pretrained torch/pretrained-by-name",
}


def lacks_examples(rule):
    if isinstance(rule, Renamed) and (rule.new is None or _NAME_OR_CONSTANT.fullmatch(rule.new)):
        return False
    return not rule.examples and not isinstance(rule, ByHand)


def test_the_rules_without_examples_are_exactly_the_excused():
    lacking = {rule.name for rule in declarations() if lacks_examples(rule)}
    assert lacking == {name for names in _EXCUSES.values() for name in names.split()}


def test_a_fix_that_computes_needs_an_example():
    about = {"name": "numpy/new", "summary": ""}
    assert lacks_examples(Calls(**about, calls=["numpy.new(a)"], decide="a + 1"))
    assert lacks_examples(Renamed(**about, old="numpy.new", new="numpy.pi / 2"))
    assert not lacks_examples(Renamed(**about, old="numpy.new", new="numpy.pi"))
