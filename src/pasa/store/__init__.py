"""The event log on disk. It knows nothing of what the entries mean."""
