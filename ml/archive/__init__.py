"""The court's past acts: store, search and suffix index."""
