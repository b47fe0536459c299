"""The event log, in SQLite or PostgreSQL. It knows nothing of what the entries mean."""
