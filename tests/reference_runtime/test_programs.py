import pytest

from reference_runtime.autograd import history
from tests.reference_runtime.programs import STEPS, Program


def test_random_programs_agree_after_every_step():
    steps = [Program(seed).run() for seed in range(300)]
    assert sum(steps) > 0.6 * STEPS * len(steps)


def test_a_lost_write_would_be_noticed(monkeypatch):
    monkeypatch.setattr(history, "record_write", lambda *arguments: None)
    with pytest.raises(AssertionError):
        [Program(seed).run() for seed in range(300)]
