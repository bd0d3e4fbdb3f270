"""Reads acts from files and folders, and takes them into the archive."""
