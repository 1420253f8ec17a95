"""Export and import: one file for each format."""
