"""Office Open XML, transitional and strict."""
