"""Measures of completion."""
