"""Templates, their fields and autotext."""
