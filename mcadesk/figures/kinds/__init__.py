"""From results to the scene of each kind of figure."""
