"""Ghost text and the thread that computes it."""
