"""The law's arithmetic, on dated data that a court can update: terms, the state duty, interest and penalties."""
