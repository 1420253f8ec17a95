"""Units into key figures and targets."""
