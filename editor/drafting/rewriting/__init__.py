"""Changing an act to suit another card: after an edit of the card, or for a new case."""
