"""Everything that learns from the court: the archive, the wizard, the watched folder and other wordings."""
