"""Model folders and their vocabularies."""
