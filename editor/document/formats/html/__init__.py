"""Web pages: saved files, web archives and the clipboard."""
