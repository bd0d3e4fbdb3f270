"""Files and databases on disk: the one atomic writer, SQLite and corpora."""
