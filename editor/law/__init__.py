"""Dated legal data that the user can edit: appeal terms and the state duty."""
