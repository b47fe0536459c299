"""Arrays that numba indexes from the front only.

It otherwise tests every index for being negative, which costs the core a fifth of its time.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import typeof, types
from numba.extending import lower_builtin, models, register_model, typeof_impl
from numpy.typing import NDArray

CACHE_LINE = 64


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that begins on a cache line, so that no vector is read from two."""
    room = np.empty(array.nbytes + CACHE_LINE, np.uint8)
    copy = room[-room.ctypes.data % CACHE_LINE :][: array.nbytes].view(array.dtype)
    copy[:] = array.ravel()
    return copy.reshape(array.shape)


class PlainArray(np.ndarray[Any, Any]):
    __numba_array_subtype_dispatch__ = True


class PlainArrayType(types.Array):  # type: ignore[misc]
    def __init__(self, array: Any) -> None:
        super().__init__(array.dtype, array.ndim, array.layout, name=f"plain {array.name}")
        self.usual = array

    def copy(self, *arguments: Any, **changes: Any) -> "PlainArrayType":
        """So that the rows of a plain array are plain."""
        return PlainArrayType(self.usual.copy(*arguments, **changes))


def _unsigned(operation: Callable[..., Any]) -> Callable[..., Any]:
    """numba's own operation, given an index that cannot be negative."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array, index, *rest = signature.args
        returned = getattr(signature.return_type, "usual", signature.return_type)
        usual = context.get_function(operation, returned(array.usual, types.uintp, *rest))
        unsigned = context.cast(builder, values[1], index, types.uintp)
        return usual(builder, (values[0], unsigned, *values[2:]))

    return lower


register_model(PlainArrayType)(models.ArrayModel)
typeof_impl.register(PlainArray, lambda array, _: PlainArrayType(typeof(np.asarray(array))))
lower_builtin(operator.getitem, PlainArrayType, types.Integer)(_unsigned(operator.getitem))
lower_builtin(operator.setitem, PlainArrayType, types.Integer, types.Any)(
    _unsigned(operator.setitem)
)
