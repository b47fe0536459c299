"""The inner loops of simulation and training, and their compilation by numba."""

from functools import cache


@cache
def numba_fault() -> str | None:
    """Why nothing can be compiled here, if that is so."""
    try:
        import numba.extending
    except Exception as error:  # a NumPy too new for it is an ImportError, a bad LLVM an OSError
        if isinstance(error, ModuleNotFoundError) and str(error.name).partition(".")[0] == "numba":
            return "numba is not installed"
        return f"numba cannot be imported ({' '.join(str(error).split())})"
    if not numba.extending.is_jitted(numba.njit(lambda: None)):
        return "numba is switched off by NUMBA_DISABLE_JIT"
    return None
