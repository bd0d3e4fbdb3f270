"""Russian words, and names in their grammatical cases."""
