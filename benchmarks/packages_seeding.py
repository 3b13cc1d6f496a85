"""A pytest plugin for packages whose tests draw random inputs without a seed."""

import random

import numpy as np
import torch


def pytest_runtest_setup() -> None:
    """Start each test from the same state."""
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(0)
