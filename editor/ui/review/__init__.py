"""Tracked changes and comments in the window."""
