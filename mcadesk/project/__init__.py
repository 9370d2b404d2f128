"""A dataset with its analyses and figures, and the files that hold them."""
