"""The calculators in the window: each takes its inputs from the card, and inserts a sentence or a table."""
