"""All that a table does, as plain functions on the standard library alone."""
