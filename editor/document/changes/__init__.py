"""Editing. Every edit of an open document is a `Change` that a `Draft` makes."""
