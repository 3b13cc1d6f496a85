"""The refactorings for C++ and CUDA."""
