"""Key figures beside the user's financial table."""
