"""Drafting an act: templates, the case card, the pre-signing check and the copy for publication. No Qt."""
