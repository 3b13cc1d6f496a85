"""Reverse-mode differentiation: the graph, how views and writes change it, and the engine."""
