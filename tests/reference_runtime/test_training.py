from itertools import islice

import numpy as np
import pytest
import torch as real

from reference_runtime import torch as ours
from tests.reference_runtime.training import SHAPES, losses


@pytest.mark.parametrize("network", SHAPES)
def test_loss_follows_pytorch_for_fifty_steps(network):
    found, expected = (list(islice(losses(torch, network), 50)) for torch in (ours, real))
    assert expected[-1] < expected[0] / 2
    np.testing.assert_allclose(found, expected, rtol=1e-4)
