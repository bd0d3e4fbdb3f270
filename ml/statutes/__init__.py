"""The court's statute library."""
