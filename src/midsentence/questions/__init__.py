"""Questions of a folder of transcripts: `find` lists clauses, and `stats` says what was read."""
