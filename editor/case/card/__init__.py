"""The case card: what it holds, its file, filling it from an act, and keeping it between sessions."""
