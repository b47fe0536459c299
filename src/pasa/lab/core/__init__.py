"""The inner loops of simulation and training, in the subset of Python that numba compiles."""
