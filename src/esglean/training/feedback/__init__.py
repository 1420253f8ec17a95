"""Learning from decisions, without PyTorch: plain functions, arrays in and arrays out."""
