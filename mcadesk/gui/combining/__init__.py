"""The dialogs that append a file, and that add the variables of another."""
