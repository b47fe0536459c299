"""On a busy machine BLAS threads wait for each other, and small products take far longer."""

from collections.abc import Iterator
from contextlib import contextmanager

import scipy.linalg  # noqa: F401 (loads the libraries, so that the controller finds them)
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

_LIBRARIES = ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    with _LIBRARIES.limit(limits=1, user_api="blas"):
        yield
