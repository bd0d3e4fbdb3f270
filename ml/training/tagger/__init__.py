"""Trains the tagger of ml.facts. Run `python -m ml.training.tagger --help`."""
