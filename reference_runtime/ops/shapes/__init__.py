"""Views, copies, conversions, and ops that join or rearrange elements."""
