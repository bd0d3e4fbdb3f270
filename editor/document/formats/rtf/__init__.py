"""Rich Text Format. No library keeps its layout, so it is parsed here."""
