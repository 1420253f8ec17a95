"""The log of decisions as a file, there and back without loss."""
