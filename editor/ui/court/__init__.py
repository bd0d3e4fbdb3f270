"""The court's folder in the window: joining, publishing, and updates in the background."""
