"""The copy for publication in the window: one act with its preview, or a whole folder."""
