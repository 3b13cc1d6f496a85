"""Old-style `autograd.Function` classes, which were instantiated and then called."""
