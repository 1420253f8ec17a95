"""Models: units in, scores out."""
