"""Two documents as one, with their differences as tracked changes."""

from editor.document.compare.blocks import compared

__all__ = ["compared"]
