"""The document without widgets: its model, its file formats, safe saving and recovery."""
