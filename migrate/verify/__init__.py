"""Run a command before and after a change, and compare what it did."""
