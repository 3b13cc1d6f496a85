"""Upgrade rules for libraries: tables first, code only where a table cannot say it."""
