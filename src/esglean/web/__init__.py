"""The web app: pages that call a `Workspace` and show what it returns."""
