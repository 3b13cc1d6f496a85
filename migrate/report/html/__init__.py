"""`--format html`: one page that needs no other file, no network and no script."""

from migrate.report.html.page import render

__all__ = ["render"]
