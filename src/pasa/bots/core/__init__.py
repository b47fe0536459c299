"""The bots' thinking, in the same subset of Python as the rules, so that numba compiles it too."""
