"""What `x.type()` and `at::CPU(dtype)` return: one object for a backend and a dtype together.

It has no single successor. `expressions` finds such objects, `uses` decides from the context what
each is needed for, `variables` does so for all uses of a variable, and `rules` reports the result.
"""
