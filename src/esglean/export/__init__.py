"""Writing results: one file for each format."""
