"""Training the page-window encoder: the only code that imports PyTorch."""
