"""Training models from recipes. Only `esglean.training.encoder` needs PyTorch."""
