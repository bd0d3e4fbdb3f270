"""The user's data folder: settings, small files and the fault log."""
