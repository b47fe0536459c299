"""The inner loops of simulation and training, and their compilation by numba."""
