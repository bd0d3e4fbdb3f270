"""Russian spell-check for court acts. It knows nothing of Qt."""
