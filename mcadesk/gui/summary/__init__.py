"""The Summary: what each axis and each cluster means, as cards."""
