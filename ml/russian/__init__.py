"""Russian words, names and their cases, and the facts of a case."""
