"""Key figures in a workspace: candidates, decisions, and the answer that stands."""
