"""Turning a file as it was saved into the bytes that are scored, and spotting a bad paste."""
