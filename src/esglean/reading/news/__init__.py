"""Saved news pages, feeds and articles in plain text into rows."""
