"""Plans: ordered steps, each a refactoring or a selection of rules."""
