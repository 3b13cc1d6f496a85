"""TH and THC, the C libraries that ATen replaced."""
