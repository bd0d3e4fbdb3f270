"""Moved to editor.case.card.places."""

from editor.case.card.places import mentions_of_title, persons_named

__all__ = ["mentions_of_title", "persons_named"]
