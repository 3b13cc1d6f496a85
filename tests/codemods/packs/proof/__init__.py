"""Proves each upgrade rule by running its examples before and after the rewrite."""
