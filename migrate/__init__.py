"""How a run goes: find files, read, rewrite, verify, write, report."""
