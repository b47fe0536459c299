"""Snakes and Ladders as a Markov chain. SciPy is imported here, so import this late."""
