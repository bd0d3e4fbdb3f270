"""Writing an ODT by changing, in the file that it came from or in a blank one, only what differs."""
