"""The parts of the news method that need PyTorch."""
