"""The findings of earlier runs, each valid for as long as the facts behind it hold."""

from migrate.cache.cache import Cache

__all__ = ["Cache"]
