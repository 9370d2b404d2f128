"""From a scene to a sheet of one size."""
