"""The court's folder: one computer publishes to it, and each clerk's keeps a copy."""
