"""Jupyter notebooks: read as one Python text, and edited within their JSON."""

from migrate.sources.notebooks.notebook import Notebook

__all__ = ["Notebook"]
