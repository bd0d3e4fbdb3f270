"""The text layer of a PDF, put back into paragraphs."""
