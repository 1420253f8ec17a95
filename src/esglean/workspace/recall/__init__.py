"""How much a workspace flags: its mode, and its recall targets."""
