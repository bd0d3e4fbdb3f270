"""The `pisar` command: parses, calls, prints."""
