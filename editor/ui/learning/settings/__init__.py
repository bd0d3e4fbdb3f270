"""The pages of the settings that belong to learning from the court."""
