"""One analysis of a text: the facts of a case, as typed spans."""
