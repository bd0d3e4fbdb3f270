"""The statute library in the window: a citation's text on hover, a search panel, and quoting."""
