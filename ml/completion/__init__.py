"""Suggestions: their sources, the mixer and the guard."""
