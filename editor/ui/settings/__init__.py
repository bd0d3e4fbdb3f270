"""The settings dialog. Its pages come from the features."""
