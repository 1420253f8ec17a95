"""Findings, initiatives, figures and targets, with their review state."""
