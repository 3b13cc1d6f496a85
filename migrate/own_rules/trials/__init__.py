"""`rules --test`: rewrite each example of a rule, and run it."""
