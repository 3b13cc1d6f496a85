"""Upgrades for C++ and CUDA code that uses ATen, such as PyTorch extensions."""
