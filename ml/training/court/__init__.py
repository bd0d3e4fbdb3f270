"""Retraining on a court's own archive, and the model versions that it makes."""
