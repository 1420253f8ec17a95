"""Writing classified texts."""
