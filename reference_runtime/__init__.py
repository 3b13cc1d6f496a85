"""What tensor code means."""
