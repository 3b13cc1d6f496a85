"""How far old NumPy reaches. Its values are held to recordings by the packs' proof."""

import numpy as real
import pytest

from reference_runtime import numpy as np
from reference_runtime import release


def test_values_are_current_again_once_the_release_ends():
    with release(numpy="1.26"):
        pixels, one = np.array([200], "u1"), np.float32(1)
        assert ((pixels + 300).tolist(), (one + 1.0).dtype, pixels.ptp()) == ([500], "f8", 0)
    assert (one + 1.0).dtype == "f4"
    assert not hasattr(pixels, "ptp")
    with pytest.raises(OverflowError):
        pixels + 300


def test_a_real_array_stays_current_and_shares_its_memory_with_the_old_kind():
    values = real.ones(2, "f4")
    with release(numpy="1.26"):
        old = np.asarray(values)
        old *= np.sqrt(4)
        assert ((values * real.sqrt(4)).dtype, (old * real.sqrt(4)).dtype) == ("f8", "f4")
    assert values.tolist() == [2, 2]


def test_out_comes_back_as_it_was_given():
    with release(numpy="1.19"):
        out = np.zeros(2)
        assert np.add([1, 2], 1, out) is out
        assert np.cumsum([1, 2], out=out) is out


def test_a_release_between_the_recorded_ones_has_only_its_own_changes():
    with release(numpy="2.0"):
        assert (np.floor(np.arange(2)).dtype, (np.float32(1) + 1.0).dtype) == ("f8", "f4")
        assert (hasattr(np, "in1d"), hasattr(np, "NINF")) == (True, False)
