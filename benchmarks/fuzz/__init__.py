"""A seeded fuzz of the front ends. `python -m benchmarks.fuzz` runs it.

`inputs` makes a project and a command from `seeds` and the mutations, `commands` runs it,
`oracles` judges what happened, and `workers` keeps all that in capped child processes.
"""
