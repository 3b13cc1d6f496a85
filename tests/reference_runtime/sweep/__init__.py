"""Holds the runtime to every sample in PyTorch's `op_db`. See docs/reference/runtime-ops.md."""

import sys
import unittest
from types import ModuleType

# `op_db` imports expecttest only for the base class of PyTorch's own tests, which never run here.
_expecttest = ModuleType("expecttest")
_expecttest.TestCase = unittest.TestCase
sys.modules.setdefault("expecttest", _expecttest)
