"""The document while it is edited: the plain model held in a QTextDocument."""
