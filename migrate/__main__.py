"""`python -m migrate` is `tensor-migrate`."""

from migrate.cli import main

main()
