"""Moved to editor.case.store and editor.case.profile."""

from editor.case.profile import read_profile, write_profile
from editor.case.store import keep_case, recall_case

__all__ = ["keep_case", "read_profile", "recall_case", "write_profile"]
