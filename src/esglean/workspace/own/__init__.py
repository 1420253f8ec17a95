"""The user's own topics: their definitions, and the scores that follow from those and decisions."""
