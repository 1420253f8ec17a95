"""Speed and memory of whole commands. They need Linux, and an idle machine."""
