"""Find source files, read them as text, and turn edited text back into bytes."""

from migrate.sources.discovery import Discovery, discover, language_of
from migrate.sources.reader import FileReader

__all__ = ["Discovery", "FileReader", "discover", "language_of"]
