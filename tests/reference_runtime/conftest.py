"""The option `--device`, which moves the runtime's side of these tests to another device."""

import os

import pytest

from reference_runtime import torch
from tests.reference_runtime import devices

_MARKERS = {
    "host": "keeps the CPU as the default device, whatever --device says",
    "cuda": "needs a device named cuda: runs only with --device cuda or --device stand-in",
}


def pytest_addoption(parser):
    parser.addoption(
        "--device",
        choices=devices.CHOICES,
        default=devices.chosen(),
        help="where the reference runtime computes; stand-in is a strict imitation of CuPy",
    )


def pytest_configure(config):
    for name, meaning in _MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")
    os.environ["RUNTIME_DEVICE"] = config.getoption("--device")
    try:
        if devices.device() == "cuda":
            torch.cuda.init()
    except (ImportError, RuntimeError) as error:
        raise pytest.UsageError(f"--device {devices.chosen()}: {error}") from None


def pytest_report_header():
    return f"reference runtime on: {devices.chosen()}"


def pytest_runtest_setup(item):
    if item.get_closest_marker("cuda") and devices.chosen() == "cpu":
        pytest.skip("needs --device cuda or --device stand-in")
    torch.set_default_device("cpu" if item.get_closest_marker("host") else devices.device())


def pytest_runtest_teardown():
    torch.set_default_device("cpu")
