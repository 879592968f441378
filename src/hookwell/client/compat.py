"""What Python 3.10's `typing` lacks. Type checkers know typing_extensions without installing it."""

import sys
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack
elif sys.version_info >= (3, 11):
    from typing import Self, Unpack
else:
    Self = TypeVar("Self")
    _T = TypeVar("_T")

    class Unpack(Generic[_T]):
        pass


__all__ = ["Self", "Unpack"]
