"""The PDF reader. docs/reading.md lists its steps in order."""
