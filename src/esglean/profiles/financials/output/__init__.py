"""A join in each format."""
