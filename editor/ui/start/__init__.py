"""What an empty window offers: recent files, ways to begin an act, and the first steps."""
