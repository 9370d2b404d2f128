"""The codebook sheet: every battery, variable and answer of the project, edited in place."""
