"""What the axes mean."""
