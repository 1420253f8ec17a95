"""A comparison as a file: one module for each format."""
