"""The window: every widget, and the Qt side of documents."""
