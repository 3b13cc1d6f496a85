"""Changes to the structure of a library."""
