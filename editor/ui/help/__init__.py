"""The guide and the lesson."""
