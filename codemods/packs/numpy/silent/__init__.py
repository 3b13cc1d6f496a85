"""Code that uses no removed name, and yet fails or means something else on a later NumPy."""
