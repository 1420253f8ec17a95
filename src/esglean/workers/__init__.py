"""Running a function in another process, so that its crash or hang costs one file only."""
