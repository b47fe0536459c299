"""A game in the terminal, for `pasa play`."""
