"""The learned tagger of the open classes: names, places, personal details and conclusions."""
