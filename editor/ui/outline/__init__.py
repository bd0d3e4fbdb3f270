"""The side panel with the parts of the act."""
