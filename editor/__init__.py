"""The editor: its window, its command line and its files."""
