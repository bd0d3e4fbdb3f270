"""Breaking text into lines and pages, and drawing them. One layout serves screen, printer and PDF."""
