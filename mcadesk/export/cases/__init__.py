"""The data, row for row, with what the analysis adds.

SPSS and Stata files are written here, not by pyreadstat, whose writer needs the whole table as Python objects, holds
the interpreter until it ends, cannot be cancelled, and leaves out the weight.
"""
