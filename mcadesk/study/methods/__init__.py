"""The methods of analysis, one a file. Everything else asks what a method provides, never which it is."""
