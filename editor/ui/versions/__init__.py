"""Earlier versions of a file, and comparing one document with another."""
