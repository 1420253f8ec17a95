"""The profile of a company or of a sector."""
