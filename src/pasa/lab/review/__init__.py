"""A finished game's review: what was luck, and what was choice."""
