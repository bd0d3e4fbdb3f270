"""The side panel that searches the past acts."""
