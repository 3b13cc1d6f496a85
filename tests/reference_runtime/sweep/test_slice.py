"""A seeded slice of the sweep. The command runs all of it."""

import zlib

import pytest

from tests.reference_runtime.sweep import known, replay, report
from tests.reference_runtime.sweep.cases import MAIN_DTYPES, parts_of
from tests.reference_runtime.sweep.verdict import AGREE, Verdict

# The sweep places each input itself, so an op that forgets its device shows.
pytestmark = pytest.mark.host

SEED = 0
SLICE = 60
CORE = ["add", "matmul", "sum", "view", "__getitem__"]


def test_a_slice_of_the_names_agrees_or_has_reasons():
    implemented = filter(replay.is_implemented, replay.all_names())
    # Ordering by a checksum, not by a shuffle, keeps most of the slice when an op is added.
    chosen = sorted(implemented, key=lambda name: zlib.crc32(name.encode(), SEED))[:SLICE]
    names, parts, reasons = {*CORE, *chosen}, parts_of(MAIN_DTYPES), known.load()
    replay.ensure_recorded(names, parts)
    verdicts = [Verdict(name, replay.sweep(name, parts), reasons.get(name, [])) for name in names]

    wrong = [report.describe(each) for each in verdicts if each.unexplained() or each.stale()]
    assert not wrong, "\n".join(wrong)
    assert {each.name for each in verdicts if each.gradients == AGREE} >= set(CORE)


def test_every_reason_is_about_an_implemented_name():
    assert set(known.load()) <= set(filter(replay.is_implemented, replay.all_names()))
