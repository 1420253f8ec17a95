"""Findings and initiatives with their review state."""
