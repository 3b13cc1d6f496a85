"""The probe: records what a program does with tensors, from inside its process.

This package is copied beside a generated `sitecustomize` and imported under another name by the
user's interpreter. So it keeps to Python 3.7, the standard library and relative imports.
"""
