"""A case in the window: its card, its papers, the fields of its documents, and the «Акт» menu."""
