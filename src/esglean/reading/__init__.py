"""Readers: a file in, its units out."""
