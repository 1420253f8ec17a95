"""Finding the labels that are most likely wrong."""
