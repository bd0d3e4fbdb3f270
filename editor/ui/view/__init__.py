"""The widget that shows pages and takes typing."""
