"""The rules of Ludo, in the subset of Python that numba compiles.

Small functions over integers and flat integer arrays. Nothing here allocates or recurses, and an
array is only indexed from its front or given to `len`.
"""
