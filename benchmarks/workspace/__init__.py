"""A workspace at scale."""
