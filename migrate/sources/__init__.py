"""Find source files, read them as text, and turn edited text back into bytes."""

from migrate.sources.discovery import Discovery, discover, is_notebook, language_of
from migrate.sources.reader import FileReader

__all__ = ["Discovery", "FileReader", "discover", "is_notebook", "language_of"]
