"""A case: its card, its parties, and what an act says about them."""
