"""The review of an analysis: a banner, and the list of findings that it opens."""
