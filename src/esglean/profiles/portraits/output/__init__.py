"""A profile as a table for people, or as JSON."""
