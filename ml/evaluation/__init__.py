"""Measures of completion and of generated text."""
