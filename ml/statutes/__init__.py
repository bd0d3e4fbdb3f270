"""The statute library: the editions of laws that a court has added."""
